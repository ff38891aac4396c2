package dev.capstile.insight.report;

import dev.capstile.insight.past.ScopeSegments;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.text.Spelling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A rule that almost met a need.
 *
 * @param gap what kept it from doing so, in words that follow the rule
 * @param change what would close the gap
 */
record NearMiss(HeldRule rule, String gap, String change) {
  /** The rule that the audit cites for a block; empty if an edit has since lifted the obstacle. */
  static Optional<NearMiss> cited(HeldRule rule, String reason, Instant now) {
    RuleSpec spec = rule.spec();
    return switch (reason) {
      case "expired" ->
          miss(RuleFindings.hasExpired(rule, now), rule, "has expired", "move its expires_at");
      case "wrong_environment" ->
          miss(
              !rule.here(), rule, "holds in other environments only", "add this environment to it");
      case "condition_failed" ->
          miss(
              spec.when() != null,
              rule,
              "has a condition that was not met",
              "correct its when: " + spec.when());
      default ->
          miss(
              true,
              rule,
              "has an exception or an unbound field, or does not name a guarded place",
              "run capstile explain on such a call to see which");
    };
  }

  /** A rule whose name differs by a typo. */
  static Optional<NearMiss> byName(HeldRule rule, String name) {
    boolean near = !rule.covers(name) && Spelling.isNear(rule.name(), name);
    return miss(near, rule, "has nearly that name", "change its name to " + name);
  }

  /** A rule whose scope stops just above the resource, or has a typo in one segment. */
  static Optional<NearMiss> byScope(HeldRule rule, Resource resource) {
    List<String> pattern = ScopeSegments.of(rule.scope());
    List<String> path = resource.segments();
    if (path.size() > pattern.size()
        && rule.scope().matches(new Resource(resource.type(), path.subList(0, pattern.size())))) {
      return miss(true, rule, "stops above it", "end its scope in /** to cover what lies below");
    }
    for (int i = 0; i < Math.min(pattern.size(), path.size()); i++) {
      List<String> respelt = new ArrayList<>(path);
      respelt.set(i, pattern.get(i));
      if (isSlip(pattern.get(i), path.get(i))
          && rule.scope().matches(new Resource(resource.type(), respelt))) {
        String gap = "has '%s' where the calls have '%s'".formatted(pattern.get(i), path.get(i));
        return miss(true, rule, gap, "correct its scope");
      }
    }
    String type = rule.scope().type();
    return miss(
        type != null
            && Spelling.isNear(type, resource.type())
            && rule.scope().matches(new Resource(type, path)),
        rule,
        "has nearly that type",
        "write its scope on " + resource.type() + ":");
  }

  /** Another number is another order or tenant, which the rule leaves out on purpose. */
  private static boolean isSlip(String written, String used) {
    return Spelling.isNear(written, used)
        && !written.replaceAll("\\d", "").equals(used.replaceAll("\\d", ""));
  }

  private static Optional<NearMiss> miss(boolean near, HeldRule rule, String gap, String change) {
    return near ? Optional.of(new NearMiss(rule, gap, change)) : Optional.empty();
  }
}
