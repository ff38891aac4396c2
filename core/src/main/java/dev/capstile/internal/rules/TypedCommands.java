package dev.capstile.internal.rules;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a {@code command:} scope that is written as people type commands: {@code git push}. */
final class TypedCommands {
  /** In {@code git/commit/-m/two words} the slashes part the words, so that is not typed. */
  private static final Pattern TYPED =
      Pattern.compile("(?:(?:\\.{0,2}|~)/\\S*+|[^/\\s]++)\\s.*|/.+");

  private static final Pattern WORD = Pattern.compile("(?:\\\\.|\"[^\"]*+\"|'[^']*+'|\\S)++");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
  private static final Pattern OPERATOR = Pattern.compile("\\|\\|?|&&?|\\d?>>?.*|<|.*(?<!\\\\);");
  private static final Pattern SYSTEM_FOLDER = Pattern.compile("^(/usr(/local)?)?/bin/(?=[^/]+$)");
  private static final Pattern SCRIPT = Pattern.compile("\\w\\S*\\.[a-z]{2,4}(\\s.*)?");

  private static final Pattern ANYTHING_AT_END = Pattern.compile("(?<=\\S)(?::\\*|\\s++\\*)$");
  private static final Pattern ANYTHING_WITHIN = Pattern.compile("(?<=[\\w ])\\.\\*");

  /** What a usage line has for any words: {@code <remote>}, {@code [args]}, {@code ...}. */
  private static final Pattern USAGE =
      Pattern.compile(
          "\\s++(?:(?:<[\\w -]++>|\\[[A-Za-z]{3,}+\\.*+])\\.*+|\\.{3}|…|\"?\\$[@*]\"?)(?!\\S)");

  /** Other agents match a pattern against the whole line, so this word may stand anywhere. */
  private static final Pattern ANYWHERE = Pattern.compile("^\\*(?=-|[^\\s*/]++\\*$)");

  private TypedCommands() {}

  static boolean isTyped(String command) {
    return TYPED.matcher(command).matches();
  }

  /** The words with a slash between each two, as a command's resource has them. */
  static String asPath(String line) {
    List<String> words = new ArrayList<>();
    for (String word : words(line)) {
      String text = QUOTED.matcher(word).replaceAll("$1$2");
      words.add(words.isEmpty() ? program(text) : text.replace('/', LiteralCharacters.SLASH));
    }
    return String.join("/", words);
  }

  /** The commands that a deny or an ask may mean. */
  static List<String> restricting(String command) {
    List<String> paths = new ArrayList<>();
    // Other agents end a command in :* or *, and a regular expression has .*, for "anything".
    String bare = ANYTHING_AT_END.matcher(USAGE.matcher(command).replaceAll("")).replaceFirst("");
    String spaced = ANYTHING_WITHIN.matcher(bare).replaceAll(" ").strip();
    String anywhere = ANYWHERE.matcher(command).replaceFirst("* *");
    for (String line : new LinkedHashSet<>(List.of(command, bare, spaced, anywhere))) {
      if (isTyped(line)) {
        requireOneCommand(line);
        paths.add(asPath(line.replaceFirst("^/\\S*/", "")));
      } else {
        paths.add(line);
        paths.add(line.replaceAll("\\s++", "/"));
      }
      if (SCRIPT.matcher(line).matches()) {
        paths.add(asPath("./" + line));
      }
    }
    return paths;
  }

  private static void requireOneCommand(String line) {
    if (words(line).stream().anyMatch(word -> OPERATOR.matcher(word).matches())) {
      throw new IllegalArgumentException(
          "a rule names one command, with no pipe, list or redirection; write one for each, as in"
              + " command:"
              + words(line).getFirst());
    }
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(MatchResult::group).toList();
  }

  private static String program(String word) {
    String program = SYSTEM_FOLDER.matcher(word).replaceFirst("");
    // A path that leaves the folder is one segment of a command.
    return program.startsWith("/") || program.startsWith("~/") || program.startsWith("../")
        ? program.replace('/', LiteralCharacters.SLASH)
        : program;
  }
}
