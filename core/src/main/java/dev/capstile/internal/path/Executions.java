package dev.capstile.internal.path;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Outcome;
import dev.capstile.internal.approval.Subject;
import dev.capstile.internal.call.Exchange;
import dev.capstile.internal.claim.Fates;
import dev.capstile.internal.claim.Leases;
import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Stake;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.tool.Reply;
import dev.capstile.internal.tool.ToolSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs an admitted call under its lease, and sees to it that its outcome is recorded. */
public final class Executions {
  /** A ledger that failed is tried again at this pace, until it takes the outcome. */
  private static final Executor LATER = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

  private final Journal journal;
  private final Leases leases;

  Executions(Journal journal, Leases leases) {
    this.journal = journal;
    this.leases = leases;
  }

  /**
   * Makes a call's first commit. One that fails may still have taken effect, and is then taken back
   * as soon as the ledger allows, or a write that was never sent would end as unknown. An admitted
   * call holds its lease, and must be given to {@link #run}.
   */
  public Admission admit(Attempt attempt, Function<Transaction, Admission> work) {
    String callId = attempt.passage.callId();
    var lastTry = new AtomicReference<Admission>();
    Admission committed = null;
    try {
      committed =
          journal.commit(
              attempt.stakes(),
              ledger -> {
                Admission admission = work.apply(ledger);
                lastTry.set(admission);
                if (admission instanceof Admission.Admitted) {
                  // Already here: among busy threads, the caller's may not run within a lease.
                  leases.hold(callId);
                }
                return admission;
              });
      return committed;
    } catch (StoreException e) {
      if (lastTry.get() instanceof Admission.Admitted admitted) {
        var unsent =
            new Settlement(attempt.call, admitted, new Reply.NotReached("it was not sent"));
        persist(unsent.stakes(), unsent.workIfOpen());
      }
      throw e;
    } finally {
      if (!(committed instanceof Admission.Admitted)) {
        leases.release(callId);
      }
    }
  }

  /** Sends the call, and commits what came of it. A write whose outcome is not kept is unknown. */
  public Outcome run(Cleared call, Admission.Admitted admitted) {
    String callId = call.passage.callId();
    Claim.Write write = admitted.claim().write();
    try {
      Reply reply = Dispatch.send(call, write == null ? null : write.toolKey());
      Outcome outcome = commit(call, write, new Settlement(call, admitted, reply));
      if (write != null && reply instanceof Reply.Lost(var message, var late) && late != null) {
        late.thenAccept(answer -> settleLate(new Settlement(call, admitted, answer)));
      }
      return outcome;
    } finally {
      leases.release(callId);
    }
  }

  /**
   * Asks the tool what a call would do, for its approver. Nothing of that goes to the caller.
   *
   * @throws ToolSource.Unreachable if the tool gives no answer
   */
  public void preview(Passage passage, Admission.Previewing previewing)
      throws ToolSource.Unreachable {
    Cleared dryRun = previewing.dryRun();
    leases.hold(dryRun.passage.callId());
    try {
      Reply reply = Dispatch.send(dryRun, null);
      journal.run(
          new Settlement(dryRun, previewing.admitted(), reply).work(Fates.Delivery.NOT_TRACKED));
      switch (reply) {
        case Reply.Done(var result) -> passage.preview(requireNonNullElse(result, ""));
        case Reply.Failed(var message, var result) ->
            passage.preview(Map.of(Subject.FAILED, requireNonNullElse(result, message)));
        case Reply.NotReached notReached -> throw noPreview(dryRun);
        case Reply.Lost lost -> throw noPreview(dryRun);
      }
    } finally {
      leases.release(dryRun.passage.callId());
    }
  }

  private static ToolSource.Unreachable noPreview(Cleared dryRun) {
    return new ToolSource.Unreachable(
        dryRun.tool.name() + " gave no preview for the approver, and has not run; try again later");
  }

  /** Returns the outcome of a call that ended in its first commit. */
  public Outcome handOver(Passage passage, Admission.Over over) {
    if (over.replayOf() != null) {
      trackDelivery(passage, over.replayOf(), true);
    }
    return over.outcome();
  }

  private Outcome commit(Cleared call, Claim.@Nullable Write write, Settlement settlement) {
    Passage passage = call.passage;
    boolean keyless = write != null && !passage.hasOwnKey();
    Fates.Delivery delivery = keyless ? Fates.Delivery.UNDER_WAY : Fates.Delivery.NOT_TRACKED;
    boolean retried;
    try {
      retried =
          journal.commit(
              settlement.stakes(),
              ledger -> {
                boolean marked = keyless && isUnheard(ledger, passage.callId());
                settlement.work(delivery).accept(ledger);
                return marked;
              });
    } catch (StoreException e) {
      Outcome unavailable = Recorder.unavailable(passage.callId(), e);
      if (write == null) {
        return unavailable;
      }
      settleLate(settlement);
      String cause = "the ledger could not record what " + call.tool.name() + " answered. ";
      return new Outcome.Unknown(passage.callId(), cause + Replays.doubt(passage.callId()));
    }
    // If the session has retried meanwhile, only an answer to a retry counts as heard.
    if (settlement.keepsAnswer() && !retried) {
      trackDelivery(passage, passage.callId(), keyless);
    }
    return settlement.outcome();
  }

  /** The caller was told that the outcome is unknown, so it has yet to hear this. */
  private void settleLate(Settlement settlement) {
    if (!(settlement.outcome() instanceof Outcome.Unknown)) {
      persist(settlement.stakes(), settlement.work(Fates.Delivery.UNHEARD));
    }
  }

  private void persist(List<Stake> stakes, Consumer<Transaction> work) {
    journal.post(stakes, work, () -> LATER.execute(() -> persist(stakes, work)));
  }

  /** Neither mark is waited for. If one is lost the answer counts as unheard, the safe side. */
  private void trackDelivery(Passage passage, String callId, boolean underWay) {
    Exchange exchange = passage.request().exchange();
    exchange.whenAbandoned(
        () ->
            journal.post(
                ledger -> {
                  // A retry may have been handed the answer meanwhile, and then it has been heard.
                  if (!underWay || isUnheard(ledger, callId)) {
                    ledger.claims().unheardFrom(callId, ledger.now());
                  }
                }));
    if (underWay) {
      exchange.whenDelivered(
          () ->
              journal.post(
                  Stake.ofCall(callId),
                  ledger -> ledger.claims().unheardFrom(callId, null),
                  () -> {}));
    }
  }

  private static boolean isUnheard(Transaction ledger, String callId) {
    return ledger.claims().byCall(callId).map(claim -> claim.progress().unheardFrom()).isPresent();
  }
}
