package dev.capstile.internal.config;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.json.Json;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spells text for a YAML file. */
public final class YamlScalars {
  /** JSON leaves these as they are, and YAML refuses them or takes them for a line's end. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x7F-\\x9F\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

  private YamlScalars() {}

  /** A map's key, quoted if need be. */
  public static String key(String key) {
    return key.matches("\\w[\\w-]*") ? key : quoted(key);
  }

  /** The text, changed so that no part of it is taken for a variable or refused as one. */
  public static String literal(String text) {
    return Stream.of(text.split("\\$\\{", -1))
        .map(ForeignVariables::escape)
        .collect(joining("$${"));
  }

  /** A JSON value on one line, in which nothing is taken for a variable. */
  public static String data(Object value) {
    return printable(Json.write(value)).replace("${", "$${");
  }

  /** In double quotes, on one line. */
  public static String quoted(String text) {
    return printable(Json.write(text));
  }

  private static String printable(String json) {
    return UNPRINTABLE
        .matcher(json)
        .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }
}
