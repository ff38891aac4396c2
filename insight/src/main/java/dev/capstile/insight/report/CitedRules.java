package dev.capstile.insight.report;

import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.store.CitedRule;
import dev.capstile.internal.store.Usage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which of an agent's rules of today the audit means. */
public final class CitedRules {
  private final Map<String, List<RuleSpec>> byText;

  public CitedRules(List<HeldRule> held) {
    this.byText =
        held.stream()
            .map(HeldRule::spec)
            .distinct()
            .collect(Collectors.groupingBy(rule -> RuleUses.plain(rule.text())));
  }

  /**
   * The rules with the same verdict and cap whose other terms differ least, so that an edit of a
   * condition or a limit loses no history. There are several only if nothing tells them apart.
   */
  public List<RuleSpec> meantBy(CitedRule cited) {
    List<RuleSpec> alike = byText.getOrDefault(RuleUses.plain(cited.text()), List.of());
    int least = alike.stream().mapToInt(rule -> distance(rule, cited)).min().orElse(0);
    return alike.stream().filter(rule -> distance(rule, cited) == least).toList();
  }

  /** How many calls count for each rule. */
  Map<RuleSpec, Long> calls(List<Usage.Rules> used) {
    Map<RuleSpec, Long> calls = new HashMap<>();
    used.forEach(
        some -> meantBy(some.rule()).forEach(rule -> calls.merge(rule, some.count(), Long::sum)));
    return calls;
  }

  /** What finds a rule's calls as a {@link Facet#RULE}. */
  String searchText(RuleSpec rule) {
    return byText.getOrDefault(RuleUses.plain(rule.text()), List.of()).size() > 1
        ? new CitedRule(rule.text(), rule.terms()).toString()
        : rule.text();
  }

  /** A term whose value was edited is nearer than one that was added or removed. */
  private static int distance(RuleSpec rule, CitedRule cited) {
    return differences(rule.terms(), cited.terms())
        + 2 * differences(keys(rule.terms()), keys(cited.terms()));
  }

  private static List<String> keys(List<String> terms) {
    return terms.stream().map(term -> term.split(" ", 2)[0]).toList();
  }

  private static int differences(List<String> one, List<String> other) {
    return (int)
        Stream.concat(one.stream(), other.stream())
            .filter(term -> one.contains(term) != other.contains(term))
            .count();
  }
}
