package dev.capstile.insight.suggest;

import dev.capstile.insight.suggest.SuggestedScope.Reach;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Gathers any number of resources in bounded memory, and generalises them to a few scopes. */
final class ScopeGeneralizer {
  /** Two resources in one folder may be chance; three suggest a pattern. */
  private static final int HABIT = 3;

  /** The project's folder, or a whole type, is given only if the list would grow unreadable. */
  private static final int HABIT_AT_THE_TOP = 9;

  /** So many are gathered before they are generalised to make room. */
  private static final int CAPACITY = 2000;

  private final Predicate<SuggestedScope> mayWidenTo;
  private final Predicate<SuggestedScope> isTop;
  private final Set<SuggestedScope> places = new HashSet<>();
  private boolean overflowed;

  ScopeGeneralizer(Predicate<SuggestedScope> mayWidenTo, Predicate<SuggestedScope> isTop) {
    this.mayWidenTo = mayWidenTo;
    this.isTop = isTop;
  }

  void add(SuggestedScope place) {
    if (overflowed || holds(place)) {
      return;
    }
    places.add(place);
    if (places.size() > CAPACITY) {
      List<SuggestedScope> fewer = generalised();
      places.clear();
      places.addAll(fewer);
      overflowed = places.size() > CAPACITY / 2;
    }
  }

  /** Whether so many could not be generalised that later ones were not gathered. */
  boolean overflowed() {
    return overflowed;
  }

  /** Scopes that cover all that was gathered, in the order of their paths. */
  List<SuggestedScope> generalised() {
    return beneath(0, places);
  }

  private boolean holds(SuggestedScope place) {
    List<String> path = place.path();
    return places.contains(place)
        || (place.reach() == Reach.ITSELF
            && places.contains(
                new SuggestedScope(path.subList(0, path.size() - 1), Reach.CHILDREN)));
  }

  /** Generalises, each child apart, those places that go on after {@code depth} parts. */
  private List<SuggestedScope> beneath(int depth, Collection<SuggestedScope> all) {
    Map<String, List<SuggestedScope>> byChild = new TreeMap<>();
    for (SuggestedScope place : all) {
      if (place.path().size() > depth) {
        byChild.computeIfAbsent(place.path().get(depth), name -> new ArrayList<>()).add(place);
      }
    }
    List<SuggestedScope> parts = new ArrayList<>();
    for (List<SuggestedScope> child : byChild.values()) {
      parts.addAll(
          child.size() == 1 ? child : at(child.getFirst().path().subList(0, depth + 1), child));
    }
    return parts;
  }

  private List<SuggestedScope> at(List<String> path, List<SuggestedScope> all) {
    var tree = new SuggestedScope(path, Reach.TREE);
    if (all.contains(tree)) {
      return List.of(tree);
    }
    List<SuggestedScope> parts = beneath(path.size(), all);
    Predicate<SuggestedScope> isChild =
        part -> part.reach() == Reach.ITSELF && part.path().size() == path.size() + 1;
    var children = new SuggestedScope(path, Reach.CHILDREN);
    if (all.contains(children)
        || (parts.stream().filter(isChild).count() >= HABIT && mayWidenTo.test(children))) {
      parts.removeIf(isChild);
      parts.addFirst(children);
    }
    var itself = new SuggestedScope(path, Reach.ITSELF);
    if (all.contains(itself)) {
      parts.addFirst(itself);
    }
    boolean many = parts.size() >= (isTop.test(tree) ? HABIT_AT_THE_TOP : HABIT);
    return many && mayWidenTo.test(tree) ? List.of(tree) : parts;
  }
}
