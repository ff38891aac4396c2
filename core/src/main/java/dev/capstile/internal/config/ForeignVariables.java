package dev.capstile.internal.config;

import dev.capstile.internal.source.Origin;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds a variable that is written as another program would have it, such as {@code $NAME}. Taken
 * as text, it would be sent in place of a secret or become the name of a file.
 */
final class ForeignVariables {
  /** In capitals, and longer than a percent-encoded byte. */
  private static final String NAME = "([A-Z_][A-Z0-9_]{2,})";

  private static final String ANY_NAME = "([A-Za-z_]\\w*)";

  private static final Pattern ANYWHERE =
      anyOf(
          // Not an OData option in a query, or the folder that every Windows drive has.
          "(?<![\\p{Alnum}$?&\\\\])\\$(?!RECYCLE\\.BIN)" + NAME + "(?!\\w)",
          "^\\$([a-z]+_\\w+)$",
          "\\$[Ee]nv:" + ANY_NAME,
          "\\$\\(" + NAME + "\\)",
          "%(?![0-9A-F]{2}[A-Z0-9_]*%[0-9A-F]{2})" + NAME + "%",
          "\\{\\{ *" + NAME + " *}}",
          "\\{\\{? *\\.?(?:[Ee]nv|secrets|vars)[.:]" + ANY_NAME + " *}}?");

  /** A dollar sign just before the mark for literal text would undo that mark. */
  private static final Pattern WITH_DOLLARS =
      Pattern.compile("(?<!\\$)\\$*(?:" + ANYWHERE.pattern() + ")");

  /** No path starts with one of these by choice, so here a name may be in any case. */
  private static final Pattern IN_A_PATH =
      anyOf(
          ANYWHERE.pattern(),
          "^\\$(?!RECYCLE\\.BIN)" + ANY_NAME,
          "^%" + ANY_NAME + "%",
          "\\{\\{ *" + ANY_NAME + " *}}");

  /** A condition, a script, a query, or a rule about a command. Each has its own use for a $. */
  private static final Pattern CODE = Pattern.compile("[\"'`|\\n]|(?<!\\$)\\(|\\bcommand:");

  private ForeignVariables() {}

  /** Refuses one in the text, which has been rid of its real variables, unless the text is code. */
  static void refuse(String text, Origin origin) {
    // The first test spares most of a large file's values the search.
    if (text.chars().anyMatch(c -> c == '$' || c == '%' || c == '{')
        && !CODE.matcher(text).find()) {
      refuse(ANYWHERE.matcher(text), origin);
    }
  }

  /** As {@link #refuse}, for the path of a file. */
  static void refuseInPath(String text, Origin origin) {
    refuse(IN_A_PATH.matcher(text), origin);
  }

  /** The text with each of them marked as standing for itself. */
  static String escape(String text) {
    return WITH_DOLLARS
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement("${'" + found.group() + "'}"));
  }

  private static void refuse(Matcher found, Origin origin) {
    if (!found.find()) {
      return;
    }
    String name = nameIn(found);
    // A word with a digit and no underscore may well be part of a password.
    String shown = name.matches("\\D+|.*_.*") ? name : "NAME";
    String written = found.group().replace(name, shown);
    throw origin.error(
        "%s is not read as a variable; write ${%s}, or ${'%s'} for that very text"
            .formatted(written, shown, written));
  }

  private static String nameIn(MatchResult found) {
    return IntStream.rangeClosed(1, found.groupCount())
        .mapToObj(found::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  private static Pattern anyOf(String... patterns) {
    return Pattern.compile(String.join("|", patterns));
  }
}
