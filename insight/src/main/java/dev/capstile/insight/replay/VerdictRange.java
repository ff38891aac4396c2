package dev.capstile.insight.replay;

import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts that something might get.
 *
 * @param reason of the strictest, if that is a block and the reason is known
 * @param undecided why there may be several
 */
record VerdictRange(
    Verdict least, Verdict most, @Nullable String reason, @Nullable UndecidedReason undecided) {

  static VerdictRange exactly(Verdict verdict, @Nullable String reason) {
    return new VerdictRange(verdict, verdict, reason, null);
  }

  static VerdictRange any(UndecidedReason undecided) {
    return new VerdictRange(Verdict.ALLOW, Verdict.DENY, null, undecided);
  }

  /** From the decisions for each possible result of the unknown conditions. */
  static VerdictRange of(List<NeedDecision> decisions) {
    if (decisions.isEmpty()) {
      return any(UndecidedReason.ARGUMENTS);
    }
    Comparator<NeedDecision> strictness = Comparator.comparing(NeedDecision::verdict);
    NeedDecision most = Collections.max(decisions, strictness);
    return new VerdictRange(
        Collections.min(decisions, strictness).verdict(),
        most.verdict(),
        most.reason() == null ? null : most.reason().code(),
        UndecidedReason.ARGUMENTS);
  }

  boolean isCertain() {
    return least == most;
  }

  /** Whether this says more than the other about a call that both bear on. */
  boolean outweighs(VerdictRange other) {
    return most == other.most ? least.compareTo(other.least) > 0 : most.compareTo(other.most) > 0;
  }

  /** The stricter of two verdicts, as far as it can be known. */
  VerdictRange and(VerdictRange other) {
    VerdictRange telling = other.outweighs(this) ? other : this;
    return new VerdictRange(
        Collections.max(List.of(least, other.least)),
        telling.most,
        telling.reason,
        telling.undecided);
  }
}
