package dev.capstile.internal.writes;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.IntentRows;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes that a claim goes through once its call has been sent. */
public final class WriteTransitions {
  private static final IntentRecord.Progress UNKNOWN =
      new IntentRecord.Progress(IntentRecord.State.UNKNOWN, null, null, null);

  /** Where the answer to a write stands when it is recorded. */
  public enum Delivery {
    /** The caller has a key, so it can ask again and nothing needs tracking. */
    NOT_TRACKED,
    /** It is about to be handed over. Unless that is confirmed soon, it counts as unheard. */
    UNDER_WAY,
    /** The caller has gone, or was told that the outcome is unknown. */
    UNHEARD;

    /** The value of {@link IntentRecord.Progress#unheardFrom}. */
    public @Nullable Instant unheardFrom(Instant now) {
      return switch (this) {
        case NOT_TRACKED -> null;
        case UNDER_WAY -> now.plus(Leases.LENGTH);
        case UNHEARD -> now;
      };
    }
  }

  private WriteTransitions() {}

  /** The write may or may not have happened. Its key stays taken until that is known. */
  public static void unknown(Transaction ledger, String callId) {
    ledger.claims().advance(callId, UNKNOWN);
  }

  /** The tool has answered. The answer is kept for as long as the key and the dedupe window. */
  public static void answered(
      Transaction ledger, IntentRecord claim, String answer, Delivery delivery, Duration keep) {
    IntentRecord.Write write = requireNonNull(claim.write());
    Instant until = ledger.now().plus(keep);
    if (write.dedupe() != null && write.dedupe().until().isAfter(until)) {
      until = write.dedupe().until();
    }
    var progress =
        new IntentRecord.Progress(
            IntentRecord.State.ANSWERED, until, delivery.unheardFrom(ledger.now()), answer);
    // A person may have freed the key just before the tool's own word came.
    if (!ledger.claims().advance(claim.callId(), progress) && isFree(ledger.claims(), write)) {
      ledger.claims().add(new IntentRecord(claim.callId(), write, progress));
    }
  }

  /**
   * A write was given an earlier one's answer by dedupe. Its own key now stands for that answer
   * too, or a retry after the dedupe window would run. It touched no resource.
   */
  public static void shareAnswer(
      Transaction ledger,
      IntentRecord first,
      String callId,
      IntentRecord.Write write,
      Duration keep) {
    if (write.key() == null) {
      return;
    }
    var keyOnly =
        new IntentRecord.Write(
            write.key(),
            write.likeness(),
            write.sessionId(),
            write.toolKey(),
            null,
            List.of(),
            write.grounds(),
            List.of());
    var progress =
        new IntentRecord.Progress(
            IntentRecord.State.ANSWERED, ledger.now().plus(keep), null, first.progress().answer());
    ledger.claims().add(new IntentRecord(callId, keyOnly, progress));
  }

  /**
   * The write's own session has sent it again, so it may have stopped listening for the first
   * answer. Only handing the answer to a retry counts as telling it.
   */
  static void retried(Transaction ledger, IntentRecord running) {
    if (running.progress().unheardFrom() == null) {
      var progress =
          new IntentRecord.Progress(
              IntentRecord.State.RUNNING, running.progress().until(), ledger.now(), null);
      ledger.claims().advance(running.callId(), progress);
    }
  }

  /** An unheard answer is being handed to a retry. Its key is kept as long again from now. */
  public static void retold(Transaction ledger, IntentRecord claim, Duration keep) {
    answered(ledger, claim, requireNonNull(claim.progress().answer()), Delivery.UNDER_WAY, keep);
  }

  /**
   * Erases some claims whose time is up, and says whether more may be left. One whose caller has
   * not been told of it loses only its result, and stays until the caller has been.
   */
  public static boolean eraseExpired(Transaction ledger) {
    List<IntentRecord> unheard = ledger.claims().expiredUnheard();
    for (IntentRecord claim : unheard) {
      String answer = StoredResult.of(claim).withoutResult().encode(Long.MAX_VALUE);
      var progress =
          new IntentRecord.Progress(
              IntentRecord.State.ANSWERED, null, claim.progress().unheardFrom(), answer);
      ledger.claims().advance(claim.callId(), progress);
    }
    return ledger.claims().eraseExpired() || !unheard.isEmpty();
  }

  /** Records an ending for a write's earlier sendings, whose doubt it settles too. */
  public static void settleEarlierSendings(Transaction ledger, IntentRecord claim, String outcome) {
    IntentRecord.Write write = claim.write();
    for (String earlier : write == null ? List.<String>of() : write.earlierSendings()) {
      Map<String, Object> detail = Map.of(AuditedCall.RESENT_AS, claim.callId());
      ledger.append(
          new ChainEntry.Settled(earlier, new RecordedOutcome(outcome, null, null, detail)));
    }
  }

  /** The call's process is gone. */
  static IntentRecord lapse(Transaction ledger, IntentRecord claim) {
    String callId = claim.callId();
    if (claim.write() == null) {
      ledger.claims().remove(callId);
    } else {
      unknown(ledger, callId);
    }
    Map<String, Object> detail = Map.of("message", "the process that ran the call went away");
    String outcome = claim.write() == null ? "error" : "unknown";
    ledger.append(new ChainEntry.Settled(callId, new RecordedOutcome(outcome, null, null, detail)));
    return new IntentRecord(callId, claim.write(), UNKNOWN);
  }

  private static boolean isFree(IntentRows claims, IntentRecord.Write write) {
    return (write.key() == null || claims.byKey(write.key()).isEmpty())
        && (write.dedupe() == null || claims.byDedupe(write.dedupe().hash()).isEmpty());
  }
}
