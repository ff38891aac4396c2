package dev.capstile.gateway.upstream.mcp;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** When a server that keeps failing may be started again. Not safe for concurrent use. */
final class Backoff {
  /** Short enough that a model's next try finds the server back. */
  private static final Duration FIRST = Duration.ofMillis(500);

  /** A server that has been repaired is noticed within this time. */
  private static final Duration LONGEST = Duration.ofSeconds(30);

  private Duration next = Duration.ZERO;
  private Instant notBefore = Instant.MIN;

  /** Whether a start may be tried now. The first restart is free; each one after waits longer. */
  boolean tryStart(Instant now) {
    if (now.isBefore(notBefore)) {
      return false;
    }
    notBefore = now.plus(next);
    next = next.isZero() ? FIRST : Collections.min(List.of(next.multipliedBy(2), LONGEST));
    return true;
  }

  /** The server has answered a call, so earlier failures no longer count. */
  void reset() {
    next = Duration.ZERO;
    notBefore = Instant.MIN;
  }
}
