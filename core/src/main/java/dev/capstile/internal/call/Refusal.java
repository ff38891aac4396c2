package dev.capstile.internal.call;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.text.FieldText;
import java.util.List;
import java.util.Optional;

/**
 * Ends a call's way through the gate. The harness records it and answers with {@link
 * Outcome.Blocked}; it never reaches a user as an exception.
 */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final Reason reason;
  private final transient List<String> missing;

  /** The message goes to the caller and the audit, so it must quote no argument's value. */
  public Refusal(Reason reason, String message) {
    this(reason, message, List.of());
  }

  /** A refusal that lists the fields or capabilities that are lacking. */
  public Refusal(Reason reason, String message, List<String> missing) {
    super(message, null, false, false);
    this.reason = reason;
    this.missing = List.copyOf(missing);
  }

  /** The refusal as the outcome of a call. */
  public Outcome.Blocked toOutcome(String callId) {
    return new Outcome.Blocked(callId, reason, requireNonNull(getMessage()), missing);
  }

  /** For something that there is no memory for, such as "the body". */
  public static Refusal of(OverBudget overBudget, String subject) {
    return new Refusal(
        overBudget.isTemporary() ? Reason.OVERLOADED : Reason.TOO_LARGE,
        overBudget.refusing(subject));
  }

  /** Refuses a contract field that breaks the rule of {@link FieldText}. */
  public static void unlessValid(Field field, String value) throws Refusal {
    Optional<String> fault = FieldText.fault(field.jsonName(), value);
    if (fault.isPresent()) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, fault.get());
    }
  }

  /** For a call that comes while the gateway drains. */
  public static Refusal shuttingDown() {
    return new Refusal(Reason.OVERLOADED, "the gateway is shutting down; send the call again");
  }
}
