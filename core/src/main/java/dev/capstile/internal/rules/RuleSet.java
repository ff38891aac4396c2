package dev.capstile.internal.rules;

import dev.capstile.internal.scope.ScopeIndex;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rules that are held together: an agent's own, a role's, or the top-level denies. */
final class RuleSet {
  private final List<CompiledRule> rules;
  private final Map<String, RuleGroup> byName = new HashMap<>();
  private final ScopeIndex<CompiledRule> index = new ScopeIndex<>();

  RuleSet(List<CompiledRule> rules) {
    this.rules = rules.stream().sorted(CompiledRule.ORDER).toList();
    this.rules.stream()
        .collect(Collectors.groupingBy(CompiledRule::name))
        .forEach((name, named) -> byName.put(name, new RuleGroup(named)));
    for (CompiledRule rule : this.rules) {
      index.add(rule.name(), rule.scope(), rule);
      if (rule.verdict() != Verdict.DENY && rule.here() && rule.expiresAt() == null) {
        index.flag(rule.name());
      }
    }
  }

  /** The rules by name and scope. A name is flagged if some rule gives it for good. */
  ScopeIndex<CompiledRule> index() {
    return index;
  }

  List<CompiledRule> rules() {
    return rules;
  }

  /** The readings of each rule as it was declared. */
  Map<RuleSpec, List<CompiledRule>> bySpec() {
    return rules.stream()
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
