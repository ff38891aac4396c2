package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.writes.Leases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last step before the tool: the intent, with all that it uses up, in one commit. */
final class IntentStep {
  private IntentStep() {}

  /** Admits a new call. */
  static Admission record(Transaction ledger, PreparedCall prepared) {
    if (prepared.received().request().receipt().isAbandoned()) {
      var unsent = new Outcome.Failure(prepared.call().id(), "cancelled before it was sent", null);
      return prepared.end(ledger, unsent, Map.of());
    }
    CallRecord record = prepared.record().with(ApprovalStep.use(ledger, prepared));
    List<Charge> charges = LimitStep.charge(ledger, prepared);
    ledger.append(new ChainEntry.Intent(record));
    Duration deadline = prepared.deadline();
    IntentRecord intent =
        deadline == null
            ? running(ledger, prepared.call(), prepared.write())
            : ExternalCalls.allow(ledger, record.callId(), deadline);
    return admit(ledger, new Admission.Admitted(prepared.call(), intent, false, charges));
  }

  /** Admits the dry run that shows an approver what a call would do. It uses nothing up. */
  static Admission preview(Transaction ledger, PreparedCall prepared) {
    AuthorizedCall dryRun = prepared.call().asPreview();
    ledger.append(new ChainEntry.Intent(dryRun.state().toRecord()));
    IntentRecord intent = running(ledger, dryRun, null);
    return new Admission.NeedsPreview(
        admit(ledger, new Admission.Admitted(dryRun, intent, false, List.of())));
  }

  /**
   * Admits an idempotent write in place of one in doubt. The tool gets the same key as then, and
   * the first sending has paid the limits.
   */
  static Admission resend(Transaction ledger, PreparedCall prepared, IntentRecord first) {
    ledger.intents().remove(first.callId());
    Map<String, Object> detail = Map.of(AuditedCall.RESENT_AS, prepared.call().id());
    ledger.append(
        new ChainEntry.Settled(first.callId(), new RecordedOutcome("unknown", null, null, detail)));
    ledger.append(new ChainEntry.Intent(prepared.record()));
    IntentRecord intent =
        running(ledger, prepared.call(), inPlaceOf(first, requireNonNull(prepared.write())));
    return admit(ledger, new Admission.Admitted(prepared.call(), intent, true, List.of()));
  }

  /** This sending may be the one that takes effect, so the session and the window are its own. */
  private static IntentRecord.Write inPlaceOf(IntentRecord inDoubt, IntentRecord.Write again) {
    IntentRecord.Write first = requireNonNull(inDoubt.write());
    IntentRecord.Dedupe dedupe = first.dedupe();
    if (dedupe != null && again.dedupe() != null) {
      dedupe = new IntentRecord.Dedupe(dedupe.hash(), again.dedupe().until());
    }
    return new IntentRecord.Write(
        first.key(),
        again.fingerprint(),
        again.sessionId(),
        first.toolKey(),
        dedupe,
        again.resources(),
        again.authorization(),
        Stream.concat(first.earlierSendings().stream(), Stream.of(inDoubt.callId())).toList());
  }

  private static IntentRecord running(
      Transaction ledger, AuthorizedCall call, IntentRecord.@Nullable Write write) {
    return new IntentRecord(call.id(), write, Leases.running(ledger.now()));
  }

  private static Admission.Admitted admit(Transaction ledger, Admission.Admitted admitted) {
    ledger.intents().add(admitted.intent());
    return admitted;
  }
}
