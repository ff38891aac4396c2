package dev.capstile.internal.path;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.internal.claim.Leases;
import dev.capstile.internal.limit.Charge;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Ending;
import dev.capstile.internal.store.Entry;
import dev.capstile.internal.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last step before the tool: the intent, with all that it uses up, in one commit. */
public final class Intents {
  private Intents() {}

  /** Admits a new call. */
  public static Admission record(Transaction ledger, Attempt attempt) {
    if (attempt.passage.request().exchange().isAbandoned()) {
      var unsent =
          new Outcome.Failure(attempt.passage.callId(), "cancelled before it was sent", null);
      return attempt.end(ledger, unsent, Map.of());
    }
    CallRecord record = attempt.record.with(Approvals.use(ledger, attempt));
    return admit(ledger, record, attempt.write, false, Limits.charge(ledger, attempt));
  }

  /** Admits the dry run that shows an approver what a call would do. It uses nothing up. */
  static Admission preview(Transaction ledger, Attempt attempt) {
    Cleared dryRun = attempt.call.asDryRun();
    return new Admission.Previewing(
        dryRun, admit(ledger, dryRun.passage.toRecord(), null, false, List.of()));
  }

  /**
   * Admits an idempotent write in place of one in doubt. The tool gets the same key as then, and
   * the first sending has paid the limits.
   */
  static Admission resend(Transaction ledger, Attempt attempt, Claim first) {
    ledger.claims().remove(first.callId());
    Map<String, Object> detail = Map.of(AuditedCall.RESENT_AS, attempt.passage.callId());
    ledger.append(new Entry.Settled(first.callId(), new Ending("unknown", null, null, detail)));
    return admit(
        ledger, attempt.record, inPlaceOf(first, requireNonNull(attempt.write)), true, List.of());
  }

  /** This sending may be the one that takes effect, so the session and the window are its own. */
  private static Claim.Write inPlaceOf(Claim inDoubt, Claim.Write again) {
    Claim.Write first = requireNonNull(inDoubt.write());
    Claim.Dedupe dedupe = first.dedupe();
    if (dedupe != null && again.dedupe() != null) {
      dedupe = new Claim.Dedupe(dedupe.hash(), again.dedupe().until());
    }
    return new Claim.Write(
        first.key(),
        again.likeness(),
        again.sessionId(),
        first.toolKey(),
        dedupe,
        again.resources(),
        again.grounds(),
        Stream.concat(first.earlierSendings().stream(), Stream.of(inDoubt.callId())).toList());
  }

  private static Admission.Admitted admit(
      Transaction ledger,
      CallRecord record,
      Claim.@Nullable Write write,
      boolean resend,
      List<Charge> charges) {
    var claim = new Claim(record.callId(), write, Leases.running(ledger.now()));
    ledger.append(new Entry.Intent(record));
    ledger.claims().add(claim);
    return new Admission.Admitted(claim, resend, charges);
  }
}
