package dev.capstile.app.client;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Replaces one table of a TOML text. It goes by lines, so the caller must check the result. */
final class TomlText {
  private static final TomlMapper MAPPER = new TomlMapper();

  private TomlText() {}

  /** The text without the table and those below it, and with {@code table} unless it is missing. */
  static String with(String text, List<String> keys, JsonNode table) {
    var kept = new StringBuilder();
    boolean inTable = false;
    for (String line : text.lines().toList()) {
      if (line.stripLeading().startsWith("[")) {
        inTable = startsTableUnder(line, keys).orElse(inTable);
      }
      if (!inTable || line.stripLeading().startsWith("#")) {
        kept.append(line).append('\n');
      }
    }
    if (table.isMissingNode()) {
      return kept.toString();
    }
    String header = keys.stream().map(TomlText::key).collect(joining(".", "[", "]\n"));
    return (kept.isEmpty() ? "" : kept.toString().stripTrailing() + "\n\n")
        + header
        + pairs(table).collect(joining("\n", "", "\n"));
  }

  /** Empty if the line is no table's header. */
  private static Optional<Boolean> startsTableUnder(String line, List<String> keys) {
    try {
      JsonNode node = MAPPER.readTree(line);
      for (String key : keys) {
        node = node.path(key);
      }
      return Optional.of(!node.isMissingNode());
    } catch (JacksonException partOfAValue) {
      return Optional.empty();
    }
  }

  private static Stream<String> pairs(JsonNode table) {
    return table.propertyStream().map(pair -> key(pair.getKey()) + " = " + value(pair.getValue()));
  }

  /** TOML writes strings, numbers and booleans as JSON does. */
  private static String value(JsonNode value) {
    if (value.isObject()) {
      return pairs(value).collect(joining(", ", "{ ", " }"));
    }
    return value.isArray()
        ? value.valueStream().map(TomlText::value).collect(joining(", ", "[", "]"))
        : value.toString();
  }

  private static String key(String key) {
    return key.matches("[\\w-]+") ? key : Json.write(key);
  }
}
