package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.LinePart.Runs;
import dev.capstile.internal.scope.shell.Statement.Assignment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The variables that a line sets and calculates with. Bash takes the value of a variable in
 * arithmetic for more arithmetic, and runs the command in a value like {@code a[$(cmd)]}.
 */
final class LineVariables {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern EXPANSION =
      Pattern.compile("\\$(?:[A-Za-z_#?]|\\{#?[A-Za-z_]\\w*+})");
  private static final Pattern OPERATORS = Pattern.compile("[\\w\\s+*/%<>=!&|^~?:,;()-]*+");

  /** Bash fills these with text that the line can choose. */
  private static final Pattern SET_BY_BASH =
      Pattern.compile("_|REPLY|OPTARG|MAPFILE|(?:OLD)?PWD|DIRSTACK|BASH_\\w++");

  /** Setting one of these changes what later commands run, even as the variable of a loop. */
  private static final Pattern POWERFUL =
      Pattern.compile(
          "\\w*PATH|path|IFS|HOME|PWD|ENV|SHELL\\w*|PS4|PAGER|EDITOR|(?:BASH|LD|DYLD|GIT|NODE|JAVA|XDG)_?\\w*"
              + "|(?i:\\w+_proxy)");

  private final Set<String> holdingText = new HashSet<>();
  private final Set<String> calculated = new HashSet<>();
  private boolean unclearArithmetic;

  static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  /** Whether it holds only numbers, operators and variables. */
  static boolean isPlainArithmetic(String expression) {
    return OPERATORS.matcher(EXPANSION.matcher(expression).replaceAll("0")).matches();
  }

  LinePart set(Assignment assignment) {
    String name = assignment.name();
    if (!assignment.values().stream().allMatch(value -> value.marked().matches("-?\\d*+"))) {
      holdingText.add(name);
    }
    boolean needsRule = assignment.explicit() || POWERFUL.matcher(name).matches();
    return new Runs(
        new Resource(Resource.ENV, List.of(name)), needsRule ? Certainty.DONE : Certainty.POSSIBLE);
  }

  /** Whether the line has set a variable by which {@code cd} finds its folder. */
  boolean changesCd() {
    return holdingText.contains("CDPATH")
        || holdingText.contains("HOME")
        || holdingText.contains("PWD");
  }

  void calculate(String expression) {
    unclearArithmetic |= !isPlainArithmetic(expression);
    NAME.matcher(expression).results().forEach(name -> calculated.add(name.group()));
  }

  /** Whether some arithmetic of the line could run a command, or change which one runs. */
  boolean mayRunCommands() {
    return unclearArithmetic
        || !Collections.disjoint(holdingText, calculated)
        || calculated.stream()
            .anyMatch(
                name -> SET_BY_BASH.matcher(name).matches() || POWERFUL.matcher(name).matches());
  }

  /** What {@code export}, {@code unset}, {@code read} and their like set, given these arguments. */
  static List<Statement> setBy(String builtin, List<Word> arguments) {
    List<Statement> set = new ArrayList<>();
    boolean reads = builtin.equals("read");
    for (int i = 0; i < arguments.size(); i++) {
      String text = arguments.get(i).marked();
      if (reads && text.matches("-[rse]*+[dinNptu]")) {
        i++;
      } else if (!text.matches(reads ? "-[rse]*+(?:a|[nNtu]\\d++|d.)?" : "-[xrgvfp]++|--")) {
        set.add(assignment(text, !reads));
      }
    }
    return set;
  }

  /** What {@code printf -v NAME}, {@code wait -p NAME} and {@code getopts SPEC NAME} set. */
  static List<Statement> setByOption(String builtin, List<Word> arguments) {
    if (arguments.size() < 2) {
      return arguments.stream().anyMatch(word -> word.has(Word.WORDS)) && builtin.equals("printf")
          ? List.of(new Statement.Opaque())
          : List.of();
    }
    String first = arguments.getFirst().marked();
    if (builtin.equals("getopts") || first.matches("-n?[vp]")) {
      return List.of(assignment(arguments.get(1).marked(), false));
    }
    boolean mayBeOption =
        builtin.equals("printf")
            ? first.startsWith("-v") || (!first.isEmpty() && Word.isMark(first.charAt(0)))
            : arguments.stream().anyMatch(word -> word.isOption() && word.has('p'));
    return mayBeOption ? List.of(new Statement.Opaque()) : List.of();
  }

  /** {@code NAME} or {@code NAME=value}. A subscript or an array in its place can run commands. */
  static Statement assignment(String word, boolean explicit) {
    String[] parts = word.split("\\+?=", 2);
    Word value = parts.length > 1 ? new Word(parts[1]) : Word.UNKNOWN;
    return isName(parts[0]) && !value.marked().startsWith("(")
        ? new Assignment(parts[0], List.of(value), explicit)
        : new Statement.Opaque();
  }
}
