package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.url.UrlParser;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a run's parameters into its task's scopes, as text that is never a pattern. */
final class TaskParameters {
  /** For rules and for a run without a task, in which {@code {name}} is plain text. */
  static final TaskParameters NONE = new TaskParameters(null);

  /** Stands in for any values, so that a task can be checked when it is loaded. */
  static final TaskParameters SAMPLES = new TaskParameters(Map.of());

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\+?)([A-Za-z_][\\w-]*)}");
  private static final Pattern STRAY_BRACE = Pattern.compile("\\{(?!\\+?call\\.)");
  private static final Pattern TYPED = Pattern.compile("(?s)([A-Za-z][\\w.-]*:)(.+)");
  private static final String FILE = Resource.FILE + ":";
  private static final String URL = Resource.URL + ":";

  /** As for a file's path. A parameter goes into the audit, which keeps it for ever. */
  private static final int MAX_LENGTH = 4096;

  private final @Nullable Map<String, String> values;

  TaskParameters(@Nullable Map<String, String> values) {
    this.values = values;
  }

  static Stream<String> namesIn(String text) {
    return PLACEHOLDER.matcher(text).results().map(placeholder -> placeholder.group(2));
  }

  /** Whether {@code {name}} is a parameter. */
  boolean areOfATask() {
    return values != null;
  }

  /** The scope with each value in its place, as {@link LiteralCharacters} hides it. */
  String fill(String scope, Origin origin) {
    if (values == null) {
      return scope;
    }
    if (STRAY_BRACE.matcher(PLACEHOLDER.matcher(scope).replaceAll("")).find()) {
      throw origin.error("in a task, write a parameter as {name}, or as {+name} to span segments");
    }
    var filled = new StringBuilder();
    int end = 0;
    for (MatchResult placeholder : PLACEHOLDER.matcher(scope).results().toList()) {
      String before = filled.append(scope, end, placeholder.start()).toString();
      String name = placeholder.group(2);
      boolean spans = !placeholder.group(1).isEmpty();
      try {
        String value = values.isEmpty() ? sample(before) : requireNonNull(values.get(name));
        filled.append(LiteralCharacters.hide(placed(before, plain(value), spans)));
      } catch (IllegalArgumentException e) {
        throw origin.error("the parameter '" + name + "' is not valid: " + e.getMessage());
      }
      end = placeholder.end();
    }
    return filled.append(scope.substring(end)).toString();
  }

  private static String sample(String before) {
    if (before.isEmpty()) {
      return "x:x";
    }
    return before.equals(URL) ? "https://x" : before.matches(URL + ".*:") ? "1" : "x";
  }

  private static String plain(String value) {
    require(!value.isEmpty(), "it is empty");
    require(value.length() <= MAX_LENGTH, "it is longer than " + MAX_LENGTH + " characters");
    require(value.chars().noneMatch(Character::isISOControl), "it holds a control character");
    return value;
  }

  /** The value as it has to be spelt after {@code before}. */
  private static String placed(String before, String value, boolean spans) {
    if (before.isEmpty()) {
      Matcher resource = TYPED.matcher(value);
      require(resource.matches(), "it must be a resource of the form TYPE:PATH");
      return resource.group(1) + placed(resource.group(1), resource.group(2), true);
    }
    if (!spans) {
      return segment(before, value);
    }
    if (before.equals(URL)) {
      return UrlParser.locate(value).url().replaceFirst("/?([?#].*)?$", "");
    }
    if (before.startsWith(FILE) || before.startsWith(URL)) {
      return path(before, value);
    }
    require(!value.matches("(.*/)?\\.{0,2}(/.*)?"), "it has an empty, '.' or '..' segment");
    return value;
  }

  private static String segment(String before, String value) {
    require(!value.contains("/"), "it holds a slash, which only a {+name} can");
    require(!value.equals(".") && !value.equals(".."), "it is '.' or '..'");
    if (before.startsWith(URL)) {
      return value.replace("%", "%25").replace("?", "%3F").replace("#", "%23").replace(":", "%3A");
    }
    return before.equals(FILE) && value.equals("~") ? "./~" : value;
  }

  /** Where the task's author began the path, a value goes on from there and never back. */
  private static String path(String before, String value) {

    if (before.equals(FILE)) {
      return value.replaceFirst("(?<=[^/])/+$", "");
    }
    String path = Path.of(value).normalize().toString();
    require(!path.equals("..") && !path.startsWith("../"), "it leads out of the task's folder");
    // After a dot of the author's, one more would name the parent.
    require(!path.isEmpty() || before.endsWith("/"), "it names nothing");
    return path.isEmpty() ? "." : path;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
