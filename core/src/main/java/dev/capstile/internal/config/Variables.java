package dev.capstile.internal.config;

import dev.capstile.internal.source.Origin;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The environment variables in the text of one YAML value. */
public final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{(?:(?:([A-Za-z_]\\w*)(?::-([^{}]*))?|'([^']*)')})?");

  private final String text;
  private final Function<String, @Nullable String> env;
  private final Origin origin;

  Variables(String text, Function<String, @Nullable String> env, Origin origin) {
    this.text = text;
    this.env = env;
    this.origin = origin;
  }

  /** The text with a {@code *} in place of each variable, and of what is marked as literal. */
  public String blankedOut() {
    return REFERENCE.matcher(text).replaceAll("*");
  }

  /** What the environment holds for them, which may be secret. */
  public Stream<String> values() {
    return named().flatMap(found -> Stream.ofNullable(env.apply(found.group(1))));
  }

  /** The first variable that is empty and has no default. */
  public Optional<String> firstEmpty() {
    return named()
        .filter(found -> found.group(2) == null)
        .map(found -> found.group(1))
        .filter(name -> "".equals(env.apply(name)))
        .findFirst();
  }

  /** Whether the text has variables, and neither the environment nor a default fills any. */
  public boolean areAllEmpty() {
    return named().findAny().isPresent()
        && named().allMatch(found -> "".equals(found.group(2)))
        && values().allMatch(String::isEmpty);
  }

  /** What any variable would give in this file; empty if it is unset or empty. */
  public Optional<String> lookUp(String name) {
    return Optional.ofNullable(env.apply(name)).filter(value -> !value.isEmpty());
  }

  /** Expands once: a variable's value is never searched for further references. */
  String expanded() {
    return REFERENCE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(replacement(found)));
  }

  /** Refuses a variable that is empty and has no default. */
  void requireFilled() {
    Optional<String> name = firstEmpty();
    if (name.isPresent()) {
      throw origin.error(
          "the environment variable "
              + name.get()
              + " is empty, which would change what this rule covers");
    }
  }

  private Stream<MatchResult> named() {
    return REFERENCE.matcher(text).results().filter(found -> found.group(1) != null);
  }

  private String replacement(MatchResult found) {
    if (found.group().startsWith("$$")) {
      return "${";
    }
    String literal = found.group(3);
    return literal != null ? literal : valueOf(found.group(1), found.group(2));
  }

  private String valueOf(@Nullable String name, @Nullable String fallback) {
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
