package dev.capstile.gateway.process;

import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One character as a URL, a JSON string or HTML escapes it.
 *
 * @param end where the text goes on after the escape
 */
record EscapedCharacter(char meaning, int end) {
  /** As many as a quote has in JSON that was put in a JSON string three times. */
  static final int MAX_BACKSLASHES = 8;

  private static final Map<String, Character> ENTITIES =
      Map.of(
          "&amp;", '&', "&lt;", '<', "&gt;", '>', "&quot;", '"', "&#39;", '\'', "&#43;", '+',
          "&#61;", '=');

  /** The escape that starts at this place, if any. It looks only a few characters ahead. */
  static @Nullable EscapedCharacter at(String text, int at) {
    return switch (text.charAt(at)) {
      case '%' -> percent(text, at + 1);
      case '\\' -> backslash(text, at + 1);
      case '&' -> entity(text, at);
      case '+' -> new EscapedCharacter(' ', at + 1);
      default -> null;
    };
  }

  private static @Nullable EscapedCharacter percent(String text, int from) {
    // A URL in the query of another is encoded twice.
    EscapedCharacter twice = text.startsWith("25", from) ? hex(text, from + 2, 2) : null;
    return twice != null ? twice : hex(text, from, 2);
  }

  private static @Nullable EscapedCharacter backslash(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == '\\' && at - from < MAX_BACKSLASHES) {
      at++;
    }
    return switch (at < text.length() ? text.charAt(at) : ' ') {
      case 'u' -> hex(text, at + 1, 4);
      case 'n' -> new EscapedCharacter('\n', at + 1);
      case 'r' -> new EscapedCharacter('\r', at + 1);
      case 't' -> new EscapedCharacter('\t', at + 1);
      case '"', '\'', '/' -> new EscapedCharacter(text.charAt(at), at + 1);
      default -> null;
    };
  }

  private static @Nullable EscapedCharacter entity(String text, int at) {
    if (text.indexOf(';', at, Math.min(text.length(), at + "&quot;".length())) < 0) {
      return null;
    }
    EscapedCharacter numeric = text.startsWith("&#x", at) ? hex(text, at + 3, 2) : null;
    if (numeric != null && text.startsWith(";", numeric.end)) {
      return new EscapedCharacter(numeric.meaning, numeric.end + 1);
    }
    for (var entity : ENTITIES.entrySet()) {
      if (text.startsWith(entity.getKey(), at)) {
        return new EscapedCharacter(entity.getValue(), at + entity.getKey().length());
      }
    }
    return null;
  }

  private static @Nullable EscapedCharacter hex(String text, int from, int digits) {
    int end = from + digits;
    for (int i = from; i < end; i++) {
      if (i >= text.length() || !HexFormat.isHexDigit(text.charAt(i))) {
        return null;
      }
    }
    return new EscapedCharacter((char) HexFormat.fromHexDigits(text, from, end), end);
  }
}
