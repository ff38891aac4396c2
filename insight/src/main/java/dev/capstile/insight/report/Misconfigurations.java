package dev.capstile.insight.report;

import static java.util.Objects.requireNonNull;

import dev.capstile.insight.past.ScopeSegments;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.Usage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the capabilities that an agent lacks again and again, and the rule that came nearest. */
record Misconfigurations(RuleUses rules, Instant now) {
  /** Once is a slip, and twice is its retry. */
  static final int AGAIN_AND_AGAIN = 3;

  /** A deny or a task blocks on purpose. These blocks come from what a policy leaves out. */
  static final Set<String> GAPS =
      Set.of("no_capability", "out_of_scope", "expired", "wrong_environment", "condition_failed");

  Stream<Finding> in(List<Usage.Needs> needs) {
    return needs.stream()
        .filter(need -> need.count() >= AGAIN_AND_AGAIN && rules.isDeclared(need.agentId()))
        .filter(need -> GAPS.contains(String.valueOf(need.reason())) && !rules.isGranted(need))
        .flatMap(need -> (need.rule() == null ? unmatched(need) : hindered(need)).stream());
  }

  private Optional<Finding> hindered(Usage.Needs need) {
    return rules
        .permits(need.agentId())
        .filter(rule -> RuleUses.isCited(rule, requireNonNull(need.rule())))
        .flatMap(rule -> NearMiss.cited(rule, requireNonNull(need.reason()), now).stream())
        .findFirst()
        .map(miss -> finding(need, examples(need).getFirst(), miss));
  }

  /** Empty if today's rules reach every example, as they do once the mistake is corrected. */
  private Optional<Finding> unmatched(Usage.Needs need) {
    List<HeldRule> named =
        rules.permits(need.agentId()).filter(rule -> rule.covers(need.name())).toList();
    List<String> unreached =
        examples(need).stream()
            .filter(example -> named.stream().noneMatch(rule -> reaches(rule, example)))
            .toList();
    for (String example : unreached) {
      Stream<Optional<NearMiss>> misses =
          named.isEmpty()
              ? rules.permits(need.agentId()).map(rule -> NearMiss.byName(rule, need.name()))
              : named.stream()
                  .map(
                      rule ->
                          ScopeSegments.resource(example)
                              .flatMap(place -> NearMiss.byScope(rule, place)));
      Optional<NearMiss> miss = misses.flatMap(Optional::stream).findFirst();
      if (miss.isPresent()) {
        return Optional.of(finding(need, example, miss.get()));
      }
    }
    return unreached.stream().findFirst().map(example -> finding(need, example, null));
  }

  static boolean reaches(HeldRule rule, String resource) {
    return !rule.usesFields()
        && (rule.scope().type() == null
            || ScopeSegments.resource(resource).filter(rule.scope()::matches).isPresent());
  }

  /** The commonest resources first. Where none stands out, there are still the two bounds. */
  static List<String> examples(Usage.Needs need) {
    return Stream.concat(
            Counts.ranked(need.commonest()).stream(), Stream.of(need.least(), need.greatest()))
        .distinct()
        .toList();
  }

  /** The agent chose the resource, so the advice never takes it that the agent was right. */
  private static Finding finding(Usage.Needs need, String example, @Nullable NearMiss miss) {
    String seen =
        "%s %d times, last at %s"
            .formatted(need.reason(), need.count(), AuditTime.format(need.last()));
    if (!need.least().equals(need.greatest())) {
      seen += ", on this and other resources";
    }
    String change =
        miss == null ? "add a rule to agents." + need.agentId() + ".allow" : miss.change();
    return new Finding(
        Finding.Kind.MISCONFIGURED_CAPABILITY,
        List.of(need.agentId()),
        need.name() + " on " + example,
        need.count(),
        miss == null ? null : miss.rule().spec().origin().withoutFolder().toString(),
        seen
            + (miss == null
                ? "; no rule comes near"
                : "; \"" + miss.rule().spec().text() + "\" " + miss.gap()),
        "if the agent should do this, " + change + "; if not, find out why it tries",
        Map.of(
            Facet.AGENT,
            need.agentId(),
            Facet.CAPABILITY,
            need.name(),
            Facet.REASON,
            requireNonNull(need.reason())));
  }
}
