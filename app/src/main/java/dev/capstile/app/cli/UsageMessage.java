package dev.capstile.app.cli;

import dev.capstile.internal.text.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, and which command or option was probably meant. */
final class UsageMessage {
  private UsageMessage() {}

  static String of(ParameterException e) {
    CommandLine command = e.getCommandLine();
    CommandSpec spec = command.getCommandSpec();
    String help = "see '" + spec.qualifiedName() + " --help'";
    // Picocli reports a missing option first, even when the cause is that it was mistyped.
    List<String> unmatched =
        e instanceof UnmatchedArgumentException unknown
            ? unknown.getUnmatched()
            : command.getUnmatchedArguments();
    if (unmatched.isEmpty()) {
      return e.getMessage() + " (" + help + ")";
    }
    Optional<String> option =
        unmatched.stream().filter(word -> word.matches("--?\\p{L}.*")).findFirst();
    String word = unmatched.getFirst();
    if (!spec.subcommands().isEmpty() && !word.startsWith("-")) {
      return unknown("command", word, spec.subcommands().keySet(), help);
    }
    if (option.isPresent()) {
      // The value after an equals sign may be a secret.
      return unknown("option", option.get().replaceFirst("=.*", ""), longOptions(spec), help);
    }
    return "unexpected argument '" + word + "' (" + help + ")";
  }

  private static List<String> longOptions(CommandSpec spec) {
    return spec.options().stream()
        .filter(option -> !option.hidden())
        .map(option -> option.longestName())
        .toList();
  }

  private static String unknown(String kind, String word, Collection<String> known, String help) {
    String advice =
        Spelling.nearest(word, known)
            .filter(
                name ->
                    Spelling.isNear(word, name) || name.startsWith(word) || word.startsWith(name))
            .map(name -> "did you mean '" + name + "'? Or " + help)
            .orElse(help);
    return "unknown " + kind + " '" + word + "' (" + advice + ")";
  }
}
