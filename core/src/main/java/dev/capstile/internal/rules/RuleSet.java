package dev.capstile.internal.rules;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rules that are held together: an agent's own, a role's, or the top-level denies. */
sealed class RuleSet permits BuiltinRuleSet {
  private final List<CompiledRule> rules;
  private final Map<String, RuleGroup> byName = new HashMap<>();

  RuleSet(List<CompiledRule> rules) {
    this.rules = rules.stream().sorted(CompiledRule.ORDER).toList();
    this.rules.stream()
        .collect(Collectors.groupingBy(CompiledRule::name))
        .forEach((name, named) -> byName.put(name, RuleGroup.of(named)));
  }

  List<CompiledRule> rules() {
    return rules;
  }

  /** Those whose capability's name, as written, is wanted. */
  List<CompiledRule> rules(Predicate<String> wanted) {
    return rules.stream().filter(rule -> wanted.test(rule.name())).toList();
  }

  /** The readings of each rule as it was declared. */
  Map<RuleSpec, List<CompiledRule>> bySpec() {
    return rules().stream()
        .collect(
            Collectors.groupingBy(CompiledRule::spec, LinkedHashMap::new, Collectors.toList()));
  }

  /** The rules with exactly this name or pattern, or null if there are none. */
  @Nullable RuleGroup named(String name) {
    return byName.get(name);
  }

  /** What the rules say, whatever their order and origins. */
  List<String> spelling() {
    return rules.stream().map(CompiledRule::spelling).distinct().toList();
  }
}
