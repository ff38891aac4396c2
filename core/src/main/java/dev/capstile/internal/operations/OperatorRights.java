package dev.capstile.internal.operations;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.internal.text.FieldText;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides what an operator may do, whichever way they ask. A refusal is recorded in the audit. */
public record OperatorRights(Journal journal) {
  /**
   * Lets only an admin through.
   *
   * @param action what they want, such as {@code suspend an agent}
   */
  public void requireAdmin(Operator by, String action) {
    lacksRole(by, OperatorRole.ADMIN).ifPresent(why -> refuse(by, action, null, why));
  }

  void requireApprover(Operator by, String id, @Nullable Approval request, boolean approves) {
    whyNotAnswer(by, request, approves)
        .ifPresent(
            why ->
                refuse(
                    by,
                    "answer " + FieldText.clip(id),
                    request == null ? null : request.agentId(),
                    why));
  }

  /** Of a request that is gone or answered, only the role is checked. */
  static Optional<String> whyNotAnswer(Operator by, @Nullable Approval request, boolean approves) {
    return lacksRole(by, OperatorRole.APPROVER)
        .or(
            () ->
                request == null || request.answer() != null
                    ? Optional.empty()
                    : notAnApprover(by, ApprovalDetails.of(request), approves));
  }

  private static Optional<String> lacksRole(Operator by, OperatorRole needed) {
    return by.has(needed)
        ? Optional.empty()
        : Optional.of(
            "that takes the role " + needed.code() + ", and theirs is " + by.role().code());
  }

  private static Optional<String> notAnApprover(
      Operator by, ApprovalDetails call, boolean approves) {
    // Letter case is ignored, because issuers and people vary it in the same address.
    boolean own = by.name().strip().equalsIgnoreCase(call.actorId().strip());
    // The gate's OS user can edit the policy anyway, and is often the only person there is.
    boolean runsTheGate = by.name().equals(System.getProperty("user.name"));
    if (own && (!call.approvers().isEmpty() || (approves && !runsTheGate))) {
      return Optional.of("the call was made for them, so someone else must answer it");
    }
    return call.approvers().stream()
        .filter(groups -> Collections.disjoint(groups, by.groups()))
        .findFirst()
        .map(groups -> "that takes an operator of the group " + String.join(" or ", groups));
  }

  private void refuse(Operator by, String action, @Nullable String agentId, String why) {
    journal.append(
        new ChainEntry.Event(
            "operator_refused",
            agentId,
            by.name(),
            new TreeMap<>(Map.of("action", action, "why", why))));
    throw new NotPermitted(by.name() + " may not " + action + ": " + why);
  }
}
