package dev.capstile.internal.approvals;

import dev.capstile.internal.call.CallerKey;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Bounds an agent's pending requests, so that one in a loop neither buries the request that matters
 * nor fills the disk. A token or an actor gets only a part of the room that is left, so there is
 * some for the next one.
 */
public final class PendingQuota {
  private static final int MAX_OF_AN_ACTOR = 100;
  private static final int MAX_OF_AN_AGENT = 1000;

  private PendingQuota() {}

  /**
   * Why a caller may not make another request; empty if it may.
   *
   * @param askers who made each of the pending requests of the caller's agent
   */
  public static Optional<String> whyFull(CallerKey caller, List<CallerKey> askers) {
    int own = Collections.frequency(askers, caller);
    long ofToken = askers.stream().filter(asker -> asker.token().equals(caller.token())).count();
    // A token may hold as many as are free, which is half when it is alone.
    long leftForToken = MAX_OF_AN_AGENT - askers.size() - ofToken;
    if (own < MAX_OF_AN_ACTOR && 4L * own < leftForToken) {
      return Optional.empty();
    }
    return Optional.of(
        "%s already has %d calls that wait for approval, %d of them for this actor"
            .formatted(caller.agentId(), askers.size(), own));
  }
}
