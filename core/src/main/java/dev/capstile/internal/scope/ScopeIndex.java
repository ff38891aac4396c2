package dev.capstile.internal.scope;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds the few values whose scopes might match a resource, at a cost that depends on the resource
 * and not on the number of values.
 *
 * <p>It is a tree over each scope's type and leading literal segments. There a value is filed under
 * one <em>anchor</em> from the rest of its scope: a whole segment, or the text with which one
 * starts or ends. Letter case is ignored, so a search can find too much, and the same value twice,
 * but never too little. The caller checks each find.
 *
 * <p>Fill it on one thread; after that any number may search it.
 */
public final class ScopeIndex<T> {
  /** Longer starts and ends are shortened to this, which bounds the look-ups for one segment. */
  private static final int MAX_ANCHOR = 31;

  /** The first or last {@code length} characters of a segment, or all of it if that is 0. */
  private record Part(int length, boolean atEnd) {
    static final Part WHOLE = new Part(0, false);

    String of(String segment) {
      if (length == 0 || length >= segment.length()) {
        return segment;
      }
      return atEnd ? segment.substring(segment.length() - length) : segment.substring(0, length);
    }
  }

  private record Anchor(Part part, String text) {}

  private final Map<String, ScopeIndex<T>> children = HashMap.newHashMap(1);
  private final Map<Part, Map<String, List<T>>> anchored = HashMap.newHashMap(1);
  private final List<T> unanchored = new ArrayList<>(0);

  /** Files a value under a scope. */
  public void add(Scope scope, T value) {
    ScopeIndex<T> node = scope.type() == null ? this : child(scope.type());
    List<Glob> rest = scope.segments();
    if (Resource.COMMAND.equals(scope.type()) && !rest.isEmpty()) {
      // A command's arguments match in other places and spellings than the rule has them.
      rest = List.of(rest.getFirst());
    }
    for (; !rest.isEmpty() && rest.getFirst().isLiteral(); rest = rest.subList(1, rest.size())) {
      node = node.child(CaseFold.of(rest.getFirst().head()));
    }
    node.addByRarestAnchor(rest, value);
  }

  /** Hands over every value whose scope matches the resource, and perhaps some others. */
  public void search(Resource resource, Consumer<T> found) {
    unanchored.forEach(found);
    List<String> path = new ArrayList<>(resource.segments());
    path.replaceAll(CaseFold::of);
    ScopeIndex<T> node = children.get(resource.type());
    for (int depth = 0; node != null; depth++) {
      node.searchHere(path.subList(depth, path.size()), found);
      node = depth < path.size() ? node.children.get(path.get(depth)) : null;
    }
  }

  private void searchHere(List<String> rest, Consumer<T> found) {
    unanchored.forEach(found);
    for (var byText : anchored.entrySet()) {
      for (String segment : rest) {
        byText.getValue().getOrDefault(byText.getKey().of(segment), List.of()).forEach(found);
      }
    }
  }

  private ScopeIndex<T> child(String name) {
    return children.computeIfAbsent(name, absent -> new ScopeIndex<>());
  }

  private void addByRarestAnchor(List<Glob> rest, T value) {
    rest.stream()
        .flatMap(ScopeIndex::anchors)
        .map(this::valuesOf)
        .min(Comparator.comparingInt(List::size))
        .orElse(unanchored)
        .add(value);
  }

  private List<T> valuesOf(Anchor anchor) {
    return anchored
        .computeIfAbsent(anchor.part(), absent -> new HashMap<>())
        .computeIfAbsent(anchor.part().of(anchor.text()), absent -> new ArrayList<>(0));
  }

  private static Stream<Anchor> anchors(Glob glob) {
    String head = CaseFold.of(glob.head());
    String tail = CaseFold.of(glob.tail());
    return glob.isLiteral()
        ? Stream.of(new Anchor(Part.WHOLE, head))
        : Stream.of(
                new Anchor(new Part(Math.min(head.length(), MAX_ANCHOR), false), head),
                new Anchor(new Part(Math.min(tail.length(), MAX_ANCHOR), true), tail))
            .filter(anchor -> !anchor.text().isEmpty());
  }
}
