package dev.capstile.internal.scope;

import java.util.Locale;

/** The one spelling of names that differ only in letter case. */
public final class CaseFold {
  /**
   * Turkish dotless i, which Java's round trip would join with i though Unicode's folding does not.
   */
  private static final int DOTLESS_I = 0x131;

  private CaseFold() {}

  /** Folds each character on its own, so a part of a name folds as it does within the whole. */
  public static String of(String text) {
    if (isAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    var folded = new StringBuilder(text.length());
    text.codePoints().forEach(point -> append(point, folded));
    return folded.toString();
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return false;
      }
    }
    return true;
  }

  private static void append(int point, StringBuilder folded) {
    int lower = Character.toLowerCase(point);
    if (point <= 0x7f || point == DOTLESS_I) {
      folded.appendCodePoint(lower);
    } else {
      folded.append(Character.toString(lower).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
    }
  }
}
