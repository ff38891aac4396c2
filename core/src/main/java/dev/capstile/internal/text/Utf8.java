package dev.capstile.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Turns bytes, and percent escapes, into text. */
public final class Utf8 {
  private Utf8() {}

  /** The text, without the byte order mark that some editors add. */
  public static String decode(byte[] bytes) throws CharacterCodingException {
    String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /**
   * Undoes percent escapes. A plus stays a plus, and bytes that are not UTF-8 become U+FFFD.
   *
   * @throws IllegalArgumentException if an escape is malformed; its message may quote the text
   */
  public static String percentDecode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  /** As {@link #percentDecode}, but a {@code %} that starts no escape stays as it is. */
  public static String percentDecodeLeniently(String text) {
    return percentDecode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"));
  }
}
