package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Entry;
import dev.capstile.internal.store.Stake;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.writes.Fingerprint;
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
 * @param ask null unless the call needs approval
 * @param tolls null unless the call is charged to limits
 */
record PreparedCall(
    AuthorizedCall call,
    CallRecord record,
    @Nullable Duration deadline,
    @Nullable Fingerprint fingerprint,
    Claim.@Nullable Write write,
    @Nullable NeededApproval ask,
    @Nullable Tolls tolls) {

  static PreparedCall of(AuthorizedCall call, @Nullable Duration deadline, Instant now) {
    boolean real = !call.isDryRun();
    Fingerprint fingerprint =
        real && call.isWrite() && deadline == null ? WriteClaims.fingerprint(call) : null;
    return new PreparedCall(
        call,
        call.state().toRecord(),
        deadline,
        fingerprint,
        fingerprint == null ? null : WriteClaims.describe(call, fingerprint, now),
        real && call.needsApproval() ? new NeededApproval(call) : null,
        real && call.isLimited() ? new Tolls(call) : null);
  }

  ReceivedCall received() {
    return call.received();
  }

  /** The locks that the first commit is sure to need. */
  List<Stake> stakes() {
    List<Stake> stakes = new ArrayList<>();
    if (write != null) {
      stakes.add(
          write.key() == null
              ? Stake.Kind.LIKENESS.of(write.likeness())
              : Stake.Kind.KEY.of(write.key()));
      if (write.dedupe() != null) {
        stakes.add(Stake.Kind.DEDUPE.of(write.dedupe().hash()));
      }
    }
    if (ask != null) {
      stakes.add(Stake.Kind.BINDING.of(ask.binding));
      ask.formerBindings.forEach(binding -> stakes.add(Stake.Kind.BINDING.of(binding)));
    }
    if (tolls != null) {
      tolls.all().forEach(toll -> stakes.add(Stake.Kind.COUNTER.of(toll.counter())));
    }
    return stakes;
  }

  /** Ends the call within this commit. */
  Admission.Ended end(Transaction ledger, Outcome outcome, Map<String, Object> detail) {
    ledger.append(new Entry.Answered(record, Recorder.ending(received(), outcome, detail)));
    return new Admission.Ended(call.state(), outcome);
  }

  Admission.Ended refuse(Transaction ledger, Reason reason, String message) {
    return end(ledger, new Outcome.Blocked(call.id(), reason, message, List.of()), Map.of());
  }
}
