package dev.capstile.internal.rules;

import java.util.List;

/**
 * Says which characters of a scope are plain text while it is read. A plain star, brace or slash
 * stands as a control character, which no scope or parameter may hold, until the scope has been
 * taken apart. Brackets and question marks are plain unless they are marked in the same way.
 */
final class LiteralCharacters {
  private static final char STAR = 1;
  private static final char BRACE = 2;

  /** A slash within a word of a command. */
  static final char SLASH = 3;

  /** The opening bracket of a class of characters. */
  static final char CLASS = 4;

  /** A question mark that is a wildcard. */
  static final char ANY_ONE = 5;

  private LiteralCharacters() {}

  static String hide(String value) {
    return value.replace('*', STAR).replace('{', BRACE);
  }

  static String reveal(String text) {
    return text.replace(STAR, '*')
        .replace(BRACE, '{')
        .replace(SLASH, '/')
        .replace(CLASS, '[')
        .replace(ANY_ONE, '?');
  }

  /** Whether {@link #reveal} would change the text. */
  static boolean hidesAny(String text) {
    return text.chars().anyMatch(c -> c >= STAR && c <= ANY_ONE);
  }

  /** Whether the revealed scope, written in a rule, would mean the same. */
  static boolean canBeSpelt(String scope) {
    String text = reveal(scope);
    try {
      return scope.indexOf(STAR) < 0
          && !scope.matches("(?s).*" + BRACE + "\\+?call\\..*")
          && scope.equals(scope.strip())
          && CapabilityText.isScope(text)
          && ScopeExpander.permitting(text).equals(List.of(text));
    } catch (IllegalArgumentException tooManyAlternatives) {
      return false;
    }
  }
}
