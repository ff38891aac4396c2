package dev.capstile.internal.rules.condition;

import static java.util.Objects.requireNonNull;

import dev.cel.common.values.NullValue;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * {@code ==}, {@code !=} and {@code in} that fail on values of different types.
 *
 * <p>In standard CEL {@code "7" == 7} is simply false. Many tools read {@code "7"} as 7, so a
 * caller could get around a deny by quoting a number.
 */
final class StrictEquality {
  static final Set<StandardFunction> REPLACED =
      Set.of(StandardFunction.EQUALS, StandardFunction.NOT_EQUALS, StandardFunction.IN);

  private static final List<Class<?>> JSON_TYPES =
      List.of(Number.class, String.class, Boolean.class, List.class, Map.class);

  private StrictEquality() {}

  static List<CelFunctionBinding> bindings() {
    List<CelFunctionBinding> bindings = new ArrayList<>();
    bindings.addAll(
        CelFunctionBinding.fromOverloads(
            "_==_",
            CelFunctionBinding.from("equals", Object.class, Object.class, StrictEquality::equal)));
    bindings.addAll(
        CelFunctionBinding.fromOverloads(
            "_!=_",
            CelFunctionBinding.from(
                "not_equals", Object.class, Object.class, (a, b) -> !equal(a, b))));
    bindings.addAll(
        CelFunctionBinding.fromOverloads(
            "@in",
            CelFunctionBinding.from("in_list", Object.class, List.class, StrictEquality::among),
            CelFunctionBinding.from(
                "in_map", Object.class, Map.class, (key, map) -> among(key, map.keySet()))));
    return bindings;
  }

  private static boolean among(Object value, Collection<?> candidates) {
    boolean allComparable = true;
    for (Object candidate : candidates) {
      if (!comparable(value, candidate)) {
        allComparable = false;
      } else if (equal(value, candidate)) {
        return true;
      }
    }
    require(allComparable);
    return false;
  }

  private static boolean equal(Object a, Object b) {
    require(comparable(a, b));
    if (a instanceof Number && b instanceof Number) {
      return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString())) == 0;
    }
    if (a instanceof List<?> x && b instanceof List<?> y) {
      return x.size() == y.size()
          && IntStream.range(0, x.size()).allMatch(i -> equal(x.get(i), y.get(i)));
    }
    if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
      return x.keySet().equals(y.keySet())
          && x.entrySet().stream()
              .allMatch(entry -> equal(entry.getValue(), requireNonNull(y.get(entry.getKey()))));
    }
    return a.equals(b);
  }

  private static boolean comparable(Object a, Object b) {
    if (a instanceof NullValue || b instanceof NullValue) {
      return true;
    }
    return !a.equals(CelValues.INEXACT)
        && !b.equals(CelValues.INEXACT)
        && JSON_TYPES.stream().allMatch(type -> type.isInstance(a) == type.isInstance(b));
  }

  private static void require(boolean comparable) {
    if (!comparable) {
      throw new IllegalArgumentException("values of different types are compared");
    }
  }
}
