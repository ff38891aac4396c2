package dev.capstile.internal.adapter;

import static dev.capstile.internal.adapter.SchemaTypes.refusal;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value that does not fit a method's parameter, where the schema does not say so. A UUID
 * has many spellings, of which a deny names one. And the frameworks read each number with a point
 * as a double, so a {@code BigDecimal} with more digits would reach the method rounded.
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

  private static final Set<Type> APPROXIMATE =
      Set.of(float.class, Float.class, double.class, Double.class);

  private ParameterTypes() {}

  static void check(Map<String, @Nullable Object> args, Map<String, Type> parameters)
      throws Refusal {
    for (var parameter : parameters.entrySet()) {
      String name = parameter.getKey();
      if (args.containsKey(name)) {
        check("args." + name, args.get(name), parameter.getValue());
      }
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
    } else if (type instanceof Class<?> plain && value instanceof Map<?, ?>) {
      for (var member : Json.asObject(value).entrySet()) {
        check(place + "." + member.getKey(), member.getValue(), fieldType(plain, member.getKey()));
      }
    } else if (!APPROXIMATE.contains(type)) {
      checkNotRounded(place, value);
    }
  }

  /** {@code Object} if no field has this name, as when an annotation renames one. */
  private static Type fieldType(Class<?> owner, String name) {
    if (Map.class.isAssignableFrom(owner)) {
      return Object.class;
    }
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
          return field.getGenericType();
        }
      }
    }
    return Object.class;
  }

  private static void checkNotRounded(String place, Object value) throws Refusal {
    if (Json.leaves(value).anyMatch(leaf -> leaf instanceof BigDecimal it && !survivesDouble(it))) {
      throw refusal(place, "has more digits than can reach the tool unchanged; 15 always can");
    }
  }

  private static boolean survivesDouble(BigDecimal number) {
    double read = number.doubleValue();
    return Double.isFinite(read) && BigDecimal.valueOf(read).compareTo(number) == 0;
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
      checkNotConverted(place + "[]", map.values(), content);
      checkEach(place, map.values(), content);
    } else {
      checkNotRounded(place, value);
    }
  }

  /** The schema gives a map's values no type, so "500" would become 500, and 1 an enum's second. */
  private static void checkNotConverted(String place, Collection<?> values, Type type)
      throws Refusal {
    if (!(type instanceof Class<?> plain)) {
      return;
    }
    if (Number.class.isAssignableFrom(plain)
        && !BITS.containsKey(plain)
        && values.stream().anyMatch(String.class::isInstance)) {
      throw refusal(place, "must be a number");
    }
    if (plain.isEnum() && values.stream().anyMatch(Number.class::isInstance)) {
      throw refusal(place, "must be a name, not a number");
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
