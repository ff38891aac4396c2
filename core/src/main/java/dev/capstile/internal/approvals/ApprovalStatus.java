package dev.capstile.internal.approvals;

import dev.capstile.internal.store.AlertCause;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.Store;
import java.util.List;
import java.util.Map;

/** What has become of the request that a pending call made, as members of the call's answer. */
public final class ApprovalStatus {
  private static final Map<String, Object> EXPIRED =
      told("expired", "the request expired, and this call has not run; make it again to ask anew");

  private ApprovalStatus() {}

  /** What the caller is told of a rejection. */
  public static String rejection(Approval.Answer answer) {
    return "a person rejected this call" + (answer.why() == null ? "" : ": " + answer.why());
  }

  /** The members {@code approval} and, unless it still waits, {@code message}. */
  public static Map<String, Object> of(Store store, String id) {
    return store
        .journal()
        .commit(
            ledger -> ledger.approvals().byId(id).map(it -> stored(it, it.expiredAt(ledger.now()))))
        .orElseGet(() -> ended(store, id));
  }

  private static Map<String, Object> stored(Approval request, boolean expired) {
    Approval.Answer given = request.answer();
    if (given != null && !given.approved()) {
      return told("rejected", rejection(given));
    }
    if (expired) {
      return EXPIRED;
    }
    return given == null
        ? Map.of("approval", "waiting")
        : told("approved", "a person approved this call; make it again, and it runs once");
  }

  /** An approval that ends in any way but by its use leaves an event that says so. */
  private static Map<String, Object> ended(Store store, String id) {
    List<String> events =
        store.audit().eventsOf("approvalId", id).stream().map(row -> row.event().type()).toList();
    if (events.contains(AlertCause.APPROVAL_REJECTED)) {
      return told("rejected", "a person rejected this call");
    }
    if (events.contains("approval_outdated") || events.contains("approval_erased")) {
      return told(
          "withdrawn", "the request was erased, or its preview changed; this call has not run");
    }
    return events.contains(AlertCause.APPROVAL_GRANTED) && !events.contains("approval_expired")
        ? told("used", "a person approved this call, and a retry of it was let through")
        : EXPIRED;
  }

  private static Map<String, Object> told(String status, String message) {
    return Map.of("approval", status, "message", message);
  }
}
