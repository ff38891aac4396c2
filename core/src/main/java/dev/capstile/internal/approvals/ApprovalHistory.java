package dev.capstile.internal.approvals;

import dev.capstile.internal.store.AuditedEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has happened to one request, as the audit's events tell. It outlasts the request. */
public record ApprovalHistory(List<AuditedEvent> events) {
  /** A person's yes or no. */
  public record Answered(boolean approved, String by, Instant at, @Nullable String why) {}

  /** Empty if the request was never made, or its event was pruned. */
  public Optional<AuditedEvent> requested() {
    return first("approval_requested");
  }

  public Optional<Answered> answer() {
    return first("approval_granted", "approval_rejected")
        .map(
            found ->
                new Answered(
                    found.event().type().equals("approval_granted"),
                    found.event().by(),
                    found.time(),
                    (String) found.event().detail().get("why")));
  }

  /** The event by which the request ended without being used. */
  public Optional<AuditedEvent> withdrawn() {
    return first("approval_expired", "approval_outdated", "approval_erased");
  }

  /**
   * A member of the event that made the request: {@code tool}, {@code callId} or {@code argsHash}.
   */
  public Optional<String> ofRequest(String member) {
    return requested().map(found -> (String) found.event().detail().get(member));
  }

  private Optional<AuditedEvent> first(String... types) {
    return events.stream()
        .filter(found -> List.of(types).contains(found.event().type()))
        .findFirst();
  }
}
