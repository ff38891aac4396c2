package dev.capstile.insight.report;

import dev.capstile.call.Reason;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.Usage;
import dev.capstile.internal.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the agents whose calls were blocked, and why. */
final class BlockedAgents {
  private BlockedAgents() {}

  static Stream<Finding> in(List<Usage.Calls> calls, RuleUses rules) {
    return Counts.grouped(calls, Usage.Calls::agentId).entrySet().stream()
        .flatMap(agent -> of(agent.getKey(), agent.getValue(), rules).stream());
  }

  private static Optional<Finding> of(String agent, List<Usage.Calls> calls, RuleUses rules) {
    List<Usage.Calls> blocked =
        calls.stream().filter(some -> some.outcome().equals("blocked")).toList();
    if (blocked.stream().allMatch(rules::areMended)) {
      return Optional.empty();
    }
    Map<String, Long> reasons = Counts.by(blocked, Counts::cause);
    String filter = agent.equals(Usage.STRANGER) ? "" : " --agent " + ShellWords.of(agent);
    return Optional.of(
        new Finding(
            Finding.Kind.BLOCKED_AGENT,
            List.of(agent),
            agent,
            Counts.total(blocked),
            null,
            "%d of %d calls blocked: %s"
                .formatted(Counts.total(blocked), Counts.total(calls), Counts.spelt(reasons)),
            advice(Counts.ranked(reasons).getFirst())
                + "; see: capstile audit --outcome blocked"
                + filter,
            agent.equals(Usage.STRANGER)
                ? Map.of(Facet.REASON, Reason.UNAUTHENTICATED.code())
                : Map.of(Facet.AGENT, agent, Facet.OUTCOME, "blocked")));
  }

  /** By code, as the ledger may hold reasons of a later version. */
  private static String advice(String reason) {
    if (Misconfigurations.GAPS.contains(reason)) {
      return "allow what its job needs, and find out why it tries the rest";
    }
    return switch (reason) {
      case "denied_by_rule", "outside_task", "untrusted_session", "approval_rejected" ->
          "it tries what was ruled out, so look at its prompts and at what it had just read";
      case "limit_reached" -> "look for a loop, or raise the limit";
      case "unauthenticated", "identity_mismatch" -> "check the caller's token and flags";
      case "tool_changed" -> "review what changed in the tool";
      case "overloaded", "in_progress" -> "have it make fewer calls at once";
      default -> "correct how it makes its calls";
    };
  }
}
