package dev.capstile.internal.rules;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes apart a scope that names several: {@code a:{x,y}}, {@code a:{1..3}}, {@code a:x, a:y}. */
final class ScopeAlternatives {
  /** More than a person lists. Each becomes a rule of its own, and braces multiply. */
  private static final int MAX = 256;

  private static final String CHOICE = "(?:[^{},]++|\\{[^{},]*+})*+";

  /** Finds the innermost braces first. */
  private static final Pattern BRACES =
      Pattern.compile(
          "(?<!\\\\)\\{(?:(?<from>\\d{1,9})\\.\\.(?<to>\\d{1,9})|(?<list>%s(?:,%s)++))}"
              .formatted(CHOICE, CHOICE));

  private static final String SEPARATOR =
      "(?<![\\\\\\s])(?:\\s*+[,;|]\\s*+|\\s++(?:(?:or|and)\\s++)?)";
  private static final String BEFORE_ANY_TYPE = "(?<!\\\\),\\s++(?=[a-z][\\w.-]*+:(?!//)\\S)";

  private ScopeAlternatives() {}

  /**
   * One scope for each alternative.
   *
   * @param anyType whether a list may go on with another type than it starts with
   * @throws IllegalArgumentException if there are too many
   */
  static List<String> of(String scope, boolean anyType) {
    String type = scope.substring(0, scope.indexOf(':') + 1);
    List<String> listed = List.of(scope);
    if (scope.indexOf(':', type.length()) >= 0) {
      String beforeSameType = SEPARATOR + "(?=" + Pattern.quote(type) + "\\S)";
      listed = List.of(scope.split(beforeSameType + (anyType ? "|" + BEFORE_ANY_TYPE : ""), -1));
    }
    Set<String> all = new LinkedHashSet<>(listed);
    requireFew(all.size());
    while (all.stream().anyMatch(ScopeAlternatives::hasBraces)) {
      List<String> earlier = new ArrayList<>(all);
      all.clear();
      for (String text : earlier) {
        expandOnce(text).forEach(all::add);
        requireFew(all.size());
      }
    }
    return List.copyOf(all);
  }

  static boolean hasBraces(String scope) {
    return scope.indexOf('{') >= 0 && BRACES.matcher(scope).find();
  }

  private static Stream<String> expandOnce(String text) {
    Matcher braces = BRACES.matcher(text);
    if (!braces.find()) {
      return Stream.of(text);
    }
    Stream<String> choices =
        braces.group("list") == null
            ? numbers(braces.group("from"), braces.group("to"))
            : Stream.of(braces.group("list").split(",", -1)).map(String::strip);
    return choices.map(
        choice -> text.substring(0, braces.start()) + choice + text.substring(braces.end()));
  }

  /** As in bash, a leading zero gives all the numbers one width. */
  private static Stream<String> numbers(String from, String to) {
    int a = Integer.parseInt(from);
    int b = Integer.parseInt(to);
    requireFew(Math.abs(a - b));
    int width = from.startsWith("0") ? from.length() : 1;
    return IntStream.rangeClosed(Math.min(a, b), Math.max(a, b))
        .mapToObj(Integer::toString)
        .map(digits -> "0".repeat(Math.max(0, width - digits.length())) + digits);
  }

  private static void requireFew(int count) {
    if (count > MAX) {
      throw new IllegalArgumentException("it has more than " + MAX + " alternatives; use a *");
    }
  }
}
