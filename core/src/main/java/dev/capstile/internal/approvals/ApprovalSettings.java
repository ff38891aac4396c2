package dev.capstile.internal.approvals;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long approvals last, and what a caller is told meanwhile.
 *
 * @param ttl how long a request waits for its answer, and then the answer for the caller
 * @param callerWait how long a call waits for the answer before it is told that it is pending
 * @param message null for the door's own
 */
public record ApprovalSettings(
    Duration ttl, Duration callerWait, @Nullable PendingMessage message) {
  /** Half a working day: long enough for a meeting, and over before the matter is forgotten. */
  public static final ApprovalSettings DEFAULT =
      new ApprovalSettings(Duration.ofHours(4), Duration.ZERO, null);
}
