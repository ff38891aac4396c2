package dev.capstile.insight.replay;

import dev.capstile.internal.rules.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Past calls whose decision would change, or might, in the same way.
 *
 * @param now null if it is undetermined
 * @param reason why they would be blocked
 * @param undecided why it is undetermined
 * @param examples the first few of the needs that make the difference
 * @param callId of the first call
 */
public record DecisionChange(
    String agentId,
    String tool,
    Verdict was,
    @Nullable Verdict now,
    @Nullable String reason,
    @Nullable UndecidedReason undecided,
    long calls,
    List<String> examples,
    String callId) {
  private static final int MAX_EXAMPLES = 3;

  List<@Nullable Object> kind() {
    return Arrays.asList(agentId, tool, was, now, reason, undecided);
  }

  DecisionChange plus(DecisionChange later) {
    List<String> both =
        Stream.concat(examples.stream(), later.examples.stream())
            .distinct()
            .limit(MAX_EXAMPLES)
            .toList();
    return new DecisionChange(
        agentId, tool, was, now, reason, undecided, calls + later.calls, both, callId);
  }
}
