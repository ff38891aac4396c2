package dev.capstile.gateway.door.acp;

import dev.capstile.internal.text.ShellWords;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A program and its arguments as the line that a shell would get. */
final class TerminalLine {
  /** Some editors join the words and some quote them. Only these mean the same either way. */
  private static final Pattern HARMLESS = Pattern.compile("[\\p{L}\\p{N}_@%+:,./=~-]+");

  private static final Pattern SHELL_WITH_LINE = Pattern.compile("[\\w/]*sh -l?c");

  private TerminalLine() {}

  /**
   * The line of a {@code command}, a string or a list, with its {@code args}; empty if malformed.
   */
  static Optional<String> of(JsonNode request) {
    JsonNode command = request.path("command");
    List<JsonNode> parts =
        Stream.concat(
                command.isArray() ? command.valueStream() : Stream.of(command),
                request.path("args").valueStream())
            .toList();
    boolean argsAreAList = request.path("args").isArray() || !request.hasNonNull("args");
    if (parts.isEmpty() || !argsAreAList || !parts.stream().allMatch(JsonNode::isString)) {
      return Optional.empty();
    }
    List<String> words = parts.stream().map(JsonNode::stringValue).toList();
    if (words.size() == 3 && SHELL_WITH_LINE.matcher(words.get(0) + " " + words.get(1)).matches()) {
      return Optional.of(words.get(0) + " " + words.get(1) + " " + ShellWords.of(words.get(2)));
    }
    String joined = String.join(" ", words);
    if (words.stream().skip(1).allMatch(HARMLESS.asMatchPredicate())) {
      return Optional.of(joined);
    }
    // Both readings must pass. The quoted one comes first, where the other cannot swallow it.
    String quoted = words.stream().skip(1).map(ShellWords::of).collect(Collectors.joining(" "));
    return Optional.of(words.getFirst() + " " + quoted + "\n" + joined);
  }

  /** The line with variables that are not known, so that it could run anything. */
  static String withUnknownVariables(String line) {
    return "env $VARIABLES " + line;
  }
}
