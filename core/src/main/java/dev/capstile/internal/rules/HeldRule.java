package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Scope;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rule that binds an agent, for those who look at a policy and decide nothing by it.
 *
 * @param scope resolved, and with a wildcard for each field of the call
 * @param usesFields whether the scope has such fields
 * @param here whether the rule holds in the policy's environment
 * @param except its exceptions, in the form of {@code scope}
 * @param alone false if the rule has alternatives, each of which is one of these
 * @param spelling equal for rules that say the same
 */
public record HeldRule(
    RuleSpec spec,
    String name,
    Scope scope,
    boolean usesFields,
    boolean here,
    List<Scope> except,
    boolean alone,
    String spelling) {
  /** The agent's own rules, its roles' and the top-level denies, in the order of their lines. */
  public static List<HeldRule> of(Policy policy, String agentId) {
    return of(policy.rulesOf(agentId).rules())
        .sorted(Comparator.comparingInt(rule -> rule.spec().origin().line()))
        .toList();
  }

  /**
   * A rule as it would stand in a policy; of one with alternatives, the first.
   *
   * @throws IllegalArgumentException if it is malformed
   */
  public static HeldRule of(PolicySpec policy, RuleSpec rule) {
    return of(new RuleCompiler(policy).compile(List.of(rule)).rules()).toList().getFirst();
  }

  private static Stream<HeldRule> of(List<CompiledRule> rules) {
    Map<RuleSpec, Long> readings =
        rules.stream().collect(Collectors.groupingBy(CompiledRule::spec, Collectors.counting()));
    return rules.stream().map(rule -> of(rule, readings.getOrDefault(rule.spec(), 1L) == 1));
  }

  private static HeldRule of(CompiledRule rule, boolean alone) {
    return new HeldRule(
        rule.spec(),
        rule.name(),
        rule.scope(),
        rule.template() != null,
        rule.here(),
        rule.except().stream().map(ScopeTemplate::widest).toList(),
        alone,
        rule.spelling());
  }

  /** Whether the rule's name or pattern covers a capability's name. */
  public boolean covers(String capability) {
    return CapabilityNames.covers(name, capability);
  }
}
