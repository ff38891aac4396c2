package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.writes.WriteFingerprint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An authorized call with all that its first commit needs, worked out beforehand to keep that
 * short.
 *
 * @param deadline null unless someone else carries the call out
 * @param fingerprint null unless the call is a write that the gate runs
 * @param write null with the fingerprint
 * @param needed null unless the call needs approval
 * @param limitCharges null unless the call is charged to limits
 */
record PreparedCall(
    AuthorizedCall call,
    CallRecord record,
    @Nullable Duration deadline,
    @Nullable WriteFingerprint fingerprint,
    IntentRecord.@Nullable Write write,
    @Nullable NeededApproval needed,
    @Nullable LimitCharges limitCharges) {

  static PreparedCall of(AuthorizedCall call, @Nullable Duration deadline, Instant now) {
    boolean real = !call.isDryRun();
    WriteFingerprint fingerprint =
        real && call.isWrite() && deadline == null ? WriteIdentity.fingerprint(call) : null;
    OpenPermissions open = call.received().request().permissions();
    OpenPermissions.Given given =
        open != null && real && deadline == null ? open.claim(call).orElse(null) : null;
    CallRecord record = call.state().toRecord();
    return new PreparedCall(
        call,
        given == null ? record : record.with(Map.of("permissionId", given.call().id())),
        deadline,
        fingerprint,
        fingerprint == null ? null : WriteIdentity.describe(call, fingerprint, now),
        real && call.needsApproval() && (given == null || !given.approves(call))
            ? new NeededApproval(call, now)
            : null,
        real && call.isLimited()
            ? new LimitCharges(call).without(charge -> given != null && given.paid(charge))
            : null);
  }

  ReceivedCall received() {
    return call.received();
  }

  /** The locks that the first commit is sure to need. */
  List<LockKey> locks() {
    List<LockKey> locks = new ArrayList<>();
    if (write != null) {
      locks.add(
          write.key() == null
              ? LockKey.Kind.FINGERPRINT.of(write.fingerprint())
              : LockKey.Kind.KEY.of(write.key()));
      if (write.dedupe() != null) {
        locks.add(LockKey.Kind.DEDUPE.of(write.dedupe().hash()));
      }
    }
    if (needed != null) {
      locks.add(LockKey.Kind.BINDING.of(needed.binding));
      needed.formerBindings.forEach(binding -> locks.add(LockKey.Kind.BINDING.of(binding)));
    }
    if (limitCharges != null) {
      limitCharges.all().forEach(charge -> locks.add(LockKey.Kind.COUNTER.of(charge.counter())));
    }
    if (call.session() != null) {
      locks.addAll(call.session().session().key().locks());
    }
    return locks;
  }

  /** Ends the call within this commit. */
  Admission.Ended end(Transaction ledger, Outcome outcome, Map<String, Object> detail) {
    ledger.append(
        new ChainEntry.Answered(record, CallRecorder.ending(received(), outcome, detail)));
    return new Admission.Ended(call.state(), outcome);
  }

  Admission.Ended refuse(Transaction ledger, Reason reason, String message) {
    return end(ledger, new Outcome.Blocked(call.id(), reason, message, List.of()), Map.of());
  }
}
