package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.StoredResult;
import dev.capstile.internal.writes.WriteInDoubt;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.internal.writes.WriteTransitions;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The second commit of one call: its outcome in the audit, and its answer under its key. */
final class OutcomeCommit {
  private final AuthorizedCall call;
  private final Admission.Admitted admitted;
  private final Outcome outcome;

  /** What a retry gets; null if the tool did not answer a write. */
  private final @Nullable String answer;

  /** What a person needs to resolve the write; null unless its answer was lost. */
  private final @Nullable String doubt;

  private final boolean neverReached;

  OutcomeCommit(Admission.Admitted admitted, ToolReply reply) {
    this.call = admitted.call();
    this.admitted = admitted;
    // That the second sending did nothing says nothing about the first.
    ToolReply known =
        admitted.resend() && reply instanceof ToolReply.NotReached notReached
            ? new ToolReply.Lost(notReached.message(), null)
            : reply;
    this.neverReached = known instanceof ToolReply.NotReached;
    this.outcome = ToolInvoker.outcome(call, known);
    this.doubt =
        call.isWrite() && known instanceof ToolReply.Lost lost
            ? WriteInDoubt.encode(lost.message(), call.resolved().args())
            : null;
    this.answer = admitted.intent().write() == null ? null : kept(known, settings());
  }

  Outcome outcome() {
    return outcome;
  }

  boolean keepsAnswer() {
    return answer != null;
  }

  List<LockKey> locks() {
    return LockKey.ofCall(admitted.intent().callId());
  }

  /** The work of the commit. */
  Consumer<Transaction> work(WriteTransitions.Delivery delivery) {
    IntentRecord intent = admitted.intent();
    var entry =
        new ChainEntry.Settled(
            intent.callId(), CallRecorder.ending(call.received(), outcome, Map.of()));
    return ledger -> {
      ledger.append(entry);
      if (isSuperseded(ledger, intent)) {
        return;
      }
      if (answer != null) {
        WriteTransitions.answered(ledger, intent, answer, delivery, settings().keep());
        WriteTransitions.settleEarlierSendings(ledger, intent, outcome.code());
        if (failedCleanly()) {
          ledger.intents().releaseDedupe(intent.callId());
        }
      } else if (outcome instanceof Outcome.Unknown) {
        WriteTransitions.unknown(ledger, intent.callId(), doubt);
      } else {
        giveBackIfNeverReached(ledger, intent);
        ledger.intents().remove(intent.callId());
      }
    };
  }

  /** The same, if the intent was committed and nobody has settled it for good. */
  Consumer<Transaction> workIfOpen() {
    Consumer<Transaction> work = work(WriteTransitions.Delivery.NOT_TRACKED);
    return ledger ->
        ledger
            .intents()
            .byCall(admitted.intent().callId())
            .filter(intent -> intent.progress().state() != IntentRecord.State.ANSWERED)
            .ifPresent(intent -> work.accept(ledger));
  }

  /** The intent goes in the same commit, so work that is tried again gives nothing back twice. */
  private void giveBackIfNeverReached(Transaction ledger, IntentRecord intent) {
    if (neverReached && ledger.intents().byCall(intent.callId()).isPresent()) {
      admitted.charges().forEach(charge -> charge.giveBack(ledger));
    }
  }

  /**
   * The write was sent again, and that sending answers the caller. Keeping this answer too, as one
   * that was not delivered, would swallow the next equal write.
   */
  private boolean isSuperseded(Transaction ledger, IntentRecord intent) {
    return call.tool().mapping().retries().idempotent()
        && ledger.intents().byCall(intent.callId()).isEmpty();
  }

  /** A tool may report a failure after it has acted, unless its mapping says that it never does. */
  private boolean failedCleanly() {
    return outcome instanceof Outcome.Failure
        && call.tool().mapping().retries().failsCleanly()
        && !admitted.resend();
  }

  private WriteSettings settings() {
    return call.received().config().writes();
  }

  private static @Nullable String kept(ToolReply reply, WriteSettings settings) {
    return switch (reply) {
      case ToolReply.Done(var result) ->
          new StoredResult(null, result, null).encode(settings.maxResultBytes());
      case ToolReply.Failed(var message, var result) ->
          new StoredResult(FieldText.clip(message), result, null).encode(settings.maxResultBytes());
      case ToolReply.NotReached notReached -> null;
      case ToolReply.Lost lost -> null;
    };
  }
}
