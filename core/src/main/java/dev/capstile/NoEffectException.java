package dev.capstile;

import static java.util.Objects.requireNonNull;

/**
 * Thrown by a tool to declare that it failed and changed nothing. Any other exception from a write
 * makes its outcome unknown, unless {@link HarnessBuilder#noEffectWhen} covers it.
 */
public class NoEffectException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message goes to the agent, so keep secrets out of it. */
  public NoEffectException(String message) {
    super(requireNonNull(message, "message"));
  }

  /** The message goes to the agent; the cause reaches neither the agent nor the audit. */
  public NoEffectException(String message, Throwable cause) {
    super(requireNonNull(message, "message"), cause);
  }
}
