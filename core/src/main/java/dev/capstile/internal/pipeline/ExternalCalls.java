package dev.capstile.internal.pipeline;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;

/**
 * Calls that someone else carries out, such as an agent with a tool of its own. The gate cannot see
 * them run, so each has a deadline for its report in place of a lease.
 */
public final class ExternalCalls {
  private static final System.Logger LOG = System.getLogger(ExternalCalls.class.getName());

  /** What was said of such a call. */
  public enum Report {
    SUCCEEDED("success"),
    FAILED("error"),
    /** Nothing was said, and nothing will be. */
    NONE(AuditedCall.UNREPORTED);

    private final String outcome;

    Report(String outcome) {
      this.outcome = outcome;
    }
  }

  private ExternalCalls() {}

  /** Records that a call was let through, and returns the intent that waits for its report. */
  static IntentRecord allow(Transaction ledger, String callId, Duration deadline) {
    ledger.append(
        new ChainEntry.Settled(
            callId, new RecordedOutcome(AuditedCall.ALLOWED, null, null, Map.of())));
    var progress =
        new IntentRecord.Progress(
            IntentRecord.State.ALLOWED, ledger.now().plus(deadline), null, null);
    return new IntentRecord(callId, null, progress);
  }

  /** Only the first report counts. If it is lost, the deadline records that none came. */
  static void finish(Journal journal, String callId, Report report) {
    try {
      journal.run(
          LockKey.ofCall(callId),
          ledger ->
              ledger
                  .intents()
                  .byCall(callId)
                  .filter(intent -> intent.progress().state() == IntentRecord.State.ALLOWED)
                  .ifPresent(intent -> record(ledger, callId, report)));
    } catch (StoreException e) {
      LOG.log(Level.WARNING, () -> callId + "'s result was not recorded: " + e.getMessage());
    }
  }

  static void record(Transaction ledger, String callId, Report report) {
    Duration took = Duration.between(Ids.timeOf(callId), ledger.now());
    var ending =
        new RecordedOutcome(
            report.outcome, null, took.isNegative() ? Duration.ZERO : took, Map.of());
    ledger.intents().remove(callId);
    ledger.append(new ChainEntry.Settled(callId, ending));
  }
}
