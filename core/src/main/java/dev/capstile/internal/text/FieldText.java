package dev.capstile.internal.text;

import java.util.Optional;

/**
 * The rule for a contract field. It travels in headers and logs, where a break starts a new line.
 */
public final class FieldText {
  /** Room for any id, address or path in use, and still a small header and audit entry. */
  public static final int MAX_LENGTH = 512;

  private FieldText() {}

  /** What is wrong with the text, as a sentence about {@code name} that does not quote it. */
  public static Optional<String> fault(String name, String text) {
    return text.length() > MAX_LENGTH || hasControlCharacter(text)
        ? Optional.of(
            "%s must be at most %d characters, with no control character"
                .formatted(name, MAX_LENGTH))
        : Optional.empty();
  }

  public static boolean hasControlCharacter(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isISOControl(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** A caller's text, cut to the length of a field. */
  public static String clip(String text) {
    return Clip.to(MAX_LENGTH, text);
  }
}
