package dev.capstile.insight.report;

import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.store.Usage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one agent holds, beside what its calls needed.
 *
 * @param outcomes how many of its calls had each
 * @param last when it made its latest call; null if it made none
 * @param needs the commonest first
 */
public record AgentUse(
    String id,
    Map<String, Long> outcomes,
    @Nullable Instant last,
    List<RuleWithCount> held,
    List<Usage.Needs> needs) {

  /**
   * A rule, and how many of the agent's calls count for it.
   *
   * @param search what finds those calls as a {@link Facet#RULE}
   */
  public record RuleWithCount(HeldRule rule, long calls, String search) {
    /** Whether it has not expired, and is for this environment. */
    public boolean holdsAt(Instant now) {
      return rule.here() && !RuleFindings.hasExpired(rule, now);
    }

    /** Whether it allows every capability on everything. */
    public boolean givesFullAccessAt(Instant now) {
      return holdsAt(now) && RuleFindings.isFullAccess(rule);
    }
  }

  /** Each agent of the policy, in its order. */
  public static List<AgentUse> of(Policy policy, Usage usage) {
    return of(policy, policy.spec().agents(), usage);
  }

  /** Only these of the policy's agents. */
  public static List<AgentUse> of(Policy policy, List<AgentSpec> agents, Usage usage) {
    Map<String, List<Usage.Calls>> calls = Counts.grouped(usage.calls(), Usage.Calls::agentId);
    Map<String, List<Usage.Needs>> needs =
        usage.needs().stream()
            .sorted(Comparator.comparingLong(Usage.Needs::count).reversed())
            .collect(Collectors.groupingBy(Usage.Needs::agentId));
    Map<String, List<Usage.Rules>> rules =
        usage.rules().stream().collect(Collectors.groupingBy(Usage.Rules::agentId));
    List<AgentUse> all = new ArrayList<>();
    for (AgentSpec agent : agents) {
      List<Usage.Calls> own = calls.getOrDefault(agent.id(), List.of());
      all.add(
          new AgentUse(
              agent.id(),
              Counts.by(own, Usage.Calls::outcome),
              own.stream().map(Usage.Calls::last).max(Comparator.naturalOrder()).orElse(null),
              counted(HeldRule.of(policy, agent.id()), rules.getOrDefault(agent.id(), List.of())),
              needs.getOrDefault(agent.id(), List.of())));
    }
    return all;
  }

  /** How many calls it made. */
  public long calls() {
    return outcomes.values().stream().mapToLong(Long::longValue).sum();
  }

  private static List<RuleWithCount> counted(List<HeldRule> held, List<Usage.Rules> used) {
    var cited = new CitedRules(held);
    Map<RuleSpec, Long> calls = cited.calls(used);
    Map<RuleSpec, RuleWithCount> rules = new LinkedHashMap<>();
    for (HeldRule rule : held) {
      rules.putIfAbsent(
          rule.spec(),
          new RuleWithCount(
              rule, calls.getOrDefault(rule.spec(), 0L), cited.searchText(rule.spec())));
    }
    return List.copyOf(rules.values());
  }
}
