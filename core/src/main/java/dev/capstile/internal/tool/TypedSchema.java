package dev.capstile.internal.tool;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.Quantities;
import dev.capstile.internal.rules.condition.TypedArgument;
import dev.capstile.internal.rules.condition.TypedArgument.JsonType;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the arguments of a derived schema the types that the rules expect. A placeholder takes any
 * plain value, but {@code args.amount > 100} cannot be evaluated for {@code "40"}. So a client that
 * was told to send text would have every call put to a person, or blocked.
 */
record TypedSchema(List<TypedArgument> expected) {

  Map<String, @Nullable Object> of(@Nullable Object schema) {
    return at(List.of(), schema);
  }

  private Map<String, @Nullable Object> at(List<String> path, @Nullable Object derived) {
    Map<String, @Nullable Object> schema = new LinkedHashMap<>(Json.asObject(derived));
    if (schema.containsKey("items")) {
      schema.put("items", at(below(path, TypedArgument.ELEMENT), schema.get("items")));
    } else if (schema.containsKey("properties")) {
      Map<String, @Nullable Object> members =
          new LinkedHashMap<>(Json.asObject(schema.get("properties")));
      members.replaceAll((name, member) -> at(below(path, name), member));
      schema.put("properties", members);
    } else {
      List<JsonType> types =
          expected.stream()
              .filter(argument -> argument.path().equals(path))
              .map(TypedArgument::type)
              .distinct()
              .toList();
      if (types.size() == 1 && types.getFirst() != JsonType.STRING) {
        retype(schema, types.getFirst());
      }
    }
    return schema;
  }

  private static List<String> below(List<String> path, String step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }

  private static void retype(Map<String, @Nullable Object> schema, JsonType type) {
    schema.put("type", type.name().toLowerCase(Locale.ROOT));
    schema.remove("minLength");
    schema.computeIfPresent("default", (key, fallback) -> valueOf(fallback.toString(), type));
  }

  /** Null if the text spells no value of this type. */
  private static @Nullable Object valueOf(String text, JsonType type) {
    if (type == JsonType.BOOLEAN) {
      return text.matches("true|false") ? Boolean.valueOf(text) : null;
    }
    return Quantities.read(text) == null ? null : new BigDecimal(text);
  }
}
