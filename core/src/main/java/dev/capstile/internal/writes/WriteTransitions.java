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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The changes that an intent goes through once its call has been sent. */
public final class WriteTransitions {
  private static final IntentRecord.Progress UNKNOWN =
      new IntentRecord.Progress(IntentRecord.State.UNKNOWN, null, null, null);

  /** Where the answer to a write stands when it is recorded. */
  public enum Delivery {
    /** The caller has a key, so it can ask again and nothing needs tracking. */
    NOT_TRACKED,
    /** It is about to be handed over. Unless that is confirmed soon, it counts as undelivered. */
    UNDER_WAY,
    /** The caller has gone, or was told that the outcome is unknown. */
    UNDELIVERED;

    /** The value of {@link IntentRecord.Progress#undeliveredFrom}. */
    public @Nullable Instant undeliveredFrom(Instant now) {
      return switch (this) {
        case NOT_TRACKED -> null;
        case UNDER_WAY -> now.plus(Leases.LENGTH);
        case UNDELIVERED -> now;
      };
    }
  }

  private WriteTransitions() {}

  /**
   * The write may or may not have happened. Its key stays taken until that is known.
   *
   * @param kept what {@link WriteInDoubt#encode} wrote; null if nothing is known
   */
  public static void unknown(Transaction ledger, String callId, @Nullable String kept) {
    ledger
        .intents()
        .advance(callId, new IntentRecord.Progress(IntentRecord.State.UNKNOWN, null, null, kept));
  }

  /** The tool has answered. The answer is kept for as long as the key and the dedupe window. */
  public static void answered(
      Transaction ledger, IntentRecord intent, String answer, Delivery delivery, Duration keep) {
    IntentRecord.Write write = requireNonNull(intent.write());
    Instant until = ledger.now().plus(keep);
    if (write.dedupe() != null && write.dedupe().until().isAfter(until)) {
      until = write.dedupe().until();
    }
    var progress =
        new IntentRecord.Progress(
            IntentRecord.State.ANSWERED, until, delivery.undeliveredFrom(ledger.now()), answer);
    // A person may have freed the key just before the tool's own word came.
    if (!ledger.intents().advance(intent.callId(), progress) && isFree(ledger.intents(), write)) {
      ledger.intents().add(new IntentRecord(intent.callId(), write, progress));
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
            write.fingerprint(),
            write.sessionId(),
            write.toolKey(),
            null,
            List.of(),
            write.authorization(),
            List.of());
    var progress =
        new IntentRecord.Progress(
            IntentRecord.State.ANSWERED, ledger.now().plus(keep), null, first.progress().answer());
    ledger.intents().add(new IntentRecord(callId, keyOnly, progress));
  }

  /**
   * The write's own session has sent it again, so it may have stopped listening for the first
   * answer. Only handing the answer to a retry counts as telling it.
   */
  static void retried(Transaction ledger, IntentRecord running) {
    if (running.progress().undeliveredFrom() == null) {
      var progress =
          new IntentRecord.Progress(
              IntentRecord.State.RUNNING, running.progress().until(), ledger.now(), null);
      ledger.intents().advance(running.callId(), progress);
    }
  }

  /** An undelivered answer is being handed to a retry. Its key is kept as long again from now. */
  public static void redeliver(Transaction ledger, IntentRecord intent, Duration keep) {
    answered(ledger, intent, requireNonNull(intent.progress().answer()), Delivery.UNDER_WAY, keep);
  }

  /**
   * Erases some intents whose time is up, and says whether more may be left. One whose caller has
   * not been told of it loses only its result, and stays until the caller has been.
   */
  public static boolean eraseExpired(Transaction ledger) {
    List<IntentRecord> undelivered = ledger.intents().expiredUndelivered();
    for (IntentRecord intent : undelivered) {
      String answer = StoredResult.of(intent).withoutResult().encode(Long.MAX_VALUE);
      var progress =
          new IntentRecord.Progress(
              IntentRecord.State.ANSWERED, null, intent.progress().undeliveredFrom(), answer);
      ledger.intents().advance(intent.callId(), progress);
    }
    return ledger.intents().eraseExpired() || !undelivered.isEmpty();
  }

  /**
   * Erases what the tool said to a write, and keeps its key, so that a retry is still a replay. An
   * unknown write loses its arguments. False if there was nothing to erase.
   */
  public static boolean eraseResult(Transaction ledger, IntentRecord intent) {
    return withoutResult(intent)
        .filter(erased -> ledger.intents().advance(intent.callId(), erased))
        .isPresent();
  }

  /** Whether {@link #eraseResult} would find something to erase. */
  public static boolean hasResult(IntentRecord intent) {
    return withoutResult(intent).isPresent();
  }

  private static Optional<IntentRecord.Progress> withoutResult(IntentRecord intent) {
    IntentRecord.Progress kept = intent.progress();
    if (kept.answer() == null) {
      return Optional.empty();
    }
    if (kept.state() == IntentRecord.State.UNKNOWN) {
      return Optional.of(UNKNOWN);
    }
    String failure = StoredResult.of(intent).failure() == null ? null : "its message was erased";
    String erased = new StoredResult(failure, null, "its result was erased").encode(Long.MAX_VALUE);
    return erased.equals(kept.answer())
        ? Optional.empty()
        : Optional.of(
            new IntentRecord.Progress(kept.state(), kept.until(), kept.undeliveredFrom(), erased));
  }

  /** Records an ending for a write's earlier sendings, whose doubt it settles too. */
  public static void settleEarlierSendings(
      Transaction ledger, IntentRecord intent, String outcome) {
    IntentRecord.Write write = intent.write();
    for (String earlier : write == null ? List.<String>of() : write.earlierSendings()) {
      Map<String, Object> detail = Map.of(AuditedCall.RESENT_AS, intent.callId());
      ledger.append(
          new ChainEntry.Settled(earlier, new RecordedOutcome(outcome, null, null, detail)));
    }
  }

  /** The call's process is gone. */
  static IntentRecord lapse(Transaction ledger, IntentRecord intent) {
    String callId = intent.callId();
    if (intent.write() == null) {
      ledger.intents().remove(callId);
    } else {
      unknown(ledger, callId, null);
    }
    Map<String, Object> detail = Map.of("message", "the process that ran the call went away");
    String outcome = intent.write() == null ? "error" : "unknown";
    ledger.append(new ChainEntry.Settled(callId, new RecordedOutcome(outcome, null, null, detail)));
    return new IntentRecord(callId, intent.write(), UNKNOWN);
  }

  private static boolean isFree(IntentRows intents, IntentRecord.Write write) {
    return (write.key() == null || intents.byKey(write.key()).isEmpty())
        && (write.dedupe() == null || intents.byDedupe(write.dedupe().hash()).isEmpty());
  }
}
