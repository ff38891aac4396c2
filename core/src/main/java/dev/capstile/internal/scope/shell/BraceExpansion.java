package dev.capstile.internal.scope.shell;

import static dev.capstile.internal.scope.shell.Word.CLOSE;
import static dev.capstile.internal.scope.shell.Word.COMMA;
import static dev.capstile.internal.scope.shell.Word.OPEN;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Expands {@code a{b,c}} and {@code {1..3}}. Other braces that bash expands give unknown words. */
final class BraceExpansion {
  /** More than anyone lists; beyond it the words count as unknown. */
  private static final int MAX_WORDS = 256;

  private static final Pattern GROUP =
      Pattern.compile(OPEN + "([^" + OPEN + CLOSE + "]*+)" + CLOSE);
  private static final Pattern NUMBERS = Pattern.compile("(0|[1-9]\\d?)\\.\\.(0|[1-9]\\d?)");
  private static final List<Word> UNKNOWN = List.of(Word.UNKNOWN);

  private BraceExpansion() {}

  static List<Word> of(String marked) {
    int open = marked.indexOf(OPEN);
    int close = marked.lastIndexOf(CLOSE);
    String inside = open < 0 || close < open ? "" : marked.substring(open, close);
    if (inside.indexOf(COMMA) < 0 && !inside.contains("..")) {
      return List.of(unexpanded(marked));
    }
    List<String> words = List.of("");
    Matcher group = GROUP.matcher(marked);
    int end = 0;
    while (group.find()) {
      List<String> choices = choices(group.group(1));
      if (choices.isEmpty() || words.size() * (long) choices.size() > MAX_WORDS) {
        return UNKNOWN;
      }
      words = joined(words, marked.substring(end, group.start()), choices);
      end = group.end();
    }
    words = joined(words, marked.substring(end), List.of(""));
    return words.stream().allMatch(BraceExpansion::isFinished)
        ? words.stream().map(BraceExpansion::unexpanded).toList()
        : UNKNOWN;
  }

  /** The word with its braces as plain text, as in the value of an assignment. */
  static Word unexpanded(String marked) {
    String text = marked.replace(OPEN, '{').replace(COMMA, ',').replace(CLOSE, '}');
    int closed = text.lastIndexOf(']') + 1;
    return new Word(text.substring(0, closed) + text.substring(closed).replace(Word.BRACKET, '['));
  }

  private static List<String> choices(String group) {
    Matcher numbers = NUMBERS.matcher(group);
    if (numbers.matches()) {
      return IntStream.rangeClosed(
              Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2)))
          .mapToObj(Integer::toString)
          .toList();
    }
    return group.indexOf(COMMA) < 0 ? List.of() : List.of(group.split("" + COMMA, -1));
  }

  private static List<String> joined(List<String> starts, String between, List<String> ends) {
    List<String> all = new ArrayList<>();
    LineTooLarge.check(
        starts.size() * ends.size() * (starts.getFirst().length() + between.length()),
        ShellLine.MAX_LENGTH,
        "characters once its braces are expanded");
    starts.forEach(start -> ends.forEach(end -> all.add(start + between + end)));
    return all;
  }

  /** Bash drops an empty word, and goes on to expand a tilde or nested braces. */
  private static boolean isFinished(String word) {
    return !word.isEmpty()
        && !word.startsWith("~")
        && word.indexOf(OPEN) < 0
        && word.indexOf(CLOSE) < 0;
  }
}
