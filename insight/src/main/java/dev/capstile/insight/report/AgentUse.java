package dev.capstile.insight.report;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Reason;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.store.Usage;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What one agent holds, beside what its calls needed.
 *
 * @param outcomes how many of its calls had each
 * @param needs the commonest first
 */
public record AgentUse(
    Map<String, Long> outcomes, List<RuleWithCount> held, List<Usage.Needs> needs) {

  /** A rule, and how many of the agent's calls it decided. */
  public record RuleWithCount(RuleSpec rule, long calls) {}

  /** Picks an agent out of everybody's usage. */
  public static AgentUse of(String agentId, Policy policy, Usage usage) {
    List<Usage.Calls> calls =
        usage.calls().stream().filter(some -> some.agentId().equals(agentId)).toList();
    List<Usage.Needs> needs =
        usage.needs().stream()
            .filter(need -> need.agentId().equals(agentId))
            .sorted(Comparator.comparingLong(Usage.Needs::count).reversed())
            .toList();
    Map<String, Long> decided =
        needs.stream()
            .filter(AgentUse::citesTheDecidingRule)
            .collect(
                Collectors.groupingBy(
                    need -> RuleUses.plain(requireNonNull(need.rule())),
                    Collectors.summingLong(Usage.Needs::count)));
    List<RuleWithCount> held =
        HeldRule.of(policy, agentId).stream()
            .map(HeldRule::spec)
            .distinct()
            .map(
                rule ->
                    new RuleWithCount(rule, decided.getOrDefault(RuleUses.plain(rule.text()), 0L)))
            .toList();
    return new AgentUse(Counts.by(calls, Usage.Calls::outcome), held, needs);
  }

  /** A need that failed for any other reason cites the rule that came nearest. */
  private static boolean citesTheDecidingRule(Usage.Needs need) {
    return need.rule() != null
        && (need.reason() == null || need.reason().equals(Reason.DENIED_BY_RULE.code()));
  }
}
