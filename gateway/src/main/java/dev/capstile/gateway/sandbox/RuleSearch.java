package dev.capstile.gateway.sandbox;

import dev.capstile.gateway.sandbox.PathPatterns.Entry;
import dev.capstile.gateway.sandbox.PathPatterns.Position;
import dev.capstile.internal.scope.Glob;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Says which names a walk must look for in a folder, and drops patterns that it need not follow.
 */
final class RuleSearch {
  private final List<List<FileRule>> allowsByLayer;
  private final List<FileRule> restrictions;
  private final List<FileRule> alwaysGiven;
  private final Set<Entry> guards;
  private final Map<Position, Set<String>> speltOut = new HashMap<>();

  /** The guards, and what shipped roles take away. */
  private final Set<Entry> shipped;

  /** Every pattern that takes access away. */
  private final Set<Entry> taking;

  RuleSearch(
      List<List<FileRule>> allowsByLayer,
      List<FileRule> restrictions,
      List<FileRule> alwaysGiven,
      Set<Entry> guards) {
    this.allowsByLayer = allowsByLayer;
    this.restrictions = restrictions;
    this.alwaysGiven = alwaysGiven;
    this.guards = guards;
    this.shipped = new HashSet<>(guards);
    this.taking = new HashSet<>(guards);
    for (FileRule rule : restrictions) {
      taking.add(rule.scope());
      if (rule.source() != null && rule.source().spec().fromBuiltinRole()) {
        shipped.add(rule.scope());
      }
    }
    allowsByLayer.forEach(allows -> allows.forEach(rule -> taking.addAll(rule.except())));
  }

  Position withoutGuards(Position at) {
    return at.without(guards::contains);
  }

  /** Leaves only what the user's own rules look for. */
  Position withoutShippedSearch(Position at) {
    return at.without(each -> shipped.contains(each) && !at.matches(each));
  }

  /** Stops the search for guards, and for what is denied wherever it lies. */
  Position withoutSearch(Position at, boolean evenIfDenied) {
    return at.without(
        each -> each.floats() && taking.contains(each) && (evenIfDenied || !at.matches(each)));
  }

  /** Leaves only the allows that name something further down. */
  Position withoutBroadAllows(Position at) {
    List<Entry> broad = allowsByLayer.getFirst().stream().map(FileRule::scope).toList();
    return at.without(each -> at.matchesAll(each) && broad.contains(each));
  }

  /** The names in a folder that something may give; empty if a wildcard may give others too. */
  Optional<Set<String>> onlyNamesGiven(Position at) {
    List<Glob> next =
        Stream.of(allowsByLayer.getFirst(), alwaysGiven)
            .flatMap(List::stream)
            .flatMap(rule -> at.rests(rule.scope()))
            .map(List::getFirst)
            .toList();
    // A name that is not ASCII may be spelt in another Unicode form on the disk.
    return next.stream().allMatch(glob -> glob.toString().matches("[ -)+->@-Z\\\\-~]+"))
        ? Optional.of(new TreeSet<>(next.stream().map(Glob::toString).toList()))
        : Optional.empty();
  }

  /** The names in a folder on the way to a path that a rule spells out in full. */
  Set<String> namesSpeltOut(Position at) {
    return speltOut.computeIfAbsent(at, this::findNamesSpeltOut);
  }

  private Set<String> findNamesSpeltOut(Position at) {
    Set<String> names = new TreeSet<>();
    for (List<FileRule> rules : List.of(allowsByLayer.getFirst(), restrictions)) {
      for (FileRule rule : rules) {
        addNextName(at, rule.scope(), names);
        rule.except().forEach(except -> addNextName(at, except, names));
      }
    }
    for (List<FileRule> caps : allowsByLayer.subList(1, allowsByLayer.size())) {
      caps.forEach(rule -> addNextName(at, rule.scope(), names));
    }
    return names;
  }

  private static void addNextName(Position at, Entry pattern, Set<String> names) {
    if (pattern.floats() || !at.matchesSome(pattern)) {
      return;
    }
    if (PathPatterns.spellsOutPath(pattern.segments())) {
      at.rests(pattern)
          .map(List::getFirst)
          .filter(PathPatterns::isLiteral)
          .forEach(glob -> names.add(glob.toString()));
    }
  }
}
