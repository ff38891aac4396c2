package dev.capstile.insight.report;

import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Usage;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the calls of some time say about today's policy.
 *
 * @param outcomes how many calls had each
 * @param first when the earliest call was made; null if there was none
 * @param findings by kind, and within a kind the most important first
 */
public record Report(
    Map<String, Long> outcomes,
    @Nullable Instant first,
    @Nullable Instant last,
    List<Finding> findings) {

  /** Which calls to look at, and whose findings to keep. Null leaves a side open. */
  public record Selection(
      @Nullable String agentId, @Nullable Instant since, @Nullable Instant until) {}

  /** Reads the history, and compares it with the policy and its live grants. */
  public static Report of(
      CallHistory history,
      Policy policy,
      Selection selection,
      Instant now,
      ProgressListener progress) {
    String agent = selection.agentId();
    // Of all agents, since a role's rule that one of them leaves unused may serve another.
    Usage usage = history.usage(selection.since(), selection.until(), progress);
    var rules = new RuleUses(policy, usage);

    List<Usage.Calls> calls =
        usage.calls().stream()
            .filter(some -> agent == null || agent.equals(some.agentId()))
            .toList();
    Map<String, Long> outcomes = Counts.by(calls, Usage.Calls::outcome);

    List<Finding> findings =
        Stream.of(
                outcomes.containsKey("unknown")
                    ? UnknownWrites.in(history, selection)
                    : Stream.<Finding>empty(),
                ObservedNeeds.in(usage.needs(), policy, rules),
                BlockedAgents.in(calls, rules),
                MisusedTools.in(calls, rules),
                new Misconfigurations(rules, now).in(usage.needs()),
                RuleFindings.in(rules, now))
            .flatMap(Function.identity())
            .filter(finding -> agent == null || finding.agents().contains(agent))
            .sorted(
                Comparator.comparing(Finding::kind)
                    .thenComparing(finding -> !RuleUses.plain(finding.subject()).equals("allow *"))
                    .thenComparing(Finding::calls, Comparator.reverseOrder()))
            .toList();
    return new Report(
        outcomes,
        calls.stream().map(Usage.Calls::first).min(Comparator.naturalOrder()).orElse(null),
        calls.stream().map(Usage.Calls::last).max(Comparator.naturalOrder()).orElse(null),
        findings);
  }

  /** How many calls the report rests on. */
  public long calls() {
    return outcomes.values().stream().mapToLong(Long::longValue).sum();
  }
}
