package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.scope.ScopeIndex;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * The rules of one set that have one name.
 *
 * @param onAnything the rules {@code on *}
 * @param limited the rules that have limits
 * @param heldUntil when the last allow or ask that holds in this environment expires
 * @param index all of them, by scope
 */
record RuleGroup(
    List<CompiledRule> denies,
    List<CompiledRule> asks,
    List<CompiledRule> allows,
    List<CompiledRule> onAnything,
    List<CompiledRule> limited,
    Instant heldUntil,
    ScopeIndex<CompiledRule> index) {

  /** Takes the rules in {@link CompiledRule#ORDER}, and keeps them so. */
  static RuleGroup of(List<CompiledRule> rules) {
    var index = new ScopeIndex<CompiledRule>();
    rules.forEach(rule -> index.add(rule.scope(), rule));
    return new RuleGroup(
        rules.stream().filter(rule -> rule.verdict() == Verdict.DENY).toList(),
        rules.stream().filter(rule -> rule.verdict() == Verdict.ASK).toList(),
        rules.stream().filter(rule -> rule.verdict() == Verdict.ALLOW).toList(),
        rules.stream().filter(rule -> rule.scope().type() == null).toList(),
        rules.stream().filter(CompiledRule::hasLimits).toList(),
        rules.stream()
            .filter(rule -> rule.verdict() != Verdict.DENY && rule.here())
            .map(rule -> requireNonNullElse(rule.expiresAt(), Instant.MAX))
            .max(Comparator.naturalOrder())
            .orElse(Instant.MIN),
        index);
  }
}
