package dev.capstile.internal.rules.condition;

import dev.cel.common.values.NullValue;
import dev.cel.common.values.OpaqueValue;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns exact JSON values into CEL's, which has only 64-bit numbers. */
final class CelValues {
  /** Stands for a number that CEL would round. No operator accepts it. */
  static final Object INEXACT = OpaqueValue.create("inexact number", "");

  private static final BigDecimal MIN_INT = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal MAX_INT = BigDecimal.valueOf(Long.MAX_VALUE);

  private CelValues() {}

  static Object of(@Nullable Object json) {
    return switch (json) {
      case null -> NullValue.NULL_VALUE;
      case Integer number -> Long.valueOf(number.longValue());
      case Long number -> number;
      case Number number -> number(new BigDecimal(number.toString()));
      case List<?> list -> list.stream().map(CelValues::of).toList();
      case Map<?, ?> object -> {
        Map<Object, Object> converted = new LinkedHashMap<>();
        object.forEach((key, value) -> converted.put(key, of(value)));
        yield converted;
      }
      default -> json;
    };
  }

  /**
   * A whole number is an int however it is spelt. A fraction is a double if that double prints as
   * the same number, for then it compares with every literal as the decimal itself would.
   */
  private static Object number(BigDecimal exact) {
    if (exact.compareTo(MIN_INT) < 0 || exact.compareTo(MAX_INT) > 0) {
      return INEXACT;
    }
    if (exact.stripTrailingZeros().scale() <= 0) {
      return exact.longValue();
    }
    double nearest = exact.doubleValue();
    return BigDecimal.valueOf(nearest).compareTo(exact) == 0 ? Double.valueOf(nearest) : INEXACT;
  }
}
