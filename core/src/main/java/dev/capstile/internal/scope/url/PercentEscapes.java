package dev.capstile.internal.scope.url;

import static dev.capstile.internal.scope.url.UrlParser.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.text.Utf8;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Percent escapes in the path and query of a URL. */
final class PercentEscapes {
  private static final HexFormat ESCAPE = HexFormat.of().withPrefix("%").withUpperCase();

  /** Semicolons are escaped too, since some servers cut a segment short at one. */
  private static final Pattern UNSAFE_IN_PATH = Pattern.compile("[^\\w.~!$&'()*+,=:@/%-]+");

  private static final Pattern UNSAFE_IN_QUERY = Pattern.compile("[^!-~]+");
  private static final Pattern MALFORMED = Pattern.compile("%(?!\\p{XDigit}{2})|\\p{Cs}");
  private static final char REPLACEMENT = 0xFFFD;

  private PercentEscapes() {}

  /** The path with each character escaped that a parser might drop or act on. */
  static String path(String path) {
    return escape(UNSAFE_IN_PATH, path);
  }

  /** The query and fragment in ASCII, and otherwise as they were. */
  static String query(String query) {
    return escape(UNSAFE_IN_QUERY, query);
  }

  /** The text of one path segment. */
  static String decode(String segment) {
    require(!MALFORMED.matcher(segment).find(), "has a malformed escape in its path");
    String text = Utf8.percentDecode(segment);
    require(text.indexOf(REPLACEMENT) < 0, "has a path that is not UTF-8");
    return text;
  }

  private static String escape(Pattern unsafe, String text) {
    return unsafe.matcher(text).replaceAll(run -> ESCAPE.formatHex(run.group().getBytes(UTF_8)));
  }
}
