package dev.capstile.internal.json;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The values that were taken out of one result, so that their copies can be taken out too. */
final class MaskedValues {
  /** A shorter value would be found in unrelated text. */
  private static final int MIN_LENGTH = 4;

  /** A shorter value is a copy only where it is a whole word or number. */
  private static final int MIN_LENGTH_IN_A_WORD = 8;

  private static final int MAX_VALUES = 100_000;

  /** Characters that may be compared for one result: about a second's work. */
  private static final long MAX_WORK = 500_000_000;

  private final Set<String> values = new HashSet<>();

  /** The longest first, or a value inside another would leave the rest of that one. */
  private final Map<String, Set<Integer>> lengthsByStart = new HashMap<>();

  private long work;

  void add(String value) {
    if (value.length() >= MIN_LENGTH && values.size() <= MAX_VALUES && values.add(value)) {
      lengthsByStart
          .computeIfAbsent(
              value.substring(0, MIN_LENGTH), start -> new TreeSet<>(Comparator.reverseOrder()))
          .add(value.length());
    }
  }

  /** Whether this is one of the values, and too long to equal a number or a name by chance. */
  boolean isLong(String text) {
    return text.length() >= MIN_LENGTH_IN_A_WORD && values.contains(text);
  }

  /** The text without the values. Empty if there are too many to search for. */
  Optional<String> removeFrom(String text) {
    if (values.isEmpty() || text.length() < MIN_LENGTH) {
      return Optional.of(text);
    }
    var kept = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      if (values.size() > MAX_VALUES || work > MAX_WORK) {
        return Optional.empty();
      }
      int length = lengthAt(text, at);
      if (length == 0) {
        kept.append(text.charAt(at++));
      } else {
        kept.append(FieldMask.MASK);
        at += length;
      }
    }
    return Optional.of(kept.toString());
  }

  /** The length of the value that starts here, or 0. */
  private int lengthAt(String text, int at) {
    String start = text.substring(at, Math.min(at + MIN_LENGTH, text.length()));
    for (int length : lengthsByStart.getOrDefault(start, Set.of())) {
      int end = at + length;
      work += length;
      if (end <= text.length()
          && values.contains(text.substring(at, end))
          && (length >= MIN_LENGTH_IN_A_WORD || !(isInWord(text, at - 1) || isInWord(text, end)))) {
        return length;
      }
    }
    return 0;
  }

  private static boolean isInWord(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }
}
