package dev.capstile.internal.adapter;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value that a framework would have to convert. It would turn {@code "007"} into 7 and
 * {@code "prod"} into {@code PROD}, and the method would get another value than the rules saw.
 *
 * <p>This reads only the keywords that the frameworks derive from a method's parameters.
 */
final class SchemaTypes {
  /** The frameworks read a number with a point as a double, which is exact to this many digits. */
  private static final int EXACT_DIGITS = 15;

  private final Map<String, @Nullable Object> root;

  private SchemaTypes(Map<String, @Nullable Object> root) {
    this.root = root;
  }

  static void check(Map<String, @Nullable Object> args, Map<String, @Nullable Object> schema)
      throws Refusal {
    new SchemaTypes(schema).check("args", args, schema);
  }

  private void check(String place, @Nullable Object value, @Nullable Object declared)
      throws Refusal {
    Object referenced = Json.referenced(root, Json.asObject(declared));
    Map<String, @Nullable Object> schema =
        Json.asObject(referenced == null ? declared : referenced);
    if (value == null || schema.isEmpty()) {
      return;
    }
    List<?> types = listOf(schema.get("type"));
    if (!types.isEmpty() && types.stream().noneMatch(type -> isOf(type, value))) {
      throw refusal(place, "must be of type " + Json.write(schema.get("type")));
    }
    if (value instanceof String
        && schema.get("enum") instanceof List<?> choices
        && !choices.contains(value)) {
      throw refusal(place, "must be one of " + Json.write(choices));
    }
    if (value instanceof List<?> elements) {
      for (Object element : elements) {
        check(place + "[]", element, schema.get("items"));
      }
    } else if (value instanceof Map<?, ?> members) {
      for (Object name : listOf(schema.get("required"))) {
        if (!members.containsKey(name)) {
          throw refusal(place + "." + name, "is missing");
        }
      }
      for (var property : Json.asObject(schema.get("properties")).entrySet()) {
        check(place + "." + property.getKey(), members.get(property.getKey()), property.getValue());
      }
    }
  }

  private static boolean isOf(@Nullable Object type, Object value) {
    return switch (String.valueOf(type)) {
      case "string" -> value instanceof String;
      case "boolean" -> value instanceof Boolean;
      case "number" -> value instanceof Number;
      case "integer" -> isInteger(value);
      case "array" -> value instanceof List<?>;
      case "object" -> value instanceof Map<?, ?>;
      default -> false;
    };
  }

  static boolean isInteger(Object value) {
    return value instanceof BigDecimal decimal ? isWhole(decimal) : value instanceof Number;
  }

  private static boolean isWhole(BigDecimal number) {
    return (long) number.precision() - number.scale() <= EXACT_DIGITS
        && number.stripTrailingZeros().scale() <= 0;
  }

  private static List<?> listOf(@Nullable Object value) {
    return value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
  }

  static Refusal refusal(String place, String problem) {
    return new Refusal(Reason.INVALID_ARGUMENTS, place + " " + problem);
  }
}
