package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.approvals.ApprovalStatus;
import dev.capstile.internal.approvals.PendingMessage;
import dev.capstile.internal.approvals.PendingQuota;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The step that brings in a person. Checking uses nothing up; {@link #use} does, with the intent.
 */
final class ApprovalStep {
  /** A preview that differs every time would have one call ask for ever. */
  private static final int MAX_REQUESTS_OF_A_CALL = 3;

  private static final String APPROVAL_ID = "approvalId";

  private ApprovalStep() {}

  /** Deals with a call that lacks its approval. Empty if it needs none, or has one. */
  static Optional<Admission> check(Transaction ledger, PreparedCall prepared) {
    NeededApproval needed = prepared.needed();
    Approval approval = needed == null ? null : live(ledger, needed);
    String named = prepared.received().request().approvalOptions().approvalId();
    if (named != null
        && prepared.received().waited().approvalId() == null
        && (approval == null || !approval.id().equals(named))) {
      return Optional.of(namedApprovalDoesNotApply(ledger, prepared, named));
    }
    if (needed == null) {
      return Optional.empty();
    }
    if (approval != null) {
      Approval.Answer answer = approval.answer();
      if (answer == null) {
        return Optional.of(pending(ledger, prepared, approval, false));
      }
      if (!answer.approved()) {
        return Optional.of(rejected(ledger, prepared, approval, answer));
      }
    }
    if (approval == null && prepared.received().waited().approvalId() != null) {
      return Optional.of(approvalGone(ledger, prepared));
    }
    if (prepared.call().preview() != null && needed.previewHash == null) {
      return Optional.of(IntentStep.preview(ledger, prepared));
    }
    if (approval != null) {
      if (needed.hasPreviewOf(approval)) {
        return Optional.empty();
      }
      ApprovalInbox.withdraw(ledger, approval, "approval_outdated");
    }
    return Optional.of(request(ledger, prepared, needed));
  }

  /** Uses up the approval that {@link #check} found, and returns what the audit keeps of it. */
  static Map<String, Object> use(Transaction ledger, PreparedCall prepared) {
    if (prepared.needed() == null) {
      return Map.of();
    }
    Approval approval = requireNonNull(live(ledger, prepared.needed()));
    ledger.approvals().remove(approval.id());
    return new TreeMap<>(
        Map.of(APPROVAL_ID, approval.id(), "approver", requireNonNull(approval.answer()).by()));
  }

  private static @Nullable Approval live(Transaction ledger, NeededApproval needed) {
    Approval approval = needed.findIn(ledger.approvals()).orElse(null);
    if (approval != null && approval.expiredAt(ledger.now())) {
      ApprovalInbox.expire(ledger, approval);
      return null;
    }
    return approval;
  }

  private static Admission request(
      Transaction ledger, PreparedCall prepared, NeededApproval needed) {
    ReceivedCall received = prepared.received();
    String agentId = received.identity().agentId();
    if (needed.details == null) {
      return prepared.refuse(
          ledger,
          Reason.TOO_LARGE,
          "this call needs approval, and is too large to show: over 1 MiB, or nested too deeply");
    }
    if (received.waited().requestsMade() >= MAX_REQUESTS_OF_A_CALL) {
      return prepared.refuse(
          ledger,
          Reason.APPROVAL_REJECTED,
          "the tool's preview keeps changing, so no approval of it holds");
    }
    var asker = CallerKey.of(received.identity(), received.call().get(Field.ACTOR_ID));
    Optional<String> full = PendingQuota.whyFull(asker, ledger.approvals().askers(agentId));
    if (full.isPresent()) {
      return prepared.refuse(ledger, Reason.LIMIT_REACHED, full.get());
    }
    Instant now = ledger.now();
    Instant expiresAt = now.plus(received.config().approvals().ttl());
    var approval =
        new Approval(
            Ids.shortId("apr"),
            needed.binding,
            agentId,
            now,
            expiresAt,
            needed.previewHash,
            needed.details,
            null);
    ledger.approvals().add(approval, asker);
    Map<String, Object> detail =
        new TreeMap<>(
            Map.of(
                APPROVAL_ID,
                approval.id(),
                "argsHash",
                received.argsHash(),
                "callId",
                received.id(),
                "tool",
                prepared.call().tool().name()));
    String actor = requireNonNullElse(received.call().get(Field.ACTOR_ID), agentId);
    ledger.append(new ChainEntry.Event("approval_requested", agentId, actor, detail));
    return pending(ledger, prepared, approval, true);
  }

  private static Admission pending(
      Transaction ledger, PreparedCall prepared, Approval approval, boolean isNew) {
    ReceivedCall received = prepared.received();
    if (CallWaiter.waitsFor(received, approval)) {
      return new Admission.WaitsForApproval(approval, isNew);
    }
    PendingMessage usual =
        received.request().door() == Door.JAVA
            ? PendingMessage.PLAIN
            : PendingMessage.WITH_COMMANDS;
    String message =
        requireNonNullElse(received.config().approvals().message(), usual)
            .of(prepared.call().tool().name(), approval.id());
    String why = prepared.call().whySessionAsks();
    if (why != null) {
      message += " Tell your user why it waits: " + why + ", which a stranger could have written.";
    }
    var outcome = new Outcome.Pending(received.id(), approval.id(), message);
    return prepared.end(ledger, outcome, Map.of(APPROVAL_ID, approval.id()));
  }

  /** Asking anew would have a person approve, and the tool run, what may just have run. */
  private static Admission approvalGone(Transaction ledger, PreparedCall prepared) {
    return prepared.refuse(
        ledger,
        Reason.APPROVAL_REJECTED,
        "this call has not run: %s, which it waited for, has expired or was used by an equal call"
            .formatted(prepared.received().waited().approvalId()));
  }

  /**
   * Using up the approval is what keeps a host and the caller from both running the call. So a call
   * that would not use it up, as when the policy has come to allow it, is left to its caller.
   */
  private static Admission namedApprovalDoesNotApply(
      Transaction ledger, PreparedCall prepared, String id) {
    ledger
        .approvals()
        .byId(id)
        .ifPresent(stale -> ApprovalInbox.withdraw(ledger, stale, "approval_outdated"));
    return prepared.refuse(
        ledger,
        Reason.APPROVAL_REJECTED,
        "nothing ran now: %s was used already, has expired, or was given under a policy that has changed"
            .formatted(id));
  }

  private static Admission rejected(
      Transaction ledger, PreparedCall prepared, Approval approval, Approval.Answer answer) {

    var outcome =
        new Outcome.Blocked(
            prepared.call().id(),
            Reason.APPROVAL_REJECTED,
            ApprovalStatus.rejection(answer),
            List.of());
    return prepared.end(
        ledger,
        outcome,
        new TreeMap<>(Map.of(APPROVAL_ID, approval.id(), "approver", answer.by())));
  }
}
