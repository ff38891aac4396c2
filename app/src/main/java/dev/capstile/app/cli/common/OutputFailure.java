package dev.capstile.app.cli.common;

import java.io.IOException;

/** Standard output cannot be written. Commands do not catch this, so it ends them. */
public final class OutputFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OutputFailure(IOException cause) {
    super("cannot write to standard output: " + cause.getMessage(), cause);
  }

  /** Whether the reader went away, as {@code head} does, which is no cause for a message. */
  public boolean isClosedPipe() {
    // The JDK gives no error number, only the system's words for it.
    return getCause() instanceof IOException cause && "Broken pipe".equals(cause.getMessage());
  }
}
