package dev.capstile.internal.config;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What YAML says at one place, before anybody has asked for a type. */
sealed interface YamlValue {

  /**
   * Text, with its variables not yet expanded.
   *
   * @param plain whether it is unquoted, and so may stand for null, a boolean or a number
   */
  record Scalar(String text, boolean plain) implements YamlValue {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    // No leading zero, so that a postcode or a file mode stays text.
    private static final Pattern NUMBER =
        Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d{1,4})?");

    boolean isNull() {
      return plain && NULLS.contains(text);
    }

    boolean isBoolean() {
      return plain && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    }

    boolean isNumber() {
      return plain && NUMBER.matcher(text).matches();
    }

    @Override
    public String toString() {
      return "Scalar"; // The text may be a secret.
    }
  }

  record Items(List<YamlNode> items) implements YamlValue {}

  record Entries(Map<String, YamlNode> entries) implements YamlValue {}
}
