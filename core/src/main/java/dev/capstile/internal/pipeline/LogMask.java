package dev.capstile.internal.pipeline;

import dev.capstile.internal.call.Door;
import dev.capstile.internal.json.FieldMask;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.text.Escapes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes secrets out of the message of a tool's exception, before it is logged. */
final class LogMask {
  private static final String NAMES =
      "passw(?:or)?d|secret|token|(?:api|access|private)[-_ ]?key|authorization|credential";

  private static final Pattern SECRET_NAME = Pattern.compile("(?i)" + NAMES + "|_key$");

  /** The first group of each is kept. */
  private static final List<Pattern> SECRETS =
      Stream.of(
              "(?i)((?:" + NAMES + ")s?[\"']?\\s*+(?:[=:]|is\\b)\\s*+).*",
              "(?i)(\\bbearer\\s++)\\S+",
              "(://)[^/\\s]+(?=@)",
              "()(?<!\\d)\\d(?:[ -]?\\d){12,18}(?!\\d)") // a card's number
          .map(Pattern::compile)
          .toList();

  /** A shorter value would be found inside unrelated words and numbers. */
  private static final int MIN_VALUE_LENGTH = 4;

  /** These two bound the time that masking takes. */
  private static final int MAX_VALUES = 1000;

  private static final int MAX_MESSAGE_LENGTH = 16 * 1024;

  private final List<String> values;
  private final List<String> redacted;
  private final boolean withholdsAll;

  LogMask(AuthorizedCall call) {
    Mapping mapping = call.tool().mapping();
    Stream<String> arguments =
        call.resolved().args().entrySet().stream()
            .filter(argument -> !mapping.recorded().contains(argument.getKey()))
            .flatMap(argument -> Json.leaves(argument.getValue()))
            .filter(value -> value instanceof String || value instanceof Number)
            .map(Object::toString);
    Stream<String> variables =
        System.getenv().entrySet().stream()
            .filter(variable -> SECRET_NAME.matcher(variable.getKey()).find())
            .map(Map.Entry::getValue);
    // The longest first, or a value inside another would leave the rest of that one.
    values =
        Stream.concat(arguments, variables)
            .filter(
                value -> value.length() >= MIN_VALUE_LENGTH && value.length() <= MAX_MESSAGE_LENGTH)
            .limit(MAX_VALUES)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    redacted = mapping.redacted();
    // Behind any other door, a message may quote a server's secret, which is not known here.
    withholdsAll = call.received().request().door() != Door.JAVA || values.size() == MAX_VALUES;
  }

  /** The message as one line, so that an agent's text cannot pass for an entry of the log. */
  String text(String message) {
    if (withholdsAll || message.length() > MAX_MESSAGE_LENGTH) {
      return FieldMask.MASK;
    }
    String text = redacted.isEmpty() ? message : new FieldMask(redacted).text(message);
    // Before the values, or an argument such as "password" would hide the label of a secret.
    for (Pattern secret : SECRETS) {
      text = secret.matcher(text).replaceAll("$1" + FieldMask.MASK);
    }
    List<String> found = values.stream().filter(text::contains).toList();
    if (!found.isEmpty()) {
      String any = found.stream().map(Pattern::quote).collect(Collectors.joining("|"));
      text = text.replaceAll(any, FieldMask.MASK);
    }
    return Escapes.line(text);
  }
}
