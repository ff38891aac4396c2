package dev.capstile.ledger.internal.history;

import dev.capstile.internal.scope.CaseFold;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One value of every call in a slice, as text that can be searched without being parsed.
 *
 * <p>It starts with two digits for each entry of the slice, which number a line below. A line holds
 * one call's values, each between tabs, and calls with equal values share it. Line 0 is the first
 * line's empty rest, and stands for an entry that is no call or has no value.
 */
record SliceColumn(String text, int entries) {
  private static final int BASE = 75;
  private static final char ZERO = '0';

  /** Calls with many long paths could make a column of any size. Such a slice has none. */
  private static final int MAX_LENGTH = 2 << 20;

  /** Collects the lines of a slice's calls. */
  static final class Builder {
    private final Map<String, Integer> lines = new LinkedHashMap<>();
    private final char[] digits;
    private long length;

    Builder(int entries) {
      digits = new char[2 * entries];
      Arrays.fill(digits, ZERO);
    }

    void add(int entry, String line) {
      if (line.isEmpty() || length > MAX_LENGTH) {
        return;
      }
      Integer number = lines.get(line);
      if (number == null) {
        number = lines.size() + 1;
        lines.put(line, number);
        length += line.length();
      }
      digits[2 * entry] = (char) (ZERO + number / BASE);
      digits[2 * entry + 1] = (char) (ZERO + number % BASE);
    }

    /** Empty if the column would be too long. */
    Optional<String> toText() {
      return length > MAX_LENGTH
          ? Optional.empty()
          : Optional.of(new String(digits) + "\n" + String.join("\n", lines.keySet()) + "\n");
    }
  }

  /** The number of an entry's line. */
  int lineOf(int entry) {
    return (text.charAt(2 * entry) - ZERO) * BASE + text.charAt(2 * entry + 1) - ZERO;
  }

  /** Each line, at its number. */
  String[] lines() {
    return text.substring(2 * entries).split("\n", -1);
  }

  /** This column with its lines in one letter case. */
  SliceColumn folded() {
    return new SliceColumn(
        text.substring(0, 2 * entries) + CaseFold.of(text.substring(2 * entries)), entries);
  }

  /** Clears the entries whose line lacks this text. */
  void retainContaining(String needle, BitSet kept) {
    var hits = new BitSet();
    int line = 0;
    int end = 2 * entries;
    for (int at = text.indexOf(needle, end); at >= 0; at = text.indexOf(needle, end + 1)) {
      while (end < at) {
        end = text.indexOf('\n', end + 1);
        line++;
      }
      hits.set(line);
    }
    if (hits.isEmpty()) {
      kept.clear();
    }
    for (int entry = kept.nextSetBit(0); entry >= 0; entry = kept.nextSetBit(entry + 1)) {
      if (!hits.get(lineOf(entry))) {
        kept.clear(entry);
      }
    }
  }
}
