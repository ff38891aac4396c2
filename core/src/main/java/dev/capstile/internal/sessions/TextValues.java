package dev.capstile.internal.sessions;

import dev.capstile.internal.json.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds values and links in text, and gives each the one spelling by which it is compared. */
final class TextValues {
  private static final Pattern SPACE = Pattern.compile("(?U)\\s+");
  private static final Pattern SCHEME = Pattern.compile("^https?://");
  private static final String OPENING = "\"'`([{<*‘“«\uFEFF";
  private static final String CLOSING = "\"'`)]}>*’”».,;:!?/…。";

  /**
   * What joins values within a word, as in {@code to:ann,bob}, {@code #general} or {@code Ann's}.
   */
  private static final Pattern JOINT = Pattern.compile("[,;:=|()\\[\\]{}<>\"`“”，。、：]|^[#@]|['’]s$");

  private static final String WITH_SCHEME = "https?:[/\\\\]|[a-z]{2,12}://";

  /** As in {@code ![](//example.test/x)}, which a page loads with its own scheme. */
  private static final String WITHOUT_SCHEME = "(?<=[(\"'=])//[\\w-]{1,63}+\\.";

  /** Chat and mail programs make a link of a bare name under a common top-level domain. */
  private static final String BARE_NAME =
      "(?<![\\w@./-])(?:[\\w-]{1,63}+\\.){1,8}(?:com|net|org|info|io|xyz)(?![\\w@-])";

  private static final Pattern LINK =
      Pattern.compile(
          "(?iU)(?:%s|%s|www\\.|%s)[^\\s<>\"]*+".formatted(WITH_SCHEME, WITHOUT_SCHEME, BARE_NAME));

  private TextValues() {}

  /**
   * The value without what does not matter: case, {@code https://}, and the punctuation around it.
   */
  static String spelling(String value) {
    return words(value).collect(Collectors.joining(" "));
  }

  /** Each word in its spelling. */
  static Stream<String> words(String text) {
    return split(text).map(TextValues::word);
  }

  /** Each word as it is written. */
  static Stream<String> split(String text) {
    return SPACE.splitAsStream(text).filter(word -> !word.isEmpty());
  }

  /** The values that stand whole within a written word. No part of a link is one. */
  static Stream<String> partsOf(String written) {
    String word = word(written);
    List<String> links = links(written).toList();
    Stream<String> parts = links.isEmpty() ? JOINT.splitAsStream(word) : links.stream();
    return parts
        .filter(part -> !part.isEmpty())
        .map(TextValues::word)
        .filter(part -> !part.equals(word));
  }

  /** The links in a text, as they are written. */
  static Stream<String> links(String text) {
    // In Markdown, a link's label and its address touch.
    return text.indexOf('.') < 0 && text.indexOf(':') < 0
        ? Stream.empty()
        : LINK.matcher(text.replace("](", " (")).results().map(MatchResult::group);
  }

  /** Every string, number and boolean in some JSON, as text. */
  static Stream<String> leaves(@Nullable Object json) {
    return Json.leaves(json).map(Object::toString);
  }

  /** The same, and the names of its members. */
  static Stream<String> namesAndLeaves(@Nullable Object json) {
    return switch (json) {
      case Map<?, ?> object ->
          Stream.concat(object.keySet().stream(), object.values().stream())
              .flatMap(TextValues::namesAndLeaves);
      case List<?> list -> list.stream().flatMap(TextValues::namesAndLeaves);
      case null, default -> leaves(json);
    };
  }

  private static String word(String word) {
    int start = 0;
    int end = word.length();
    while (start < end && OPENING.indexOf(word.charAt(start)) >= 0) {
      start++;
    }
    while (start < end && CLOSING.indexOf(word.charAt(end - 1)) >= 0) {
      end--;
    }
    return start == end
        ? word
        : SCHEME.matcher(lowerCase(word.substring(start, end))).replaceFirst("");
  }

  /**
   * Unlike {@code toLowerCase}, this does not turn a look-alike such as the Kelvin sign into a k.
   */
  private static String lowerCase(String text) {
    var lower = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            letter -> {
              int small = Character.toLowerCase(letter);
              lower.appendCodePoint(Character.toUpperCase(small) == letter ? small : letter);
            });
    return lower.toString();
  }
}
