package dev.capstile.internal.call;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;

/** Mints identifiers. */
public final class Ids {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final HexFormat HEX = HexFormat.of();

  private static final int TIME_DIGITS = 11;

  private Ids() {}

  /** {@code PREFIX_}, the time in 11 hex digits and 64 random bits: later ids sort later. */
  public static String next(String prefix) {
    return prefix
        + "_"
        + HEX.toHexDigits(System.currentTimeMillis()).substring(Long.BYTES * 2 - TIME_DIGITS)
        + random(8);
  }

  /** When {@link #next} made an id. */
  public static Instant timeOf(String id) {
    int start = id.indexOf('_') + 1;
    return Instant.ofEpochMilli(HexFormat.fromHexDigitsToLong(id, start, start + TIME_DIGITS));
  }

  /** An id for a person to type: {@code PREFIX_} and 48 random bits. */
  public static String shortId(String prefix) {
    return prefix + "_" + random(6);
  }

  /** A trace id as W3C Trace Context spells it. */
  public static String trace() {
    return random(16);
  }

  /** Unguessable bytes in hex. */
  public static String random(int bytes) {
    byte[] value = new byte[bytes];
    RANDOM.nextBytes(value);
    return HEX.formatHex(value);
  }
}
