package dev.capstile.internal.mapping;

import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The way to a value inside the arguments, such as {@code files[].path} or {@code files[2].path}.
 */
record ArgumentPath(List<Step> steps) {
  private static final Pattern STEP = Pattern.compile("\\[\\]|[^.\\[\\]]+");

  sealed interface Step {}

  record Key(String name) implements Step {}

  record Index(int at) implements Step {}

  record Each() implements Step {}

  static ArgumentPath parse(String text) {
    return new ArgumentPath(
        STEP.matcher(text)
            .results()
            .<Step>map(step -> step.group().equals("[]") ? new Each() : new Key(step.group()))
            .toList());
  }

  /** The top-level argument in which the value lies. */
  String argument() {
    return ((Key) steps.getFirst()).name();
  }

  /** The names on the way, with no step for a list. */
  List<String> names() {
    return steps.stream().filter(Key.class::isInstance).map(key -> ((Key) key).name()).toList();
  }

  /** The first list whose element is still to be chosen; null if this selects one value. */
  @Nullable ArgumentPath firstList() {
    int each = steps.indexOf(new Each());
    return each < 0 ? null : new ArgumentPath(steps.subList(0, each));
  }

  /** This path with an element of {@code list} chosen, if that is its first list. */
  ArgumentPath choose(ArgumentPath list, int index) {
    if (!list.equals(firstList())) {
      return this;
    }
    List<Step> chosen = new ArrayList<>(steps);
    chosen.set(list.steps.size(), new Index(index));
    return new ArgumentPath(chosen);
  }

  /**
   * The value, or null if it is null or absent.
   *
   * @throws IllegalArgumentException if something on the way has the wrong type
   */
  @Nullable Object read(Map<String, @Nullable Object> args) {
    Object value = args;
    for (Step step : steps) {
      if (value == null) {
        return null;
      } else if (step instanceof Key(var name) && value instanceof Map<?, ?> object) {
        value = object.get(name);
      } else if (step instanceof Index(var at) && value instanceof List<?> list) {
        value = list.get(at);
      } else {
        throw new IllegalArgumentException("it is not inside an object");
      }
    }
    return value;
  }

  /** Whether the value is a null that the caller spelt out. */
  boolean isNull(Map<String, @Nullable Object> args) {
    Object holder = new ArgumentPath(steps.subList(0, steps.size() - 1)).read(args);
    return read(args) == null
        && (!(steps.getLast() instanceof Key(var name)) || Json.asObject(holder).containsKey(name));
  }

  @Override
  public String toString() {
    var text = new StringBuilder();
    for (Step step : steps) {
      text.append(spell(step));
    }
    return text.substring(1);
  }

  private static String spell(Step step) {
    return switch (step) {
      case Key(var name) -> "." + name;
      case Index(var at) -> "[" + at + "]";
      case Each() -> "[]";
    };
  }
}
