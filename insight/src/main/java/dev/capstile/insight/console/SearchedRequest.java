package dev.capstile.insight.console;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.text.Clip;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a search of the approvals looks at in one request.
 *
 * @param randomIds kept apart from the text, since they hold a short word such as an amount by
 *     chance
 */
record SearchedRequest(String text, String randomIds) {
  private static final int SEARCHED_OF_A_VALUE = 500;
  private static final int SEARCHED_OF_A_REQUEST = 4000;
  private static final int SHORTEST_PART_OF_AN_ID = 8;

  /** Capstile's own ids, trace ids and UUIDs all hold this. */
  private static final Pattern RANDOM_DIGITS = Pattern.compile("\\p{XDigit}{12}");

  /**
   * Reads the start of each value.
   *
   * @param ids those of the request and of its call's contract, random or not
   * @param content what the call asks for
   */
  static SearchedRequest of(List<String> ids, Stream<?> content) {
    var isRandom = RANDOM_DIGITS.asPredicate();
    return new SearchedRequest(
        join(Stream.concat(ids.stream().filter(isRandom.negate()), content)),
        join(ids.stream().filter(isRandom)));
  }

  /** Whether the request holds each word of a search, in any letter case. */
  boolean matches(String search) {
    return Stream.of(search.split("\\s+"))
        .allMatch(
            word ->
                Html.found(word, text)
                    || (word.length() >= SHORTEST_PART_OF_AN_ID && Html.found(word, randomIds)));
  }

  private static String join(Stream<?> values) {
    return Clip.to(
        SEARCHED_OF_A_REQUEST,
        values
            .map(value -> Clip.to(SEARCHED_OF_A_VALUE, String.valueOf(value)))
            .collect(joining(" ")));
  }
}
