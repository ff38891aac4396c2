package dev.capstile.internal.operations;

/** The operator may not take this action, and nothing was changed. The message may be shown. */
public final class NotPermitted extends SecurityException {
  private static final long serialVersionUID = 1L;

  NotPermitted(String message) {
    super(message);
  }
}
