package dev.capstile.internal.mapping;

import dev.capstile.internal.json.Json;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way to some values inside arguments or a result, such as {@code cc[]} or {@code [].email}.
 */
public record ValuePath(String text, List<String> names) {
  private static final Pattern FORM =
      Pattern.compile("(?:\\[]|[^.\\[\\]{}*,\\s]+)(?:\\[]|\\.[^.\\[\\]{}*,\\s]+)*");

  /**
   * Reads a path.
   *
   * @throws IllegalArgumentException if it is malformed
   */
  public static ValuePath parse(String text) {
    if (!FORM.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a field; write one like recipient, cc[] or [].email");
    }
    return new ValuePath(
        text, Stream.of(text.split("[.\\[\\]]+")).filter(name -> !name.isEmpty()).toList());
  }

  /** What lies at the end of the path. A list on the way stands for each of its elements. */
  public Stream<Object> in(@Nullable Object json) {
    Stream<Object> found = elements(json);
    for (String name : names) {
      found = found.flatMap(value -> elements(Json.asObject(value).get(name)));
    }
    return found;
  }

  private static Stream<Object> elements(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().flatMap(ValuePath::elements)
        : Stream.ofNullable(value);
  }
}
