package dev.capstile.insight.report;

import dev.capstile.insight.past.ScopeSegments;
import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.store.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Writes the narrowest rule that would have been enough. It never proposes anything wider. */
final class NarrowerRule {
  private NarrowerRule() {}

  /**
   * One capability for each name that was used, in quotes; empty if the rule is about as narrow.
   */
  static Optional<String> of(HeldRule rule, List<Usage.Needs> used) {
    Map<String, List<Usage.Needs>> byName =
        used.stream()
            .collect(Collectors.groupingBy(Usage.Needs::name, TreeMap::new, Collectors.toList()));
    // A family such as fs.* of which several names are used is likely used in full.
    boolean narrower = rule.name().equals("*") || (rule.name().endsWith("*") && byName.size() == 1);
    String asWritten = CapabilityText.parse(rule.spec().cap(), rule.spec().origin()).scope();
    List<String> caps = new ArrayList<>();
    for (Map.Entry<String, List<Usage.Needs>> name : byName.entrySet()) {
      Optional<String> scope = scope(rule, name.getValue());
      narrower |= scope.isPresent();
      caps.add('"' + name.getKey() + " on " + scope.orElse(asWritten) + '"');
    }
    return narrower ? Optional.of(String.join(" and ", caps)) : Optional.empty();
  }

  private static Optional<String> scope(HeldRule rule, List<Usage.Needs> used) {
    TreeSet<String> bounds = new TreeSet<>();
    used.forEach(needs -> bounds.addAll(List.of(needs.least(), needs.greatest())));
    String shared = sharedFolder(bounds.first(), bounds.last());
    // An agent chose the text, and in a rule these characters would stand for more.
    if (rule.usesFields()
        || !rule.alone()
        || shared.matches("(?s).*([*{}\"\\[\\\\]|[\\s,;|]\\S+:).*")) {
      return Optional.empty();
    }
    boolean single = bounds.size() == 1;
    List<String> pattern = ScopeSegments.of(rule.scope());
    boolean endsInTree = pattern.indexOf("**") == pattern.size() - 1;
    long fixed = pattern.stream().takeWhile(segment -> !segment.contains("*")).count();
    return ScopeSegments.resource(shared)
        .filter(place -> rule.scope().matches(place))
        .filter(place -> (single || endsInTree) && place.segments().size() > fixed)
        .map(place -> single ? shared : shared + "/**");
  }

  /** The whole segments that both begin with, and so does every text that sorts between them. */
  private static String sharedFolder(String least, String greatest) {
    int differs = Arrays.mismatch(least.toCharArray(), greatest.toCharArray());
    return differs < 0
        ? least
        : least.substring(0, Math.max(0, least.lastIndexOf('/', differs - 1)));
  }
}
