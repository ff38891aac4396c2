package dev.capstile.gateway.sandbox;

/** A sandbox cannot be made. The message says why, and what the user can do. */
public final class SandboxUnavailable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SandboxUnavailable(String message) {
    super(message);
  }
}
