package dev.capstile.gateway.door.http;

import java.time.Duration;

/**
 * Cuts a connection whose client is too slow. A read timeout would not do: it misses a client that
 * drips bytes, and one that does not read.
 *
 * <p>The cut is an interrupt, which closes the channel that the thread waits on. It comes only
 * while the deadline is set, so it never reaches a call inside the gate.
 */
final class ClientDeadline {
  /** When connections run short, slow and idle clients must not keep quick ones out for long. */
  private static final int HASTE_WHEN_CROWDED = 10;

  private static final long LONGEST_SILENCE_WHEN_CROWDED = Duration.ofSeconds(1).toNanos();

  private final Thread owner = Thread.currentThread();
  private boolean set;
  private long since;
  private long allowedNanos;
  private long earnedNanos;

  synchronized void set(Duration allowed) {
    set = true;
    since = System.nanoTime();
    allowedNanos = allowed.toNanos();
    earnedNanos = 0;
  }

  synchronized void extend(long nanos) {
    earnedNanos += nanos;
  }

  /** For the owner to call. A cut that came too late to close anything is forgotten. */
  synchronized void lift() {
    set = false;
    Thread.interrupted();
  }

  /** Cuts the connection if its time is up. */
  synchronized void enforce(boolean crowded) {
    long nanos =
        crowded
            ? Math.min(allowedNanos / HASTE_WHEN_CROWDED, LONGEST_SILENCE_WHEN_CROWDED)
                + earnedNanos / HASTE_WHEN_CROWDED
            : allowedNanos + earnedNanos;
    if (set && System.nanoTime() - since > nanos) {
      owner.interrupt();
    }
  }
}
