package dev.capstile.app.init;

/** A server cannot be moved behind the gate. The message says why, and quotes no value. */
final class ServerSkipped extends RuntimeException {
  ServerSkipped(String reason) {
    super(reason);
  }
}
