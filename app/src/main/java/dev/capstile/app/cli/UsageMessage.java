package dev.capstile.app.cli;

import dev.capstile.internal.text.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, and which command or option was probably meant. */
final class UsageMessage {
  private UsageMessage() {}

  static String of(ParameterException e) {
    CommandSpec spec = e.getCommandLine().getCommandSpec();
    String help = "see '" + spec.qualifiedName() + " --help'";
    List<String> unmatched =
        e instanceof UnmatchedArgumentException unknown
            ? unknown.getUnmatched()
            : e.getCommandLine().getUnmatchedArguments();
    if (unmatched.isEmpty()) {
      return e.getMessage() + " (" + help + ")";
    }
    boolean isCommand = !spec.subcommands().isEmpty() && !unmatched.getFirst().startsWith("-");
    Optional<String> word = isCommand ? Optional.of(unmatched.getFirst()) : firstOption(unmatched);
    Optional<String> meant =
        word.flatMap(
            typed -> nearest(typed, isCommand ? spec.subcommands().keySet() : longOptions(spec)));
    // Picocli reports a missing option even when the cause is that it was mistyped.
    if (!(e instanceof UnmatchedArgumentException) && meant.isEmpty()) {
      return e.getMessage() + " (" + help + ")";
    }
    String problem =
        word.map(typed -> "unknown %s '%s'".formatted(isCommand ? "command" : "option", typed))
            .orElse("unexpected argument '" + unmatched.getFirst() + "'");
    return problem
        + " ("
        + meant.map(name -> "did you mean '" + name + "'? Or ").orElse("")
        + help
        + ")";
  }

  /** Without what follows an equals sign, which may be a secret. */
  private static Optional<String> firstOption(List<String> words) {
    return words.stream()
        .filter(word -> word.matches("--?\\p{L}.*"))
        .map(word -> word.replaceFirst("=.*", ""))
        .findFirst();
  }

  private static List<String> longOptions(CommandSpec spec) {
    return spec.options().stream()
        .filter(option -> !option.hidden())
        .map(option -> option.longestName())
        .toList();
  }

  private static Optional<String> nearest(String word, Collection<String> known) {
    return Spelling.nearest(word, known)
        .filter(
            name -> Spelling.isNear(word, name) || name.startsWith(word) || word.startsWith(name));
  }
}
