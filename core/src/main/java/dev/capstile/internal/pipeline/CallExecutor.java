package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Outcome;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.Leases;
import dev.capstile.internal.writes.WriteTransitions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes a call's two commits, and runs its tool between them while holding its lease. */
final class CallExecutor {
  /** A ledger that failed is tried again at this pace, until it takes the outcome or is closed. */
  private static final Executor LATER = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

  private final Store store;
  private final Journal journal;
  private final Leases leases;
  private final CallRecorder recorder;
  private final Deliveries deliveries;

  CallExecutor(Store store, Leases leases) {
    this.store = store;
    this.journal = store.journal();
    this.leases = leases;
    this.recorder = new CallRecorder(journal);
    this.deliveries = new Deliveries(journal);
  }

  /** Runs a plain read, which takes one commit, after the tool. */
  Admission.Ended read(AuthorizedCall call) {
    journal.requireAvailable();
    return recorder.end(call.state(), ToolInvoker.outcome(call, ToolInvoker.send(call, null)));
  }

  /** Makes a call's first commit. A call that it admits holds a lease, which {@link #run} ends. */
  Admission firstCommit(PreparedCall call, Function<Transaction, Admission> steps) {
    String callId = call.call().id();
    var lastTry = new AtomicReference<Admission>();
    Admission committed = null;
    try {
      committed =
          journal.commit(
              call.locks(),
              ledger -> {
                Admission admission = steps.apply(ledger);
                lastTry.set(admission);
                if (admission instanceof Admission.Admitted && call.deadline() == null) {
                  // On a busy machine, the caller's thread may not get its turn within a lease.
                  leases.hold(callId);
                }
                return admission;
              });
      if (committed instanceof Admission.Ended ended && ended.replayOf() != null) {
        deliveries.track(call.received(), ended.replayOf(), true);
      }
      return committed;
    } catch (StoreException e) {
      // The commit may have taken effect all the same. It is undone as soon as the ledger allows,
      // or a write that was never sent would end as unknown.
      if (lastTry.get() instanceof Admission.Admitted admitted) {
        var unsent = new OutcomeCommit(admitted, new ToolReply.NotReached("it was not sent"));
        persist(unsent.locks(), unsent.workIfOpen());
      }
      return CallRecorder.unavailable(call.call().state(), e);
    } finally {
      if (!(committed instanceof Admission.Admitted)) {
        leases.release(callId);
      }
    }
  }

  /** Sends the call, and commits what came of it. A write whose outcome is not kept is unknown. */
  Admission.Ended run(Admission.Admitted admitted) {
    AuthorizedCall call = admitted.call();
    IntentRecord.Write write = admitted.intent().write();
    try {
      ToolReply reply = ToolInvoker.send(call, write == null ? null : write.toolKey());
      Outcome outcome = secondCommit(call, write != null, new OutcomeCommit(admitted, reply));
      if (write != null && reply instanceof ToolReply.Lost(var message, var late) && late != null) {
        late.thenAccept(answer -> settleLate(new OutcomeCommit(admitted, answer)));
      }
      return new Admission.Ended(call.state(), outcome);
    } finally {
      leases.release(call.id());
    }
  }

  /** Asks the tool what a call would do. The answer is for the approver, never for the caller. */
  WaitState preview(AuthorizedCall call, Admission.NeedsPreview needed) throws CallStopped {
    AuthorizedCall dryRun = needed.dryRun().call();
    leases.hold(dryRun.id());
    try {
      ToolReply reply = ToolInvoker.send(dryRun, null);
      journal.run(
          new OutcomeCommit(needed.dryRun(), reply).work(WriteTransitions.Delivery.NOT_TRACKED));
      Object preview =
          switch (reply) {
            case ToolReply.Done(var result) -> requireNonNullElse(result, "");
            case ToolReply.Failed(var message, var result) ->
                Map.of(ApprovalDetails.FAILED, requireNonNullElse(result, message));
            case ToolReply.NotReached notReached -> throw noPreview(call);
            case ToolReply.Lost lost -> throw noPreview(call);
          };
      return call.received().waited().withPreview(preview);

    } finally {
      leases.release(dryRun.id());
    }
  }

  private static CallStopped noPreview(AuthorizedCall call) {
    String message =
        call.tool().name() + " gave no preview for the approver, and has not run; try again later";
    return new CallStopped(call.state(), new Outcome.Failure(call.id(), message, null));
  }

  private Outcome secondCommit(AuthorizedCall call, boolean isWrite, OutcomeCommit commit) {
    boolean keyless = isWrite && !call.received().hasOwnKey();
    WriteTransitions.Delivery delivery =
        keyless ? WriteTransitions.Delivery.UNDER_WAY : WriteTransitions.Delivery.NOT_TRACKED;
    boolean retried;
    try {
      retried =
          journal.commit(
              commit.locks(),
              ledger -> {
                boolean marked = keyless && Deliveries.mayBeIgnored(ledger, call.id());
                commit.work(delivery).accept(ledger);
                return marked;
              });
    } catch (StoreException e) {
      Outcome unavailable = CallRecorder.unavailable(call.id(), e);
      if (!isWrite) {
        return unavailable;
      }
      settleLate(commit);
      String cause = "the ledger could not record what " + call.tool().name() + " answered. ";
      return new Outcome.Unknown(call.id(), cause + ReplayStep.doubt(call, call.id()));
    }
    // If the session has retried meanwhile, only an answer to a retry counts as delivered.
    if (commit.keepsAnswer() && !retried) {
      deliveries.track(call.received(), call.id(), keyless);
    }
    return commit.outcome();
  }

  /** The caller was told that the outcome is unknown, so this answer is stored as undelivered. */
  private void settleLate(OutcomeCommit commit) {
    if (!(commit.outcome() instanceof Outcome.Unknown)) {
      persist(commit.locks(), commit.work(WriteTransitions.Delivery.UNDELIVERED));
    }
  }

  private void persist(List<LockKey> locks, Consumer<Transaction> work) {
    if (!store.isClosed()) {
      journal.post(locks, work, () -> LATER.execute(() -> persist(locks, work)));
    }
  }
}
