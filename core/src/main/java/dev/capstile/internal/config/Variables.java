package dev.capstile.internal.config;

import dev.capstile.internal.source.Origin;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands the environment variables in a value. */
final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{(?:(?:([A-Za-z_]\\w*)(?::-([^{}]*))?|'([^']*)')})?");

  private Variables() {}

  /** Expands once: a variable's value is never searched for further references. */
  static String expand(String text, Function<String, @Nullable String> env, Origin origin) {
    return REFERENCE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(replacement(found, env, origin)));
  }

  /** The text with a {@code *} in place of each variable, and of what is marked as literal. */
  static String blankOut(String text) {
    return REFERENCE.matcher(text).replaceAll("*");
  }

  /** What the environment holds for the variables in a text. */
  static Stream<String> valuesIn(String text, Function<String, @Nullable String> env) {
    return REFERENCE
        .matcher(text)
        .results()
        .filter(found -> found.group(1) != null)
        .flatMap(found -> Stream.ofNullable(env.apply(found.group(1))));
  }

  /** Refuses a variable that is empty and has no default. */
  static void requireFilled(String text, Function<String, @Nullable String> env, Origin origin) {
    for (MatchResult found : REFERENCE.matcher(text).results().toList()) {
      String name = found.group(1);
      if (name != null && found.group(2) == null && "".equals(env.apply(name))) {
        throw origin.error(
            "the environment variable "
                + name
                + " is empty, which would change what this rule covers");
      }
    }
  }

  private static String replacement(
      MatchResult found, Function<String, @Nullable String> env, Origin origin) {
    if (found.group().startsWith("$$")) {
      return "${";
    }
    String literal = found.group(3);
    return literal != null ? literal : valueOf(found.group(1), found.group(2), env, origin);
  }

  private static String valueOf(
      @Nullable String name,
      @Nullable String fallback,
      Function<String, @Nullable String> env,
      Origin origin) {
    if (name == null) {
      throw origin.error(
          "a variable is written ${NAME} or ${NAME:-default}; for a literal ${ write $${");
    }
    String value = env.apply(name);
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      throw origin.error(
          "the environment variable %s is not set; set it, or write ${%s:-default}"
              .formatted(name, name));
    }
    return value;
  }
}
