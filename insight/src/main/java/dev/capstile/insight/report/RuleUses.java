package dev.capstile.insight.report;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pairs today's rules with the needs that they decided. A rule is known by what it says and who
 * holds it, never by its line, so edits that move it lose nothing.
 */
final class RuleUses {
  /**
   * A rule of the file, or a grant.
   *
   * @param holders the agents that it binds
   * @param decided the needs that it allowed or asked about
   * @param counts for each holder, how many of its calls count for the rule
   */
  record Use(HeldRule rule, List<String> holders, List<Usage.Needs> decided, List<Long> counts) {
    long calls() {
      return counts.stream().mapToLong(Long::longValue).sum();
    }
  }

  private record AgentAndRule(String agentId, String rule) {}

  private final Map<String, List<HeldRule>> held = new HashMap<>();
  private final Map<RuleSpec, Use> uses = new LinkedHashMap<>();
  private final Map<String, Long> calls;
  private final Map<String, List<Usage.Needs>> needs;

  RuleUses(Policy policy, Usage usage) {
    calls = Counts.by(usage.calls(), Usage.Calls::agentId);
    needs = usage.needs().stream().collect(Collectors.groupingBy(Usage.Needs::agentId));
    Map<AgentAndRule, List<Usage.Needs>> decided =
        usage.needs().stream()
            .filter(need -> need.rule() != null && need.reason() == null)
            .collect(
                Collectors.groupingBy(
                    need -> new AgentAndRule(need.agentId(), plain(requireNonNull(need.rule())))));
    Map<String, List<Usage.Rules>> used =
        usage.rules().stream().collect(Collectors.groupingBy(Usage.Rules::agentId));
    for (AgentSpec agent : policy.spec().agents()) {
      List<HeldRule> rules = HeldRule.of(policy, agent.id());
      held.put(agent.id(), rules);
      Map<RuleSpec, Long> counts =
          new CitedRules(rules).calls(used.getOrDefault(agent.id(), List.of()));
      Set<RuleSpec> seen = new HashSet<>();
      for (HeldRule rule : rules) {
        if (!seen.add(rule.spec())) {
          continue;
        }
        Use use =
            uses.computeIfAbsent(
                rule.spec(),
                first -> new Use(rule, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        use.counts().add(counts.getOrDefault(rule.spec(), 0L));
        use.holders().add(agent.id());
        use.decided()
            .addAll(
                decided.getOrDefault(
                    new AgentAndRule(agent.id(), plain(rule.spec().text())), List.of()));
      }
    }
  }

  Stream<Use> all() {
    return uses.values().stream();
  }

  boolean hasCalls() {
    return !calls.isEmpty();
  }

  boolean isDeclared(String agentId) {
    return held.containsKey(agentId);
  }

  /** The agent's allow and ask rules. */
  Stream<HeldRule> permits(String agentId) {
    return held.getOrDefault(agentId, List.of()).stream()
        .filter(rule -> rule.spec().verdict() != Verdict.DENY);
  }

  /** Whether a grant gives the need's agent each resource that is known of the need. */
  boolean isGranted(Usage.Needs need) {
    List<HeldRule> grants =
        permits(need.agentId())
            .filter(rule -> Grants.isGrant(rule.spec()) && rule.covers(need.name()))
            .toList();
    return Misconfigurations.examples(need).stream()
        .allMatch(
            example ->
                grants.stream().anyMatch(grant -> Misconfigurations.reaches(grant, example)));
  }

  /** Whether grants have mended every gap in the rules for which these calls were blocked. */
  boolean areMended(Usage.Calls blocked) {
    List<Usage.Needs> lacking =
        needs.getOrDefault(blocked.agentId(), List.of()).stream()
            .filter(need -> Objects.equals(need.reason(), blocked.reason()))
            .toList();
    return Misconfigurations.GAPS.contains(String.valueOf(blocked.reason()))
        && !lacking.isEmpty()
        && lacking.stream().allMatch(this::isGranted);
  }

  /** How many calls the rule's holders made, with it or without. */
  long callsOfHolders(Use use) {
    return use.holders().stream().mapToLong(agent -> calls.getOrDefault(agent, 0L)).sum();
  }

  /** Whether a holder met a need under the rule's name, by whichever rule. */
  boolean nameWasMet(Use use) {
    return use.holders().stream()
        .flatMap(agent -> needs.getOrDefault(agent, List.of()).stream())
        .anyMatch(need -> need.reason() == null && use.rule().covers(need.name()));
  }

  /** Whether this is the rule that the audit cites. */
  static boolean isCited(HeldRule rule, String cited) {
    return plain(rule.spec().text()).equals(plain(cited));
  }

  /** The same text for all rules that mean the same. */
  static String plain(String rule) {
    return rule.strip().replaceAll("\\s+", " ").replaceFirst(" on \\*$", "");
  }
}
