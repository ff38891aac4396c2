package dev.capstile.insight.console;

import dev.capstile.internal.text.Escapes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Splits text into what is shown as written, and the characters that could deceive a reader, which
 * are spelt out. Unlike in a terminal, the invisible characters that a script or an emoji needs
 * stay where they do that job.
 */
final class ReadableText {
  /** The scripts in which a joiner changes how the letters around it are drawn. */
  private static final String JOINING =
      Stream.of(
              "Arabic",
              "Syriac",
              "Nko",
              "Devanagari",
              "Bengali",
              "Gurmukhi",
              "Gujarati",
              "Oriya",
              "Tamil",
              "Telugu",
              "Kannada",
              "Malayalam",
              "Sinhala")
          .map("\\p{Is%s}"::formatted)
          .collect(Collectors.joining("", "[", "]"));

  private static final String PICTURE = "\\p{IsExtended_Pictographic}";

  /** Each with the characters that it belongs to, so that a run of them is never needed. */
  private static final Pattern NEEDED =
      Pattern.compile(
          String.join(
              "|",
              JOINING + "[\\u064B-\\u0652]{0,2}[\\u200C\\u200D](?=" + JOINING + ")",
              "[" + JOINING + "&&\\p{M}][\\u200C\\u200D]",
              // The flags of England, Scotland and Wales. Other tags can hide a whole sentence.
              "\\x{1F3F4}\\x{E0067}\\x{E0062}(?:\\x{E0065}\\x{E006E}\\x{E0067}|\\x{E0073}\\x{E0063}\\x{E0074}|\\x{E0077}\\x{E006C}\\x{E0073})\\x{E007F}",
              PICTURE + "[\\uFE0F\\p{IsEmoji_Modifier}]?\\u200D(?=" + PICTURE + ")",
              PICTURE + "[\\uFE0E\\uFE0F]",
              "[0-9#*]\\uFE0F\\u20E3"));

  /** A stretch of text, which is {@code spelt} if it stands for characters that cannot be seen. */
  record Part(String text, boolean spelt) {}

  private ReadableText() {}

  /** The characters in {@code kept} stay too, such as the line ends of a text in a box. */
  static List<Part> parts(String text, String kept) {
    if (text.chars().allMatch(c -> (c >= ' ' && c <= '~') || kept.indexOf(c) >= 0)) {
      return List.of(new Part(text, false));
    }
    var needed = new BitSet();
    NEEDED.matcher(text).results().forEach(match -> needed.set(match.start(), match.end()));
    List<Part> parts = new ArrayList<>();
    var run = new StringBuilder();
    boolean spelling = false;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      String one = Character.toString(text.codePointAt(at));
      String shown = needed.get(at) || kept.contains(one) ? one : Escapes.line(one);
      if (shown.equals(one) == spelling) {
        parts.add(new Part(run.toString(), spelling));
        run.setLength(0);
        spelling = !spelling;
      }
      run.append(shown);
    }
    parts.add(new Part(run.toString(), spelling));
    return parts;
  }

  /** On one line, for a place that takes no markup. */
  static String line(String text) {
    return parts(text, "").stream().map(Part::text).collect(Collectors.joining());
  }
}
