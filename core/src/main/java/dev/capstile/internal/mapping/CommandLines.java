package dev.capstile.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a shell line, if it is one plain command: words, perhaps quoted, and nothing that a shell
 * would expand, redirect or chain. Of any other line nobody can say what it runs.
 */
final class CommandLines {
  /** As for a file's path; a longer line is a script. */
  private static final int MAX_LENGTH = 4096;

  /**
   * Unquoted, these mean themselves to sh, bash and zsh, except a leading ~ or =, and a ~ after =
   * or :.
   */
  private static final String BARE =
      "[\\p{L}\\p{N}_@%+:,./-](?:[\\p{L}\\p{N}_@%+:,./=-]|(?<![=:])~)*+";

  private static final Pattern PART =
      Pattern.compile(BARE + "|'([^'\\p{Cc}]*+)'|\"([^\"$`\\\\!\\p{Cc}]*+)\"");

  /** To a shell any other white space, even a carriage return, is part of a word. */
  private static final Pattern MARGIN =
      Pattern.compile("\\A[ \\t\\n]++|(?<![ \\t\\n])[ \\t\\n]++\\z");

  private static final Pattern SYSTEM_FOLDER = Pattern.compile("^(/usr(/local)?)?/bin/(?=[^/]+$)");
  private static final Pattern SHELL = Pattern.compile("(ba|da|k|z)?sh");

  /** These run the rest of the line, so a rule on them says nothing about what is run. */
  private static final Pattern RUNS_ANOTHER =
      Pattern.compile(
          "builtin|busybox|chroot|command|coproc|doas|env|eval|exec|fish|flock|ionice|nice"
              + "|nocorrect|noglob|nohup|repeat|setsid|stdbuf|su|sudo|time|timeout|trap|watch|xargs");

  private CommandLines() {}

  /** The program and its arguments, one segment each; null unless the line is one plain command. */
  static @Nullable Resource read(String line) {
    List<String> words =
        line.length() > MAX_LENGTH ? null : words(MARGIN.matcher(line).replaceAll(""));
    if (words == null || words.contains("")) {
      return null;
    }
    String program = SYSTEM_FOLDER.matcher(words.getFirst()).replaceFirst("");
    List<String> arguments = words.subList(1, words.size());
    if (SHELL.matcher(program).matches()) {
      boolean runsALine = arguments.size() == 2 && arguments.getFirst().matches("-l?c");
      return runsALine ? read(arguments.getLast()) : null;
    }
    List<String> segments = program(program);
    if (segments == null) {
      return null;
    }
    segments.addAll(arguments);
    return new Resource(Resource.COMMAND, segments);
  }

  private static @Nullable List<String> words(String line) {
    List<String> words = new ArrayList<>();
    var word = new StringBuilder();
    Matcher part = PART.matcher(line);
    int at = 0;
    while (at < line.length()) {
      if (!part.region(at, line.length()).lookingAt()) {
        return null;
      }
      word.append(
          requireNonNullElse(part.group(1), requireNonNullElse(part.group(2), part.group())));
      at = part.end();
      if (at == line.length() || line.charAt(at) == ' ') {
        words.add(word.toString());
        word.setLength(0);
      }
      while (at < line.length() && line.charAt(at) == ' ') {
        at++;
      }
    }
    return words.isEmpty() ? null : words;
  }

  /** A relative path starts with a dot, so that {@code ls/x} is never taken for {@code ls}. */
  private static @Nullable List<String> program(String program) {
    List<String> names = new ArrayList<>(List.of(program.split("/", -1)));
    if (names.size() > 1 && !names.getFirst().equals(".")) {
      names.addFirst(".");
    }
    boolean plain =
        !program.contains("=")
            && !program.equals(".")
            && !names.contains("")
            && !names.contains("..")
            && !RUNS_ANOTHER.matcher(program).matches();
    return plain ? names : null;
  }
}
