package dev.capstile.internal.rules;

import dev.capstile.call.Field;
import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Wildcard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A segment of a rule's scope, which may hold {@code {call.FIELD}}.
 *
 * @param texts literal text, with one of the gaps between each two
 * @param gaps each wildcard or placeholder, as it was written
 */
record SegmentTemplate(
    List<String> texts, List<String> gaps, UnaryOperator<String> normalValue, Glob widest) {
  private static final Pattern SPECIAL =
      Pattern.compile(
          "\\*|\\{\\+?call\\.[^}]*}?|"
              + LiteralCharacters.ANY_ONE
              + "|"
              + LiteralCharacters.CLASS
              + "[^\\]]++]");

  private static final Map<String, Field> PLACEHOLDERS =
      Arrays.stream(Field.values())
          .collect(Collectors.toMap(field -> "{call." + field.jsonName() + "}", field -> field));

  static SegmentTemplate of(Glob glob) {
    return new SegmentTemplate(List.of(), List.of(), UnaryOperator.identity(), glob);
  }

  /**
   * Reads one segment.
   *
   * @param normalText gives literal text the form that it has in a resource
   * @param normalValue does so for a field's value
   * @throws IllegalArgumentException with the cause, if the segment is malformed
   */
  static SegmentTemplate parse(
      String segment, UnaryOperator<String> normalText, UnaryOperator<String> normalValue) {
    if (segment.equals("**")) {
      return of(Glob.ANY_DEPTH);
    }
    if (segment.contains("**")) {
      throw new IllegalArgumentException(
          "** must be a whole segment, as in **/*.pem; within a segment use one *");
    }
    if (isLiteral(segment)) {
      String text = normalText.apply(LiteralCharacters.reveal(segment));
      return new SegmentTemplate(List.of(text), List.of(), normalValue, Glob.literal(text));
    }
    List<String> texts =
        Arrays.stream(SPECIAL.split(segment, -1))
            .map(LiteralCharacters::reveal)
            .map(normalText)
            .toList();
    List<String> gaps =
        SPECIAL.matcher(segment).results().map(special -> checked(special.group())).toList();
    Glob widest = Glob.of(texts, gaps.stream().map(SegmentTemplate::wildcard).toList());
    return new SegmentTemplate(texts, gaps, normalValue, widest);
  }

  /** Whether the text has neither a wildcard nor a placeholder. */
  static boolean isLiteral(String text) {
    return !SPECIAL.matcher(text).find();
  }

  private static String checked(String special) {
    if (special.startsWith("{") && !PLACEHOLDERS.containsKey(special)) {
      throw new IllegalArgumentException(
          special
              + " is none of "
              + String.join(", ", new TreeSet<>(PLACEHOLDERS.keySet()))
              + "; {call.cwd} may only begin a file: scope");
    }
    return LiteralCharacters.reveal(special);
  }

  private static Wildcard wildcard(String gap) {
    return PLACEHOLDERS.containsKey(gap) ? Wildcard.ANY : new Wildcard(gap);
  }

  Stream<Field> fields() {
    return gaps.stream().flatMap(gap -> Stream.ofNullable(PLACEHOLDERS.get(gap)));
  }

  /** The segment with each bound field as literal text, and a wildcard for each other one. */
  Glob fill(Map<Field, String> bound) {
    if (gaps.isEmpty() || bound.isEmpty()) {
      return widest;
    }
    List<String> pieces = new ArrayList<>(List.of(texts.getFirst()));
    List<Wildcard> wildcards = new ArrayList<>();
    for (int i = 0; i < gaps.size(); i++) {
      String value =
          Optional.ofNullable(PLACEHOLDERS.get(gaps.get(i))).map(bound::get).orElse(null);
      if (value == null) {
        wildcards.add(wildcard(gaps.get(i)));
      }
      String before = value == null ? "" : pieces.removeLast() + normalValue.apply(value);
      pieces.add(before + texts.get(i + 1));
    }
    return Glob.of(pieces, wildcards);
  }
}
