package dev.capstile.app.cli.approval;

import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;

/** Finds the request that a person has named. */
final class ApprovalLookup {
  private ApprovalLookup() {}

  /** The request, if it still waits for its answer; otherwise a {@link UsageError} says why not. */
  static Approval pending(OperatorActions operations, String id) {
    Approval approval = operations.approval(id).orElseThrow(() -> gone(id));
    Approval.Answer answer = approval.answer();
    if (answer != null) {
      throw new UsageError(
          "%s was already %s by %s"
              .formatted(id, answer.approved() ? "approved" : "rejected", answer.by()));
    }
    return approval;
  }

  private static UsageError gone(String id) {
    return new UsageError(
        "no request has the id '%s': it was used, has expired, or was never made; see 'capstile approvals'"
            .formatted(id));
  }
}
