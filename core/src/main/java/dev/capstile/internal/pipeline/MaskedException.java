package dev.capstile.internal.pipeline;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** A copy of an exception for the log, with its causes and stack traces, and masked messages. */
final class MaskedException extends Exception {
  private static final long serialVersionUID = 1L;

  /** More than any real chain has, and an end for one that is a cycle. */
  private static final int MAX_EXCEPTIONS = 50;

  private MaskedException(String message) {
    super(message);
  }

  static Throwable of(Throwable thrown, LogMask mask) {
    return copy(thrown, mask, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static Throwable copy(Throwable thrown, LogMask mask, Set<Throwable> seen) {
    String message = thrown.getMessage();
    var copy =
        new MaskedException(
            thrown.getClass().getName() + (message == null ? "" : ": " + mask.text(message)));
    copy.setStackTrace(thrown.getStackTrace());
    if (seen.add(thrown) && seen.size() < MAX_EXCEPTIONS) {
      Throwable cause = thrown.getCause();
      if (cause != null) {
        copy.initCause(copy(cause, mask, seen));
      }
      for (Throwable suppressed : thrown.getSuppressed()) {
        copy.addSuppressed(copy(suppressed, mask, seen));
      }
    }
    return copy;
  }
}
