package dev.capstile.gateway.sandbox;

/** What a program may do with a path. Each includes the one before. */
enum Access {
  NONE,
  READ,
  WRITE;

  Access atMost(Access other) {
    return compareTo(other) <= 0 ? this : other;
  }
}
