package dev.capstile.internal.scope;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One segment of a scope: literal pieces with a wildcard between each two, or {@code **}. */
public final class Glob {
  /** {@code **}, which stands for zero or more whole segments. */
  public static final Glob ANY_DEPTH = new Glob(List.of("", ""), List.of(), true);

  private final String head;

  /** The pieces after the first wildcard. Shared when empty, so that a literal is one step away. */
  private final List<String> rest;

  private final boolean anyDepth;

  /** The wildcard before each of {@link #rest}; empty if all are {@code *}. */
  private final List<Wildcard> wildcards;

  private Glob(List<String> pieces, List<Wildcard> wildcards, boolean anyDepth) {
    this.wildcards =
        wildcards.stream().allMatch(Wildcard.ANY::equals) ? List.of() : List.copyOf(wildcards);
    this.head = pieces.getFirst();
    this.rest = pieces.size() == 1 ? List.of() : List.copyOf(pieces.subList(1, pieces.size()));
    this.anyDepth = anyDepth;
  }

  /** A segment that matches only this text, in which a {@code *} is a star. */
  public static Glob literal(String text) {
    return of(List.of(text));
  }

  /** A segment that matches these pieces in order, with any text between them. */
  public static Glob of(List<String> pieces) {
    return of(pieces, List.of());
  }

  /** A segment that matches these pieces in order, with one of the gaps between each two. */
  public static Glob of(List<String> pieces, List<Wildcard> wildcards) {
    return new Glob(pieces, wildcards, false);
  }

  boolean isAnyDepth() {
    return anyDepth;
  }

  boolean isLiteral() {
    return rest.isEmpty();
  }

  /** Whether this is {@code *} or {@code **}. */
  boolean isBare() {
    return !isLiteral() && wildcards.isEmpty() && pieces().stream().allMatch(String::isEmpty);
  }

  /** The text with which every match starts. */
  String head() {
    return head;
  }

  /** The text with which every match ends. */
  String tail() {
    return isLiteral() ? head : rest.getLast();
  }

  /** One match. */
  String example() {
    return spelt(Wildcard::example);
  }

  public boolean matches(String segment, boolean ignoreCase) {
    if (!wildcards.isEmpty()) {
      return fitsWildcards(segment, false)
          || (ignoreCase && folded().fitsWildcards(CaseFold.of(segment), true));
    }
    return matches(segment) || (ignoreCase && folded().matches(CaseFold.of(segment)));
  }

  /** Keeps every position that the pieces so far can reach, so it never has to go back. */
  private boolean fitsWildcards(String segment, boolean ignoreCase) {
    var reached = new BitSet();
    reached.set(head.length(), segment.startsWith(head));
    for (int i = 0; i < rest.size(); i++) {
      String piece = rest.get(i);
      BitSet ends = wildcards.get(i).ends(segment, reached, ignoreCase);
      reached.clear();
      ends.stream()
          .filter(at -> segment.startsWith(piece, at))
          .forEach(at -> reached.set(at + piece.length()));
    }
    return reached.get(segment.length());
  }

  /** Takes each piece at its first place, which leaves the most room and never has to go back. */
  private boolean matches(String segment) {
    if (isLiteral()) {
      return head.equals(segment);
    }
    if (!segment.startsWith(head)) {
      return false;
    }
    int from = head.length();
    for (int i = 0; i < rest.size() - 1; i++) {
      int found = segment.indexOf(rest.get(i), from);
      if (found < 0) {
        return false;
      }
      from = found + rest.get(i).length();
    }
    return segment.length() - from >= tail().length() && segment.endsWith(tail());
  }

  /** Fills the other's wildcards with a character that only a wildcard of this one can match. */
  boolean covers(Glob other) {
    if (!wildcards.isEmpty()) {
      return other.isLiteral()
          ? matches(other.head, false)
          : wildcards.equals(other.wildcards) && pieces().equals(other.pieces());
    }
    String own = example();
    char foreign = 0;
    while (own.indexOf(foreign) >= 0) {
      foreign++;
    }
    return matches(String.join(String.valueOf(foreign), other.pieces()));
  }

  /** Whether some segment matches both. Between two wildcards, any pieces can be made to fit. */
  boolean overlaps(Glob other, boolean ignoreCase) {
    if (isLiteral() || other.isLiteral()) {
      return isLiteral() ? other.matches(head, ignoreCase) : matches(other.head, ignoreCase);
    }
    if (ignoreCase) {
      return folded().overlaps(other.folded(), false);
    }
    return (head.startsWith(other.head) || other.head.startsWith(head))
        && (tail().endsWith(other.tail()) || other.tail().endsWith(tail()));
  }

  private Glob folded() {
    return isLiteral()
        ? literal(CaseFold.of(head))
        : of(pieces().stream().map(CaseFold::of).toList(), wildcards);
  }

  private List<String> pieces() {
    return Stream.concat(Stream.of(head), rest.stream()).toList();
  }

  private String spelt(Function<Wildcard, String> spelling) {
    var text = new StringBuilder(head);
    for (int i = 0; i < rest.size(); i++) {
      text.append(spelling.apply(wildcards.isEmpty() ? Wildcard.ANY : wildcards.get(i)))
          .append(rest.get(i));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return anyDepth ? "**" : spelt(Wildcard::text);
  }
}
