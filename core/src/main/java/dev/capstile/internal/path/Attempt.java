package dev.capstile.internal.path;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.claim.Fingerprint;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Entry;
import dev.capstile.internal.store.Stake;
import dev.capstile.internal.store.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cleared call with what its first commit needs, worked out beforehand to keep that short. */
public final class Attempt {
  final Cleared call;
  final Passage passage;
  final CallRecord record;

  /** Null for a read or a preview. */
  final Claim.@Nullable Write write;

  /** Null for a read or a preview. */
  final @Nullable Fingerprint fingerprint;

  /** Null unless the call needs approval. */
  final @Nullable NeededApproval ask;

  /** Null unless the call is charged to limits. */
  final @Nullable Tolls tolls;

  /** Prepares a call for its first commit. */
  public Attempt(Cleared call, Instant now) {
    this.call = call;
    this.passage = call.passage;
    this.record = passage.toRecord();
    this.fingerprint = call.isWrite() && !call.isDryRun() ? WriteClaims.fingerprint(call) : null;
    this.write = fingerprint == null ? null : WriteClaims.describe(call, fingerprint, now);
    this.ask = call.needsApproval() && !call.isDryRun() ? new NeededApproval(call) : null;
    this.tolls = call.isLimited() && !call.isDryRun() ? new Tolls(call) : null;
  }

  /** What the first commit is sure to contend for. */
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
  Admission.Over end(Transaction ledger, Outcome outcome, Map<String, Object> detail) {
    ledger.append(new Entry.Answered(record, Recorder.ending(passage, outcome, detail)));
    return new Admission.Over(outcome, null);
  }

  Admission.Over refuse(Transaction ledger, Reason reason, String message) {
    return end(ledger, new Outcome.Blocked(passage.callId(), reason, message, List.of()), Map.of());
  }
}
