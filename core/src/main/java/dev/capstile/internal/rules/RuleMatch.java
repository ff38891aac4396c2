package dev.capstile.internal.rules;

import dev.capstile.call.Reason;
import org.jspecify.annotations.Nullable;

/** What one rule, or the lack of any, means for one need. An earlier constant is more telling. */
enum RuleMatch {
  OWN_FILE(Reason.DENIED_BY_RULE, ": Capstile's own files are out of every tool's reach"),
  DENIED(Reason.DENIED_BY_RULE, ": a rule denies it"),
  DENIED_IN_DOUBT(Reason.DENIED_BY_RULE, ": a deny rule may apply to this call, so it does"),
  DENIED_UNDER(Reason.DENIED_BY_RULE, ": the tool reaches all of it, and a rule denies a part"),
  OUTSIDE_TASK(Reason.OUTSIDE_TASK, ": it is outside the task of this run"),
  ASKED(null, ""),
  ALLOWED(null, ""),
  EXPIRED(Reason.EXPIRED, ": its rule has expired"),
  WRONG_ENVIRONMENT(Reason.WRONG_ENVIRONMENT, ": its rule does not hold in this environment"),
  CONDITION_UNKNOWN(
      Reason.CONDITION_FAILED, ": its rule's condition cannot be evaluated for this call"),
  CONDITION_FALSE(Reason.CONDITION_FAILED, ": its rule's condition is not met"),
  UNBOUND(
      Reason.OUT_OF_SCOPE, ": its rule uses a field of the call that no credential or flag set"),
  GUARDED(Reason.OUT_OF_SCOPE, ": this place is guarded, so a rule has to name it"),
  EXCEPTED(Reason.OUT_OF_SCOPE, ": its rule makes an exception for this"),
  UNSCOPED(Reason.OUT_OF_SCOPE, ": the tool could touch anything, which takes a rule on *"),
  ELSEWHERE(Reason.OUT_OF_SCOPE, ": it holds that capability on other scopes only"),
  NOTHING(Reason.NO_CAPABILITY, "");

  private final @Nullable Reason reason;
  private final String why;

  RuleMatch(@Nullable Reason reason, String why) {
    this.reason = reason;
    this.why = why;
  }

  /** Why the need is not met; null if it is. */
  @Nullable Reason reason() {
    return reason;
  }

  /** The end of a block's message. It quotes no rule and no argument. */
  String why() {
    return why;
  }

  Verdict verdict() {
    if (reason != null) {
      return Verdict.DENY;
    }
    return this == ASKED ? Verdict.ASK : Verdict.ALLOW;
  }

  boolean beats(RuleMatch other) {
    return compareTo(other) < 0;
  }

  /** Among the findings of a call's needs: the stricter, or else the more telling. */
  boolean isStricterThan(RuleMatch other) {
    return verdict() == other.verdict() ? beats(other) : verdict().compareTo(other.verdict()) > 0;
  }
}
