package dev.capstile.internal.scope;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * One segment of a scope: literal pieces with a wildcard between each two, or {@code **}.
 *
 * @param wildcards the one after each piece but the last; empty if all are {@code *}
 */
public record Glob(List<String> pieces, List<Wildcard> wildcards, boolean isAnyDepth) {
  /** {@code **}, which stands for zero or more whole segments. */
  public static final Glob ANY_DEPTH = new Glob(List.of("", ""), List.of(), true);

  /**
   * The {@code **} that stands after each word in the {@code command:} scope of a deny or an ask.
   * It makes the scope a {@link CommandRestriction}.
   */
  public static final Glob OTHER_WORDS = new Glob(List.of("", "", ""), List.of(), true);

  public Glob {
    pieces = List.copyOf(pieces);
    wildcards =
        wildcards.stream().allMatch(Wildcard.ANY::equals) ? List.of() : List.copyOf(wildcards);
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

  /** All that a command's word may turn out to be. */
  public static Glob ofUnknownWord(String word) {
    return of(List.of(word.split(Resource.UNKNOWN_TEXT + "++", -1)));
  }

  /** Whether this matches a command's word, or could once its unknown text is known. */
  boolean mayMatch(String word) {
    return Resource.isUnknown(word) ? overlaps(ofUnknownWord(word), false) : matches(word, false);
  }

  boolean isLiteral() {
    return pieces.size() == 1;
  }

  /** Whether this is {@code *} or {@code **}. */
  boolean isBare() {
    return !isLiteral() && wildcards.isEmpty() && pieces().stream().allMatch(String::isEmpty);
  }

  /** The text with which every match starts. */
  String head() {
    return pieces.getFirst();
  }

  /** The text with which every match ends. */
  String tail() {
    return pieces.getLast();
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
    reached.set(head().length(), segment.startsWith(head()));
    for (int i = 0; i < pieces.size() - 1; i++) {
      String piece = pieces.get(i + 1);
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
      return head().equals(segment);
    }
    if (!segment.startsWith(head())) {
      return false;
    }
    int from = head().length();
    for (int i = 0; i < pieces.size() - 2; i++) {
      int found = segment.indexOf(pieces.get(i + 1), from);
      if (found < 0) {
        return false;
      }
      from = found + pieces.get(i + 1).length();
    }
    return segment.length() - from >= tail().length() && segment.endsWith(tail());
  }

  /** Fills the other's wildcards with a character that only a wildcard of this one can match. */
  boolean covers(Glob other) {
    if (!wildcards.isEmpty()) {
      return other.isLiteral()
          ? matches(other.head(), false)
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
      return isLiteral() ? other.matches(head(), ignoreCase) : matches(other.head(), ignoreCase);
    }
    if (ignoreCase) {
      return folded().overlaps(other.folded(), false);
    }
    return (head().startsWith(other.head()) || other.head().startsWith(head()))
        && (tail().endsWith(other.tail()) || other.tail().endsWith(tail()));
  }

  private Glob folded() {
    return of(pieces().stream().map(CaseFold::of).toList(), wildcards);
  }

  private String spelt(Function<Wildcard, String> spelling) {
    var text = new StringBuilder(head());
    for (int i = 0; i < pieces.size() - 1; i++) {
      text.append(spelling.apply(wildcards.isEmpty() ? Wildcard.ANY : wildcards.get(i)))
          .append(pieces.get(i + 1));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return isAnyDepth ? "**" : spelt(Wildcard::text);
  }
}
