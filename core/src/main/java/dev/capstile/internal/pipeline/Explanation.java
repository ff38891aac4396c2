package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.sessions.SessionState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a call would pass or not.
 *
 * @param effect null if the call would end before its needs are known
 * @param blocked the answer that the call would get, if it would be blocked
 * @param unreachable why nothing could be decided, if the tool's server is down
 * @param limited whether the call would be charged to a limit
 * @param whySessionAsks what speaks against the call in its untrusted session, if that has it wait
 */
public record Explanation(
    @Nullable Effect effect,
    List<NeedDecision> rulings,
    Verdict verdict,
    Outcome.@Nullable Blocked blocked,
    @Nullable String unreachable,
    boolean limited,
    @Nullable String whySessionAsks) {
  /** For a call that is charged to no limit. */
  public Explanation(
      @Nullable Effect effect,
      List<NeedDecision> rulings,
      Verdict verdict,
      Outcome.@Nullable Blocked blocked,
      @Nullable String unreachable) {
    this(effect, rulings, verdict, blocked, unreachable, false, null);
  }

  /** Takes a call through the pipeline's first steps, which neither run nor record anything. */
  public static Explanation of(
      Request request, ConfigSnapshot config, SessionState session, Instant now) {
    try {
      AuthorizedCall call =
          Pipeline.authorize(ReceivedCall.of(request, config, JsonHash.SHA_256), session, now);
      Decision decision = call.decision();
      return new Explanation(
          call.resolved().effect(),
          decision.rulings(),
          call.needsApproval() ? Verdict.ASK : Verdict.ALLOW,
          null,
          null,
          call.isLimited(),
          call.whySessionAsks());
    } catch (CallStopped stopped) {
      List<NeedDecision> rulings = stopped.call().rulings();
      Effect effect = rulings.isEmpty() ? null : stopped.call().effect();
      return stopped.outcome() instanceof Outcome.Blocked blocked
          ? new Explanation(effect, rulings, Verdict.DENY, blocked, null)
          : new Explanation(
              null, rulings, Verdict.DENY, null, OutcomeJson.message(stopped.outcome()));
    }
  }
}
