package dev.capstile.internal.scope;

import java.util.BitSet;

/**
 * A wildcard within a segment: {@code *}, {@code ?}, or a class such as {@code [0-9]}. A class also
 * matches its own text, since a name may really hold brackets.
 */
public record Wildcard(String text) {
  /** {@code *}: any text. */
  public static final Wildcard ANY = new Wildcard("*");

  /** Where in the segment this wildcard can end, if it starts at one of {@code starts}. */
  BitSet ends(String segment, BitSet starts, boolean ignoreCase) {
    var ends = new BitSet();
    if (equals(ANY)) {
      starts.stream().findFirst().ifPresent(first -> ends.set(first, segment.length() + 1));
      return ends;
    }
    for (int at : starts.stream().filter(start -> start < segment.length()).toArray()) {
      int c = segment.codePointAt(at);
      if (admits(c) || (ignoreCase && admits(Character.toUpperCase(c)))) {
        ends.set(at + Character.charCount(c));
      }
      if (segment.regionMatches(ignoreCase, at, text, 0, text.length())) {
        ends.set(at + text.length());
      }
    }
    return ends;
  }

  /** Some text that this matches. */
  String example() {
    return equals(ANY) ? "" : text;
  }

  private boolean admits(int c) {
    if (text.equals("?")) {
      return true;
    }
    int[] members = text.substring(1, text.length() - 1).codePoints().toArray();
    boolean negated = members[0] == '!' || members[0] == '^';
    for (int i = negated ? 1 : 0; i < members.length; i++) {
      int first = members[i];
      if (i + 2 < members.length && members[i + 1] == '-') {
        i += 2;
      }
      if (first <= c && c <= members[i]) {
        return !negated;
      }
    }
    return negated;
  }
}
