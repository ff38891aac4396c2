package dev.capstile.internal.text;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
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
    return text.length() > MAX_LENGTH || text.chars().anyMatch(Character::isISOControl)
        ? Optional.of(
            "%s must be at most %d characters, with no control character"
                .formatted(name, MAX_LENGTH))
        : Optional.empty();
  }

  /** Refuses a field that breaks the rule. */
  public static void require(Field field, String value) throws Refusal {
    Optional<String> fault = fault(field.jsonName(), value);
    if (fault.isPresent()) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, fault.get());
    }
  }

  /** A caller's text, cut to the length of a field. */
  public static String clip(String text) {
    return Clip.to(MAX_LENGTH, text);
  }
}
