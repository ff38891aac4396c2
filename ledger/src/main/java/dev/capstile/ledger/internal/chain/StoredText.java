package dev.capstile.ledger.internal.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes any Java string fit a text column, and back. UTF-8 cannot spell a lone surrogate, and SQL
 * ends text at a NUL, so each is stored as U+FFFD and four hex digits, as is U+FFFD itself.
 */
public final class StoredText {
  private static final char MARK = 0xFFFD;
  private static final Pattern UNFIT = Pattern.compile("[\\x00\\uFFFD\\p{Cs}]");
  private static final Pattern ESCAPE = Pattern.compile(MARK + "([0-9a-f]{4})");

  private StoredText() {}

  public static String encode(String text) {
    return isPlain(text)
        ? text
        : UNFIT
            .matcher(text)
            .replaceAll(c -> MARK + HexFormat.of().toHexDigits(c.group().charAt(0)));
  }

  /** Reads a column as bytes, which SQLite's driver hands over much faster than text. */
  public static @Nullable String read(ResultSet row, int column) throws SQLException {
    byte[] stored = row.getBytes(column);
    return stored == null ? null : decode(new String(stored, UTF_8));
  }

  public static String decode(String stored) {
    if (stored.indexOf(MARK) < 0) {
      return stored;
    }
    return ESCAPE
        .matcher(stored)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == 0 || c == MARK || Character.isSurrogate(c)) {
        return false;
      }
    }
    return true;
  }
}
