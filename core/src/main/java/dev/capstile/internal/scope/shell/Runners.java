package dev.capstile.internal.scope.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Package managers that start a program, as in {@code uv run twine upload}. That program needs no
 * allow of its own, but a deny or an ask of it holds.
 */
final class Runners {
  /** The subcommands that start a program. With none, the runner itself does. */
  private static final Map<String, List<String>> KNOWN =
      Map.of(
          "npx", List.of(),
          "bunx", List.of(),
          "uvx", List.of(),
          "npm", List.of("exec", "x"),
          "pnpm", List.of("exec", "dlx"),
          "yarn", List.of("exec", "dlx"),
          "uv", List.of("run"),
          "poetry", List.of("run"),
          "pipenv", List.of("run"),
          "bundle", List.of("exec"));

  private Runners() {}

  /** Each command that it may start. A word after an option may be its value, or the program. */
  static List<List<Word>> commands(String program, List<Word> arguments) {
    List<String> subcommands = KNOWN.get(program);
    if (subcommands == null
        || arguments.isEmpty()
        || !(subcommands.isEmpty() || subcommands.contains(arguments.getFirst().marked()))) {
      return List.of();
    }
    List<List<Word>> commands = new ArrayList<>();
    boolean mayBeValue = false;
    for (int at = subcommands.isEmpty() ? 0 : 1; at < arguments.size(); at++) {
      Word word = arguments.get(at);
      if (!word.isOption() && word.isKnown() && !word.marked().isEmpty()) {
        commands.add(arguments.subList(at, arguments.size()));
      }
      // The bound keeps a line of many options cheap.
      if ((!word.isOption() && !mayBeValue) || commands.size() == 16) {
        break;
      }
      mayBeValue = word.isOption() && !word.marked().equals("--") && !word.has('=');
    }
    return commands;
  }
}
