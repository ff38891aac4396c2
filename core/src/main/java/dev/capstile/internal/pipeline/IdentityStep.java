package dev.capstile.internal.pipeline;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.text.FieldText;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first step: the agent is known, and the call claims nothing against its credential. */
public final class IdentityStep {
  private IdentityStep() {}

  /** Returns the calling agent. */
  static AgentSpec check(ReceivedCall call) throws CallStopped {
    try {
      AgentSpec agent = requireAgent(call.config(), call.identity());
      requireAgreement(call.identity(), call.request().call().fields());
      return agent;
    } catch (Refusal refusal) {
      throw new CallStopped(CallState.of(call), refusal);
    }
  }

  /** Refuses claims that differ from what is bound. */
  public static void requireAgreement(Identity identity, Map<Field, String> claims) throws Refusal {
    for (var claim : claims.entrySet()) {
      requireAgreement(
          claim.getKey().jsonName(), identity.bound().get(claim.getKey()), claim.getValue());
    }
  }

  /** The same for one value, which is null if it is not bound. */
  public static void requireAgreement(String name, @Nullable String bound, String claim)
      throws Refusal {
    if (bound != null && !bound.equals(claim)) {
      throw new Refusal(
          Reason.IDENTITY_MISMATCH,
          "%s is fixed to %s for this caller; send that or leave it out"
              .formatted(name, FieldText.clip(bound)));
    }
  }

  static AgentSpec requireAgent(ConfigSnapshot config, Identity identity) throws Refusal {
    if (identity.credential() != null) {
      identity.credential().requireLive();
    }
    AgentSpec agent = config.policy().agent(identity.agentId());
    if (agent == null) {
      throw new Refusal(
          Reason.UNAUTHENTICATED, "no agent is named " + FieldText.clip(identity.agentId()));
    }
    return agent;
  }

  static void requireLiveRun(Identity identity, Instant now) throws Refusal {
    ActiveRun run = identity.run();
    if (run != null && run.expiredAt(now)) {
      throw new Refusal(Reason.EXPIRED, "the run " + run.id() + " expired at " + run.expiresAt());
    }
  }
}
