package dev.capstile.internal.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the word that somebody probably meant. */
public final class Spelling {
  private Spelling() {}

  /** The known word that the fewest edits lead to, ignoring case; empty if none is known. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    return byNearness(word, known).stream().findFirst();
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

  /**
   * Whether two different words are surely one: they differ in letter case, by a plural, by two
   * swapped letters or, if both have four or more, by one letter. Stricter than {@link #isNear}.
   */
  public static boolean isSlip(String written, String right) {
    String a = written.toLowerCase(Locale.ROOT);
    String b = right.toLowerCase(Locale.ROOT);
    if (a.equals(b)) {
      return !written.equals(right);
    }
    if (a.length() > b.length()) {
      return isSlip(b, a);
    }
    int at = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    String rest = a.substring(at);
    String other = b.substring(at);
    boolean plural =
        rest.isEmpty() ? other.matches("e?s") : rest.equals("y") && other.equals("ies");
    boolean swapped =
        rest.length() > 1 && other.equals("" + rest.charAt(1) + rest.charAt(0) + rest.substring(2));
    boolean dropped =
        rest.equals(other.substring(1)) && (a.length() > 3 || (a.length() == 3 && at > 0));
    boolean changed =
        !rest.isEmpty() && a.length() > 3 && rest.substring(1).equals(other.substring(1));
    // Numbers tell things apart, as in shop1 and shop2.
    return plural || ((swapped || dropped || changed) && !Character.isDigit(other.charAt(0)));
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
