package dev.capstile.internal.adapter;

import static dev.capstile.internal.adapter.SchemaTypes.refusal;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value that does not fit a method's parameter, where the schema does not say so. A UUID
 * has many spellings, of which a deny names one. And a value that Spring cannot bind is an
 * exception like any other, which would leave a write unknown though it never ran.
 */
final class ParameterTypes {
  private static final Pattern CANONICAL_UUID =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Map<Type, Integer> BITS =
      Map.of(
          byte.class, Byte.SIZE,
          Byte.class, Byte.SIZE,
          short.class, Short.SIZE,
          Short.class, Short.SIZE,
          int.class, Integer.SIZE,
          Integer.class, Integer.SIZE,
          long.class, Long.SIZE,
          Long.class, Long.SIZE);

  private ParameterTypes() {}

  static void check(Map<String, @Nullable Object> args, Map<String, Type> parameters)
      throws Refusal {
    for (var parameter : parameters.entrySet()) {
      checkMember("args", args, parameter.getKey(), parameter.getValue());
    }
  }

  private static void checkMember(String place, Map<?, ?> members, String name, Type type)
      throws Refusal {
    if (members.containsKey(name)) {
      check(place + "." + name, members.get(name), type);
    }
  }

  private static void check(String place, @Nullable Object value, Type type) throws Refusal {
    Integer bits = BITS.get(type);
    if (value == null) {
      if (type instanceof Class<?> plain && plain.isPrimitive()) {
        throw refusal(place, "must not be null");
      }
    } else if (bits != null && !fits(value, bits)) {
      throw refusal(place, "must be a whole number of at most " + bits + " bits");
    } else if (type.equals(UUID.class) && !CANONICAL_UUID.matcher(value.toString()).matches()) {
      throw refusal(place, "must be a whole UUID, in lower case");
    } else if (type instanceof ParameterizedType generic) {
      checkContainer(place, value, generic);
    } else if (type instanceof Class<?> plain && plain.isArray()) {
      checkEach(place, value instanceof List<?> list ? list : List.of(), plain.componentType());
    } else if (type instanceof Class<?> plain && plain.isRecord()) {
      for (RecordComponent component : plain.getRecordComponents()) {
        checkMember(place, Json.asObject(value), component.getName(), component.getGenericType());
      }
    }
  }

  private static void checkContainer(String place, Object value, ParameterizedType type)
      throws Refusal {
    var container = (Class<?>) type.getRawType();
    Type content = List.of(type.getActualTypeArguments()).getLast();
    if (container.equals(Optional.class)) {
      check(place, value, content);
    } else if (Collection.class.isAssignableFrom(container) && value instanceof List<?> list) {
      checkEach(place, list, content);
    } else if (Map.class.isAssignableFrom(container) && value instanceof Map<?, ?> map) {
      checkEach(place, map.values(), content);
    }
  }

  private static void checkEach(String place, Collection<?> values, Type type) throws Refusal {
    for (Object value : values) {
      check(place + "[]", value, type);
    }
  }

  private static boolean fits(Object value, int bits) {
    return SchemaTypes.isInteger(value)
        && new BigDecimal(value.toString()).toBigInteger().bitLength() < bits;
  }
}
