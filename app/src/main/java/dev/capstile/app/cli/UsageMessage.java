package dev.capstile.app.cli;

import dev.capstile.internal.text.NameList;
import dev.capstile.internal.text.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, and which command or option was probably meant. */
final class UsageMessage {
  private final ParameterException fault;
  private final CommandSpec spec;

  private UsageMessage(ParameterException fault) {
    this.fault = fault;
    spec = fault.getCommandLine().getCommandSpec();
  }

  static String of(ParameterException fault) {
    return new UsageMessage(fault).text();
  }

  private String text() {
    List<String> unmatched =
        fault instanceof UnmatchedArgumentException unknown
            ? unknown.getUnmatched()
            : fault.getCommandLine().getUnmatchedArguments();
    if (unmatched.isEmpty()) {
      boolean lacksCommand = "Missing required subcommand".equals(fault.getMessage());
      return withHelp(lacksCommand ? "name a command" + choices() : fault.getMessage());
    }
    String first = unmatched.getFirst();
    if (!spec.subcommands().isEmpty() && !first.startsWith("-")) {
      Optional<String> meant = nearestCommand(first);
      return say("unknown command '" + first + "'" + (meant.isEmpty() ? choices() : ""), meant);
    }
    return firstOption(unmatched).map(this::ofOption).orElseGet(() -> ofArgument(first));
  }

  private String ofOption(String typed) {
    if (spec.parent() == null
        && spec.subcommands().values().stream()
            .anyMatch(command -> longOptions(command.getCommandSpec()).contains(typed))) {
      return withHelp("option '" + typed + "' goes after the command");
    }
    return say("unknown option '" + typed + "'", nearest(typed, longOptions(spec)));
  }

  /** A file's name has probably lost its option. */
  private String ofArgument(String typed) {
    Optional<String> option =
        spec.findOption("--from") != null && typed.contains(".")
            ? Optional.of("--from")
            : Optional.of("-c").filter(_ -> typed.matches("(?i).*\\.ya?ml"));
    return say("unexpected argument '" + typed + "'", option.map(name -> name + " " + typed));
  }

  private String say(String problem, Optional<String> meant) {
    if (meant.isPresent()) {
      return "%s (did you mean '%s'? Or %s)".formatted(problem, meant.get(), help());
    }
    // Picocli reports a missing option even when the cause is that it was mistyped. With nothing
    // near, its message is the better one.
    return withHelp(fault instanceof UnmatchedArgumentException ? problem : fault.getMessage());
  }

  private String withHelp(@Nullable String problem) {
    return problem + " (" + help() + ")";
  }

  private String help() {
    return "see '" + spec.qualifiedName() + " --help'";
  }

  /** The commands under this one, except for the program's own, which are too many for a line. */
  private String choices() {
    return spec.parent() == null ? "" : "; there are " + NameList.of(spec.subcommands().keySet());
  }

  /** Also finds an option typed as a command, and a command typed without the one above it. */
  private Optional<String> nearestCommand(String typed) {
    if (longOptions(spec).contains("--" + typed)) {
      return Optional.of("--" + typed);
    }
    List<String> below =
        spec.subcommands().values().stream()
            .filter(command -> command.getSubcommands().containsKey(typed))
            .map(command -> command.getCommandName() + " " + typed)
            .toList();
    return below.size() == 1
        ? Optional.of(below.getFirst())
        : nearest(typed, spec.subcommands().keySet());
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
    if (word.isBlank()) {
      return Optional.empty();
    }
    return Spelling.nearest(word, known)
        .filter(
            name -> Spelling.isNear(word, name) || name.startsWith(word) || word.startsWith(name));
  }
}
