package dev.capstile.internal.approvals;

import java.time.Duration;

/**
 * How long approvals last.
 *
 * @param ttl how long a request waits for its answer, and then the answer for the caller
 * @param callerWait how long a call waits for the answer before it is told that it is pending
 */
public record ApprovalSettings(Duration ttl, Duration callerWait) {
  /** Half a working day: long enough for a meeting, and over before the matter is forgotten. */
  public static final ApprovalSettings DEFAULT =
      new ApprovalSettings(Duration.ofHours(4), Duration.ZERO);
}
