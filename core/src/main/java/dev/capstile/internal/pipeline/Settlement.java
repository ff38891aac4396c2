package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Entry;
import dev.capstile.internal.store.Stake;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.OneLine;
import dev.capstile.internal.tool.Reply;
import dev.capstile.internal.writes.Fates;
import dev.capstile.internal.writes.KeptAnswer;
import dev.capstile.internal.writes.WriteTerms;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The second commit of one call: its outcome in the audit, and its answer under its key. */
final class Settlement {
  private final AuthorizedCall call;
  private final Admission.Admitted admitted;
  private final Outcome outcome;

  /** What a retry gets; null if the tool did not answer a write. */
  private final @Nullable String answer;

  private final boolean neverReached;

  Settlement(Admission.Admitted admitted, Reply reply) {
    this.call = admitted.call();
    this.admitted = admitted;
    // That the second sending did nothing says nothing about the first.
    Reply known =
        admitted.resend() && reply instanceof Reply.NotReached notReached
            ? new Reply.Lost(notReached.message(), null)
            : reply;
    this.neverReached = known instanceof Reply.NotReached;
    this.outcome = Dispatch.outcome(call, known);
    this.answer = admitted.claim().write() == null ? null : kept(known, terms());
  }

  Outcome outcome() {
    return outcome;
  }

  boolean keepsAnswer() {
    return answer != null;
  }

  List<Stake> stakes() {
    return Stake.ofCall(admitted.claim().callId());
  }

  /** The work of the commit. */
  Consumer<Transaction> work(Fates.Delivery delivery) {
    Claim claim = admitted.claim();
    var entry =
        new Entry.Settled(claim.callId(), Recorder.ending(call.received(), outcome, Map.of()));
    return ledger -> {
      ledger.append(entry);
      if (isSuperseded(ledger, claim)) {
        return;
      }
      if (answer != null) {
        Fates.answered(ledger, claim, answer, delivery, terms().keep());
        Fates.settleEarlierSendings(ledger, claim, outcome.code());
        if (failedCleanly()) {
          ledger.claims().releaseDedupe(claim.callId());
        }
      } else if (outcome instanceof Outcome.Unknown) {
        Fates.unknown(ledger, claim.callId());
      } else {
        giveBackIfNeverReached(ledger, claim);
        ledger.claims().remove(claim.callId());
      }
    };
  }

  /** The same, if the intent was committed and nobody has settled it for good. */
  Consumer<Transaction> workIfOpen() {
    Consumer<Transaction> work = work(Fates.Delivery.NOT_TRACKED);
    return ledger ->
        ledger
            .claims()
            .byCall(admitted.claim().callId())
            .filter(claim -> claim.progress().state() != Claim.State.ANSWERED)
            .ifPresent(claim -> work.accept(ledger));
  }

  /** The claim goes in the same commit, so work that is tried again gives nothing back twice. */
  private void giveBackIfNeverReached(Transaction ledger, Claim claim) {
    if (neverReached && ledger.claims().byCall(claim.callId()).isPresent()) {
      admitted.charges().forEach(charge -> charge.giveBack(ledger));
    }
  }

  /**
   * The write was sent again, and that sending answers the caller. Keeping this answer too, as one
   * that nobody heard, would swallow the next equal write.
   */
  private boolean isSuperseded(Transaction ledger, Claim claim) {
    return call.tool().mapping().repetition().idempotent()
        && ledger.claims().byCall(claim.callId()).isEmpty();
  }

  /** A tool may report a failure after it has acted, unless its mapping says that it never does. */
  private boolean failedCleanly() {
    return outcome instanceof Outcome.Failure
        && call.tool().mapping().repetition().failsCleanly()
        && !admitted.resend();
  }

  private WriteTerms terms() {
    return call.received().config().writes();
  }

  private static @Nullable String kept(Reply reply, WriteTerms terms) {
    return switch (reply) {
      case Reply.Done(var result) ->
          new KeptAnswer(null, result, null).encode(terms.maxResultBytes());
      case Reply.Failed(var message, var result) ->
          new KeptAnswer(OneLine.clip(message), result, null).encode(terms.maxResultBytes());
      case Reply.NotReached notReached -> null;
      case Reply.Lost lost -> null;
    };
  }
}
