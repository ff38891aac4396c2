package dev.capstile.internal.rules;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers that limits add up. */
public final class Quantities {
  /**
   * On either side of the point. Any currency's smallest unit fits, and adding {@code 1e999999999}
   * to 1, which takes minutes, is never tried.
   */
  public static final int MAX_DIGITS = 30;

  // The bounds keep a hostile text from being parsed at all.
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d{1,99}(?:\\.\\d{0,99})?|\\.\\d{1,99})(?:[eE][+-]?\\d{1,4})?");

  private Quantities() {}

  /** The exact value of a number or a numeric string; null if it is neither, or out of range. */
  public static @Nullable BigDecimal read(@Nullable Object value) {
    if (!(value instanceof Number || value instanceof String)
        || !NUMBER.matcher(value.toString()).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
    return number.scale() <= MAX_DIGITS && number.precision() - number.scale() <= MAX_DIGITS
        ? number
        : null;
  }
}
