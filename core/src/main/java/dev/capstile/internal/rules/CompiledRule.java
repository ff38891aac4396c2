package dev.capstile.internal.rules;

import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.rules.condition.TypedArgument;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule, ready to be tried.
 *
 * @param scope the scope with a wildcard for each field of the call
 * @param template the scope to fill in, or null if it has no fields
 * @param here whether the rule holds in the policy's environment
 * @param spelling equal for rules that say the same, wherever and in whatever order
 */
record CompiledRule(
    Verdict verdict,
    String name,
    Scope scope,
    @Nullable ScopeTemplate template,
    List<ScopeTemplate> except,
    @Nullable Instant expiresAt,
    boolean here,
    @Nullable Condition when,
    boolean hasLimits,
    String spelling,
    RuleSpec spec) {

  /** Picks among rules that fit equally well, by what they say and not by where they stand. */
  static final Comparator<CompiledRule> ORDER =
      Comparator.comparing(CompiledRule::spelling)
          .thenComparing(rule -> rule.spec().origin().file())
          .thenComparingInt(rule -> rule.spec().origin().line());

  boolean expiredAt(Instant now) {
    return expiresAt != null && !now.isBefore(expiresAt);
  }

  boolean liveAt(Instant now) {
    return here && !expiredAt(now);
  }

  /** Whether the rule is {@code on *} with no exception. */
  boolean isUnlimited() {
    return scope.type() == null && except.isEmpty();
  }

  /**
   * The arguments that its condition takes to be of some type, and those that its limits add up.
   */
  Stream<TypedArgument> argumentTypes() {
    return Stream.concat(
        Stream.ofNullable(when).flatMap(condition -> condition.argumentTypes().stream()),
        spec.limits().stream()
            .flatMap(limit -> limit.argumentPaths().stream())
            .map(path -> new TypedArgument(path, TypedArgument.JsonType.NUMBER)));
  }

  boolean matches(Resource resource, BoundFields bound) {
    return scopeFor(bound).matches(resource);
  }

  Scope scopeFor(BoundFields bound) {
    return template == null ? scope : template.fill(bound);
  }

  /** Whether an exception surely leaves the resource out. */
  boolean excepts(Resource resource, BoundFields bound) {
    return except.stream().anyMatch(e -> e.isBoundBy(bound) && e.fill(bound).matches(resource));
  }

  /** Whether the rule may match something under the resource. */
  boolean reachesUnder(Resource resource, BoundFields bound) {
    return scopeFor(bound).reachesUnder(resource)
        && except.stream()
            .noneMatch(e -> e.isBoundBy(bound) && e.fill(bound).holdsAllUnder(resource));
  }

  /** Whether an exception may leave out something under the resource. */
  boolean exceptsUnder(Resource resource, BoundFields bound) {
    return except.stream().anyMatch(e -> e.fill(bound).reachesUnder(resource));
  }

  /** Whether the need may touch something that an exception leaves out. */
  boolean mayExcept(Need need, BoundFields bound) {
    Resource resource = need.resource();
    if (resource == null) {
      return !except.isEmpty();
    }
    return except.stream().anyMatch(e -> e.fill(bound).matches(resource))
        || (need.kind() == Need.Kind.WHOLE && exceptsUnder(resource, bound));
  }

  boolean isBoundBy(BoundFields bound) {
    return (template == null || template.isBoundBy(bound))
        && except.stream().allMatch(e -> e.isBoundBy(bound));
  }

  /** Whether this is a deny that, while it lives, blocks every call that the other rule matches. */
  boolean hides(CompiledRule other) {
    return verdict == Verdict.DENY && shadows(other);
  }

  /** Whether this rule, while it lives, applies to every call that the other one matches. */
  boolean shadows(CompiledRule other) {
    return when == null && template == null && except.isEmpty() && scope.covers(other.scope);
  }
}
