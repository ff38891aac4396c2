package dev.capstile.internal.json;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one spelling of a JSON value that is hashed: that of Python's {@code json.dumps(value,
 * sort_keys=True)}, with each number spelt by its exact decimal value.
 */
public final class CanonicalJson {
  /** Longer integers keep an exponent, so that {@code 1e999999999} costs no gigabyte. */
  private static final int MAX_PLAIN_DIGITS = 1000;

  private static final int PIECE = 8192;

  private final StringBuilder out = new StringBuilder(256);

  private final Consumer<String> reader;

  private CanonicalJson(Consumer<String> reader) {
    this.reader = reader;
  }

  /** Spells a value made of maps, lists, strings, numbers, booleans and nulls, in ASCII. */
  public static String of(@Nullable Object value) {
    var whole = new StringBuilder();
    inPieces(value, whole::append);
    return whole.toString();
  }

  /** The same, piece by piece. The whole can be six times as long as the value's own text. */
  static void inPieces(@Nullable Object value, Consumer<String> reader) {
    var json = new CanonicalJson(reader);
    json.value(value);
    reader.accept(json.out.toString());
  }

  private void handOverIfLong() {
    if (out.length() >= PIECE) {
      reader.accept(out.toString());
      out.setLength(0);
    }
  }

  private void value(@Nullable Object value) {
    handOverIfLong();
    switch (value) {
      case null -> out.append("null");
      case Boolean truth -> out.append(truth);
      case String text -> string(text);
      case Number number -> number(new BigDecimal(number.toString()));
      case RawJson raw -> string(raw.toString());
      case List<?> list -> array(list);
      case Map<?, ?> map -> object(Json.asObject(map));
      default -> throw new IllegalArgumentException("not a JSON value: " + value.getClass());
    }
  }

  private void array(List<?> list) {
    out.append('[');
    String separator = "";
    for (Object element : list) {
      out.append(separator);
      value(element);
      separator = ", ";
    }
    out.append(']');
  }

  private void object(Map<String, @Nullable Object> object) {
    var keys = new ArrayList<>(object.keySet());
    keys.sort(CanonicalJson::byCodePoint);
    out.append('{');
    String separator = "";
    for (String key : keys) {
      out.append(separator);
      string(key);
      out.append(": ");
      value(object.get(key));
      separator = ", ";
    }
    out.append('}');
  }

  /** Python sorts by code point, which differs from Java's order beyond U+FFFF. */
  private static int byCodePoint(String a, String b) {
    for (int at = 0; at < Math.min(a.length(), b.length()); at++) {
      int order = Integer.compare(a.codePointAt(at), b.codePointAt(at));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  private void number(BigDecimal number) {
    long exponent = number.signum() == 0 ? 0 : (long) number.precision() - number.scale() - 1;
    if (exponent >= -4 && exponent < MAX_PLAIN_DIGITS) {
      out.append(number.stripTrailingZeros().toPlainString());
      return;
    }
    // Zeros are stripped from the mantissa alone: the whole number's scale could overflow.
    var mantissa = new BigDecimal(number.unscaledValue(), number.precision() - 1);
    out.append(mantissa.stripTrailingZeros().toPlainString());
    out.append(String.format(Locale.ROOT, "e%+03d", exponent));
  }

  private void string(String text) {
    out.append('"');
    if (text.length() < PIECE && needsNoEscape(text)) {
      out.append(text);
    } else {
      escaped(text);
    }
    out.append('"');
  }

  private static boolean needsNoEscape(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        return false;
      }
    }
    return true;
  }

  private void escaped(String text) {
    for (int i = 0; i < text.length(); i++) {
      handOverIfLong();
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> out.append('\\').append(c);
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        case '\b' -> out.append("\\b");
        case '\f' -> out.append("\\f");
        default -> {
          if (c >= ' ' && c <= '~') {
            out.append(c);
          } else {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          }
        }
      }
    }
  }
}
