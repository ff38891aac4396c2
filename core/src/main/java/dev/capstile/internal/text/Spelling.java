package dev.capstile.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the word that somebody probably meant. */
public final class Spelling {
  private Spelling() {}

  /** The known word that the fewest edits lead to, ignoring case; empty if none is known. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    String typed = word.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(Comparator.comparingInt(each -> distance(typed, each.toLowerCase(Locale.ROOT))));
  }

  /** The known words, with those that the fewest edits lead to first. */
  static List<String> byNearness(String word, Collection<String> known) {
    String typed = word.toLowerCase(Locale.ROOT);
    return known.stream()
        .map(each -> Map.entry(each, distance(typed, each.toLowerCase(Locale.ROOT))))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Whether two different words are a slip apart: in letter case, or by about one letter. */
  public static boolean isNear(String a, String b) {
    int slips = Math.min(2, Math.min(a.length(), b.length()) / 2);
    return !a.equals(b)
        && distance(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT)) <= slips;
  }

  /** Insertions and deletions only, so that a word is near to a longer one that contains it. */
  private static int distance(String a, String b) {
    int[] common = new int[b.length() + 1];
    for (int i = 0; i < a.length(); i++) {
      int diagonal = 0;
      for (int j = 1; j <= b.length(); j++) {
        int above = common[j];
        common[j] = a.charAt(i) == b.charAt(j - 1) ? diagonal + 1 : Math.max(above, common[j - 1]);
        diagonal = above;
      }
    }
    return a.length() + b.length() - 2 * common[b.length()];
  }
}
