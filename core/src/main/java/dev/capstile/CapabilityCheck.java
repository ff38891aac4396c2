package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.LiteralNeeds;
import dev.capstile.internal.pipeline.CapabilityStep;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer of {@link Harness#checkCapability}. */
public final class CapabilityCheck {
  private final Verdict verdict;
  private final @Nullable Reason reason;
  private final String message;

  private CapabilityCheck(Verdict verdict, @Nullable Reason reason, String message) {
    this.verdict = verdict;
    this.reason = reason;
    this.message = message;
  }

  static CapabilityCheck of(
      ConfigSnapshot config, Identity identity, Capability capability, Instant now) {
    Policy policy = config.policy();
    String agentId = identity.agentId();
    if (policy.agent(agentId) == null) {
      return new CapabilityCheck(
          Verdict.DENY, Reason.UNAUTHENTICATED, "no agent is named " + agentId);
    }
    Need need =
        LiteralNeeds.literal(capability.toString(), policy.spec().base(), config.ownFiles());
    Decision decision;
    try {
      decision =
          CapabilityStep.decide(
              config,
              identity,
              List.of(need),
              CallFacts.withoutCall(Map.of(), identity.bindings(), now));
    } catch (Refusal refusal) {
      Outcome.Blocked blocked = refusal.toOutcome("");
      return new CapabilityCheck(Verdict.DENY, blocked.reason(), blocked.message());
    }
    String message =
        switch (decision.verdict()) {
          case ALLOW -> agentId + " holds " + need;
          case ASK -> agentId + " needs approval for " + need;
          case DENY -> requireNonNull(decision.message());
        };
    return new CapabilityCheck(decision.verdict(), decision.reason(), message);
  }

  /** Whether the capability is held outright, with no approval. */
  public boolean allowed() {
    return verdict == Verdict.ALLOW;
  }

  /** Whether a person would have to approve. */
  public boolean needsApproval() {
    return verdict == Verdict.ASK;
  }

  /** Why a call would be blocked; null if it would not. */
  public @Nullable Reason reason() {
    return reason;
  }

  /** The decision in a sentence, such as {@code AGENT lacks NAME on RESOURCE}. */
  public String message() {
    return message;
  }

  @Override
  public String toString() {
    return message;
  }
}
