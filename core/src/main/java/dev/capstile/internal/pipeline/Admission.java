package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.writes.DuplicateStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the steps before the tool make of a call. */
sealed interface Admission {

  /** The call waits for nothing more. */
  sealed interface Final extends Admission {}

  /**
   * The call is recorded and over.
   *
   * @param replayOf the write whose undelivered answer this hands over, if it does
   * @param outdated see {@link CallResult#outdated}
   */
  record Ended(CallState call, Outcome outcome, @Nullable String replayOf, boolean outdated)
      implements Final {
    Ended(CallState call, Outcome outcome) {
      this(call, outcome, null, false);
    }
  }

  /**
   * The intent is recorded, and the tool may run.
   *
   * @param resend whether an earlier sending of the same write may have had its effect
   * @param charges what the call was charged to limits
   */
  record Admitted(AuthorizedCall call, IntentRecord intent, boolean resend, List<Charge> charges)
      implements Final {}

  /** Nothing is recorded yet. An equal call is running, and how that ends decides. */
  record WaitsForEqualCall(DuplicateStatus.UnderWay status) implements Admission {}

  /** The call is not recorded yet, but its request for approval is. */
  record WaitsForApproval(Approval approval, boolean isNew) implements Admission {}

  /** The approver must see what the tool would do. The intent of that dry run is recorded. */
  record NeedsPreview(Admitted dryRun) implements Admission {}

  /** Nothing is recorded yet. The call was judged by another state than its session has. */
  record SessionDiffers(SessionState stored) implements Admission {}
}
