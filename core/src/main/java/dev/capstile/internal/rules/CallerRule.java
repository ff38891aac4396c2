package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import java.time.Instant;
import java.util.List;

/**
 * A live rule with one caller's fields filled in, for code that must know in advance all that the
 * rule could match.
 *
 * @param name a capability's name, or a pattern such as {@code fs.*}
 * @param written the scope with a wildcard for each field
 */
public record CallerRule(
    RuleSpec spec, String name, Scope scope, Scope written, List<Scope> except) {

  /** An allow that needs a field which is not bound gives nothing, and is left out. */
  static List<CallerRule> of(List<CompiledRule> rules, BoundFields bound, Instant now) {
    return rules.stream()
        .filter(rule -> rule.liveAt(now))
        .filter(rule -> rule.verdict() != Verdict.ALLOW || rule.isBoundBy(bound))
        .map(
            rule ->
                new CallerRule(
                    rule.spec(),
                    rule.name(),
                    rule.scopeFor(bound),
                    rule.scope(),
                    rule.except().stream()
                        .filter(each -> each.isBoundBy(bound))
                        .map(each -> each.fill(bound))
                        .toList()))
        .toList();
  }

  /** Whether the rule bears on a capability, for resources of one type. */
  public boolean covers(String capability, String type) {
    return CapabilityNames.covers(name, capability)
        && (scope.type() == null || type.equals(scope.type()));
  }

  /** Whether the rule spells out the name of a guarded file, as it must to give that file. */
  public boolean unlocks(Resource file, String guard) {
    var need = new Need(name, file, Need.Kind.GUARDED, guard);
    return need.isUnlockedBy(written) && need.isUnlockedBy(scope);
  }
}
