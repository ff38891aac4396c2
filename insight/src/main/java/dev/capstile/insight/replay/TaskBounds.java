package dev.capstile.insight.replay;

import dev.capstile.call.Reason;
import dev.capstile.insight.past.PastCall;
import dev.capstile.insight.past.PastNeed;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.TaskSpec;
import dev.capstile.internal.rules.Verdict;
import java.util.Map;
import java.util.Objects;

/**
 * What a call's run had to say about a need. Its caps cannot be tried again, since the values of
 * their parameters are not in the call's entry, so this goes by what the entry shows.
 */
final class TaskBounds {
  private static final VerdictRange NONE = VerdictRange.exactly(Verdict.ALLOW, null);

  private final Map<String, Object> today;
  private final Map<String, Object> candidate;

  TaskBounds(Policy today, Policy candidate) {
    this.today = TaskSpec.spellings(today.spec());
    this.candidate = TaskSpec.spellings(candidate.spec());
  }

  VerdictRange of(PastCall call, PastNeed need) {
    if (!call.inRun()) {
      return NONE;
    }
    if (call.tasks().anyMatch(task -> !Objects.equals(today.get(task), candidate.get(task)))) {
      return VerdictRange.any(UndecidedReason.TASK);
    }
    if (isOutside(need)) {
      return VerdictRange.exactly(Verdict.DENY, need.reason());
    }
    if (call.needs().stream()
        .anyMatch(other -> other.verdict() == Verdict.DENY && !isOutside(other))) {
      return VerdictRange.any(
          UndecidedReason.TASK); // A run is not heard on a call that the agent's rules block.
    }
    if (need.verdict() == Verdict.ALLOW) {
      return NONE;
    }
    boolean askedByRule = need.rule() != null && need.rule().startsWith(Verdict.ASK.code());
    return new VerdictRange(
        askedByRule ? Verdict.ALLOW : Verdict.ASK, Verdict.ASK, null, UndecidedReason.TASK);
  }

  private static boolean isOutside(PastNeed need) {
    return Reason.OUTSIDE_TASK.code().equals(need.reason());
  }
}
