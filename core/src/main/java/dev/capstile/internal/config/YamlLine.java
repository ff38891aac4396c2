package dev.capstile.internal.config;

import static java.util.stream.Collectors.joining;

/** Spells a value as one line of YAML, with its variables as they were written and no alias. */
public final class YamlLine {
  private YamlLine() {}

  /** The value alone. */
  public static String of(YamlNode node) {
    return switch (node.value()) {
      case YamlValue.Scalar scalar when scalar.plain() && scalar.text().isEmpty() -> "null";
      case YamlValue.Scalar scalar ->
          scalar.plain() && scalar.text().matches("~|-?\\w[\\w.+-]*")
              ? scalar.text()
              : YamlScalars.quoted(scalar.text());
      case YamlValue.Items(var items) ->
          items.stream().map(YamlLine::of).collect(joining(", ", "[", "]"));
      case YamlValue.Entries(var entries) ->
          entries.entrySet().stream()
              .map(entry -> under(entry.getKey(), entry.getValue()))
              .collect(joining(", ", "{", "}"));
    };
  }

  /** The value after a key. */
  public static String under(String key, YamlNode node) {
    return YamlScalars.key(key) + ": " + of(node);
  }
}
