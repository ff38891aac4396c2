package dev.capstile.internal.rules;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A shipped role, whose rules are compiled name by name when a call first needs them. A hook is a
 * process for one call, and most calls need few of them. Waiting changes no result, as these rules
 * have no mistakes and name no file that compiling would look at.
 */
final class BuiltinRuleSet extends RuleSet {
  private final PolicySpec policy;
  private final Map<String, List<RuleSpec>> declared;
  private final Map<String, RuleSet> compiled = new ConcurrentHashMap<>();

  BuiltinRuleSet(PolicySpec policy, List<RuleSpec> rules) {
    super(List.of());
    this.policy = policy;
    this.declared =
        rules.stream()
            .collect(groupingBy(rule -> CapabilityText.parse(rule.cap(), rule.origin()).name()));
  }

  @Override
  List<CompiledRule> rules() {
    return rules(name -> true);
  }

  @Override
  List<CompiledRule> rules(Predicate<String> wanted) {
    return declared.keySet().stream()
        .filter(wanted)
        .flatMap(name -> compile(name).rules().stream())
        .sorted(CompiledRule.ORDER)
        .toList();
  }

  @Override
  @Nullable RuleGroup named(String name) {
    return declared.containsKey(name) ? compile(name).named(name) : null;
  }

  @Override
  List<String> spelling() {
    return declared.values().stream()
        .flatMap(List::stream)
        .map(rule -> RuleCompiler.spelling(rule, CapabilityText.parse(rule.cap(), rule.origin())))
        .sorted()
        .distinct()
        .toList();
  }

  private RuleSet compile(String name) {
    return compiled.computeIfAbsent(
        name, key -> new RuleCompiler(policy).compile(declared.getOrDefault(key, List.of())));
  }
}
