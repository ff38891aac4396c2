package dev.capstile.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request for a person's approval, from when it is made until it is used or expires.
 *
 * @param binding the hash of everything that the approval is bound to. Unique.
 * @param previewHash the hash of the tool's preview when the request was made; null if it has none
 * @param details what the approver is shown, as JSON; null once the request is rejected
 * @param answer null while the request is pending
 */
public record Approval(
    String id,
    String binding,
    String agentId,
    Instant requestedAt,
    Instant expiresAt,
    @Nullable String previewHash,
    @Nullable String details,
    @Nullable Answer answer) {

  /** A person's answer. */
  public record Answer(boolean approved, String by, @Nullable String why) {}

  /** Whether a person has said yes. */
  public boolean isApproved() {
    return answer != null && answer.approved();
  }

  /** Whether the request, or its answer, no longer counts. */
  public boolean expiredAt(Instant now) {
    return !now.isBefore(expiresAt);
  }
}
