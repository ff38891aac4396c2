package dev.capstile.internal.mapping;

import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes out the optional arguments that a model has filled with null or the like, because it
 * thought that it had to give something. A value that the tool could mean to get is kept: null may
 * clear a field, and so may an empty text.
 */
final class FillerArguments {
  private static final Set<String> WORDS = Set.of("", "null", "undefined");

  private final Map<String, @Nullable Object> root;
  private final List<Placeholder> placeholders;

  /** {@code placeholders} are those of the tool's needs. */
  FillerArguments(Map<String, @Nullable Object> schema, List<Placeholder> placeholders) {
    this.root = schema;
    this.placeholders = placeholders;
  }

  /** The very same arguments if there is nothing to take out. */
  Map<String, @Nullable Object> without(Map<String, @Nullable Object> args) {
    return anyIn(args) ? Json.asObject(clean(args, root, List.of())) : args;
  }

  private static boolean anyIn(@Nullable Object value) {
    return switch (value) {
      case null -> true;
      case String text -> text.length() < 10 && WORDS.contains(text);
      case Map<?, ?> object -> anyIn(object.values());
      case Collection<?> values -> {
        for (Object each : values) {
          if (anyIn(each)) {
            yield true;
          }
        }
        yield false;
      }
      default -> false;
    };
  }

  private @Nullable Object clean(@Nullable Object value, Object schema, List<String> path) {
    if (!(value instanceof Map<?, ?> || value instanceof List<?>) || !anyIn(value)) {
      return value;
    }
    List<Map<String, @Nullable Object>> parts = SchemaParts.of(root, schema);
    if (value instanceof List<?> list) {
      List<?> items = values(parts, "items").toList();
      List<@Nullable Object> kept = new ArrayList<>();
      list.forEach(item -> kept.add(clean(item, items, path)));
      return kept;
    }
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    for (var member : Json.asObject(value).entrySet()) {
      String name = member.getKey();
      List<String> below = Stream.concat(path.stream(), Stream.of(name)).toList();
      List<?> described =
          values(parts, "properties")
              .flatMap(all -> Stream.ofNullable(Json.asObject(all).get(name)))
              .toList();
      if (elements(parts, "required").anyMatch(name::equals)
          || !isFiller(member.getValue(), SchemaParts.of(root, described), below)) {
        kept.put(name, clean(member.getValue(), described, below));
      }
    }
    return kept;
  }

  private boolean isFiller(
      @Nullable Object value, List<Map<String, @Nullable Object>> parts, List<String> path) {
    List<?> types = elements(parts, "type").toList();
    List<?> choices = elements(parts, "enum").toList();
    List<Placeholder> readers =
        placeholders.stream().filter(it -> it.selector().names().equals(path)).toList();
    if (value == null) {
      boolean nullable =
          types.contains("null") || values(parts, "nullable").anyMatch(Boolean.TRUE::equals);
      // Only an optional placeholder can do without a value.
      return readers.stream().anyMatch(it -> !it.optional())
          || (!nullable
              && (!types.isEmpty()
                  || !choices.isEmpty()
                  || values(parts, "default").findAny().isPresent()));
    }
    if (!(value instanceof String text) || !WORDS.contains(text) || choices.contains(text)) {
      return false;
    }
    if (text.isEmpty() && !readers.isEmpty()) {
      return true;
    }
    for (Map<String, @Nullable Object> part : parts) {
      if (elements(List.of(part), "type").anyMatch("string"::equals) && !rulesOut(part, text)) {
        return false;
      }
    }
    return !types.isEmpty() || !choices.isEmpty();
  }

  private static boolean rulesOut(Map<String, @Nullable Object> schema, String text) {
    return schema.containsKey("enum")
        || (text.isEmpty()
            && (schema.containsKey("format")
                || (schema.get("minLength") instanceof Number least && least.intValue() > 0)));
  }

  private static Stream<Object> values(List<Map<String, @Nullable Object>> parts, String key) {
    return parts.stream().flatMap(part -> Stream.ofNullable(part.get(key)));
  }

  /** The same, with each list's elements in its place. */
  private static Stream<?> elements(List<Map<String, @Nullable Object>> parts, String key) {
    return values(parts, key)
        .flatMap(it -> it instanceof List<?> list ? list.stream() : Stream.of(it));
  }
}
