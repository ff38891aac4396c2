package dev.capstile.internal.config;

import dev.capstile.internal.source.Origin;
import java.util.Optional;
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
    return named(text).flatMap(found -> Stream.ofNullable(env.apply(found.group(1))));
  }

  /** Refuses a variable that is empty and has no default. */
  static void requireFilled(String text, Function<String, @Nullable String> env, Origin origin) {
    Optional<String> name = firstEmpty(text, env);
    if (name.isPresent()) {
      throw origin.error(
          "the environment variable "
              + name.get()
              + " is empty, which would change what this rule covers");
    }
  }

  /** The first variable that is empty and has no default. */
  static Optional<String> firstEmpty(String text, Function<String, @Nullable String> env) {
    return named(text)
        .filter(found -> found.group(2) == null)
        .map(found -> found.group(1))
        .filter(name -> "".equals(env.apply(name)))
        .findFirst();
  }

  /** Whether the text has variables, and neither the environment nor a default fills any. */
  static boolean allEmpty(String text, Function<String, @Nullable String> env) {
    return named(text).findAny().isPresent()
        && named(text).allMatch(found -> "".equals(found.group(2)))
        && valuesIn(text, env).allMatch(String::isEmpty);
  }

  private static Stream<MatchResult> named(String text) {
    return REFERENCE.matcher(text).results().filter(found -> found.group(1) != null);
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
