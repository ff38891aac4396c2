package dev.capstile.internal.config;

import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Spelling;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Speaks about the keys of a map. */
final class KeyMessages {
  // A slip such as {token:secret} makes a value part of a key, so only its first word is shown.
  private static final Pattern FIRST_WORD = Pattern.compile("^[\\p{L}\\p{M}\\p{N}_.-]{0,64}");

  private KeyMessages() {}

  /** The key in quotes, fit for a message. */
  static String quote(String key) {
    String word = firstWord(key);
    return "'" + word + (word.equals(key) ? "" : "...") + "'";
  }

  static void requireKnown(String key, List<String> known, Origin origin) {
    if (known.contains(key)) {
      return;
    }
    String cause = "unknown key " + quote(key);
    if (key.contains(" on ")) {
      throw origin.error(
          cause
              + ": a colon before a space or a line's end makes YAML read a capability as a map;"
              + " write it with no space, as in 'fs.read on file:./x'");
    }
    throw origin.error(
        cause
            + Spelling.nearest(firstWord(key), known)
                .map(nearest -> "; did you mean '" + nearest + "'?")
                .orElse("")
            + " Known here: "
            + String.join(", ", known));
  }

  private static String firstWord(String key) {
    Matcher word = FIRST_WORD.matcher(key);
    return word.find() ? word.group() : "";
  }
}
