package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.text.WordSets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises Capstile's own commands, with which an agent could approve or grant for itself. */
final class OperatorCommands {
  private static final Pattern PROGRAM =
      Pattern.compile("(?is)(?:.*/)?capstile(?:[\\w.-]*\\.jar)?");

  /** These change nothing and show no call. A command that is added later is refused. */
  private static final Set<String> HARMLESS =
      Set.of(
          "explain",
          "check",
          "tools",
          "roles",
          "schema",
          "preflight",
          "completion",
          "help",
          "--help",
          "-h",
          "--version",
          "-V");

  /**
   * As an argument, "capstile" may be a folder. There it counts as the program only if one of these
   * words follows it.
   */
  private static final Set<String> FOR_OPERATORS =
      WordSets.of(
          "approve reject approvals grant revoke resolve token operator pin ledger audit call hook"
              + " connect disconnect suspend resume suspensions reset erase init login logout serve mcp acp");

  private OperatorCommands() {}

  /** The operator's command that these words run, be it through a program like {@code java}. */
  static Optional<LinePart> in(List<String> words, boolean startsWithProgram) {
    for (int i = 0; i + 1 < words.size(); i++) {
      if (!PROGRAM.matcher(words.get(i)).matches()) {
        continue;
      }
      boolean namesConfiguration =
          i + 3 < words.size()
              && words.get(i + 1).matches("-c|--config")
              && !Resource.isUnknown(words.get(i + 2));
      String next = words.get(namesConfiguration ? i + 3 : i + 1);
      boolean isProgram = (i == 0 && startsWithProgram) || words.get(i).endsWith(".jar");
      if (isProgram ? !HARMLESS.contains(next) : FOR_OPERATORS.contains(next)) {
        return Optional.of(
            new LinePart.RunsOperatorCommand(
                new Resource(Resource.COMMAND, List.of("capstile", next))));
      }
    }
    return Optional.empty();
  }
}
