package dev.capstile.internal.tool;

import dev.capstile.internal.json.FieldMask;
import dev.capstile.internal.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Widens an output schema so that a redacted result fits it, since clients reject one that doesn't.
 * Text may stand in place of a redacted field, and of any number or text that was a copy of one.
 */
record RedactedSchema(List<String> fields) {
  private static final Map<String, Object> REDACTED =
      Map.of("type", "string", "pattern", "redacted");
  private static final Set<String> OF_A_VALUE =
      Set.of("enum", "const", "format", "pattern", "minLength", "maxLength");

  /** A schema, or a list of them. */
  @Nullable Object widen(@Nullable Object schema) {
    if (schema instanceof List<?> list) {
      return list.stream().<@Nullable Object>map(this::widen).toList();
    }
    if (!(schema instanceof Map<?, ?>)) {
      return schema;
    }
    Map<String, @Nullable Object> wider = new LinkedHashMap<>(Json.asObject(schema));
    // Redacted values may be equal, and may fit more than one alternative.
    wider.remove("uniqueItems");
    if (wider.containsKey("oneOf")) {
      wider.putIfAbsent("anyOf", wider.remove("oneOf"));
    }
    wider.replaceAll(
        (keyword, value) ->
            switch (keyword) {
              case "properties" -> byName(value, true);
              case "$defs", "definitions", "patternProperties" -> byName(value, false);
              case "items", "prefixItems", "allOf", "anyOf" -> widen(value);
              case "additionalProperties" ->
                  value instanceof Map<?, ?> ? orRedacted(widen(value)) : value;
              default -> value;
            });
    boolean narrow =
        String.valueOf(wider.get("type")).matches(".*(number|integer).*")
            || wider.keySet().stream().anyMatch(OF_A_VALUE::contains);
    return narrow ? orRedacted(wider) : wider;
  }

  private Map<String, @Nullable Object> byName(@Nullable Object schemas, boolean areFields) {
    Map<String, @Nullable Object> wider = new LinkedHashMap<>(Json.asObject(schemas));
    wider.replaceAll(
        (name, schema) -> areFields && isRedacted(name) ? orRedacted(schema) : widen(schema));
    return wider;
  }

  private boolean isRedacted(String name) {
    return fields.stream()
        .map(field -> field.substring(field.lastIndexOf('.') + 1).replace("[]", ""))
        .map(FieldMask::fold)
        .anyMatch(FieldMask.fold(name)::equals);
  }

  private static Object orRedacted(@Nullable Object schema) {
    return Map.of("anyOf", Stream.concat(Stream.ofNullable(schema), Stream.of(REDACTED)).toList());
  }
}
