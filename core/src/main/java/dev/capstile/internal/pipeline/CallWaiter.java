package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.writes.Leases;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds a call back until the call that it repeats has ended, or a person has answered. */
final class CallWaiter {
  private static final System.Logger LOG = System.getLogger(CallWaiter.class.getName());

  /** Another process can only be polled. Starting low keeps the wait for a quick write short. */
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(2);

  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  /**
   * Every look for an answer is work for the ledger, which all callers share. So the pause grows
   * with each this many calls that wait for the same request.
   */
  private static final int CROWD = 100;

  /**
   * A caller can read an answer before its delivery is recorded, and send an equal write at once.
   * That write waits at least this long, which is ample for the door's thread to be scheduled.
   */
  private static final Duration DELIVERY_WAIT = Duration.ofSeconds(1);

  private final Leases leases;
  private final Map<String, Integer> pausing = new ConcurrentHashMap<>();
  private volatile boolean shuttingDown;

  CallWaiter(Leases leases) {
    this.leases = leases;
  }

  /**
   * Returns when it is worth looking again.
   *
   * @throws CallStopped if the wait has run out, or the caller has gone
   */
  WaitState await(AuthorizedCall call, Admission.WaitsForEqualCall waiting) throws CallStopped {
    ReceivedCall received = call.received();
    String first = waiting.status().first().callId();
    boolean isRetry = waiting.status().isRetry();
    WaitState state = received.waited().forEqualCall(isRetry ? first : null);
    Duration waited = state.timeForEqualCall();
    Duration limit = received.config().writes().duplicateWait();
    boolean beingDelivered =
        waiting.status().first().progress().state() == IntentRecord.State.ANSWERED;
    Duration left =
        (beingDelivered && limit.compareTo(DELIVERY_WAIT) < 0 ? DELIVERY_WAIT : limit)
            .minus(waited);
    Optional<CompletableFuture<Boolean>> end = leases.endOf(first);
    if (left.isPositive()
        && pause(received, end, end.isPresent() ? left.toNanos() : pollingPause(waited))) {
      return state;
    }
    // Without a key, another session's call after a delivered answer is a new write.
    String advice =
        received.hasOwnKey() || isRetry
            ? "make this call again later to get its result"
            : "once its answer is delivered, making this call again would do the write twice";
    String message = "an equal call, " + first + ", is still running; " + advice;
    throw new CallStopped(call.state(), new Refusal(Reason.IN_PROGRESS, message));
  }

  /** Tells the door of the request, once. Returns when it is worth looking for the answer. */
  WaitState await(AuthorizedCall call, Admission.WaitsForApproval waiting) {
    ReceivedCall received = call.received();
    Approval approval = waiting.approval();
    if (approval.id().equals(received.waited().approvalId())) {
      boolean givesUp = shuttingDown || !pauseForAnswer(received, approval);
      return received.waited().forApproval(approval.id(), false, givesUp);
    }
    // Made first, so that the time in the listener counts as time waited.
    WaitState state = received.waited().forApproval(approval.id(), waiting.isNew(), false);
    try {
      ApprovalOptions.Listener listener = received.request().approvalOptions().listener();
      if (listener != null) {
        listener.onRequest(approval, waiting.isNew(), timeLeftForApproval(received).isPositive());
      }
    } catch (RuntimeException e) {
      // The request stands, and can be answered another way.
      LOG.log(
          Level.WARNING,
          () -> "the listener for " + approval.id() + " threw " + e.getClass().getName());
    }
    return state;
  }

  /** Whether the call has a listener to tell of this request, or time left to wait for it. */
  static boolean waitsFor(ReceivedCall call, Approval approval) {
    boolean untold =
        call.request().approvalOptions().listener() != null
            && !approval.id().equals(call.waited().approvalId());
    return untold || timeLeftForApproval(call).isPositive();
  }

  /** False if the caller has gone. */
  private boolean pauseForAnswer(ReceivedCall call, Approval approval) {
    int crowd = pausing.merge(approval.id(), 1, Integer::sum);
    try {
      long nanos = pollingPause(call.waited().timeForApproval()) * (1 + crowd / CROWD);
      return pause(call, Optional.empty(), nanos);
    } finally {
      pausing.computeIfPresent(approval.id(), (id, count) -> count == 1 ? null : count - 1);
    }
  }

  /** From now on no call waits for a person: it is told that it is pending. */
  void endWaitsForApproval() {
    shuttingDown = true;
  }

  /** How much longer the call may wait for a person. */
  private static Duration timeLeftForApproval(ReceivedCall call) {
    if (call.waited().gaveUp() || call.request().receipt().isAbandoned()) {
      return Duration.ZERO;
    }
    return requireNonNullElse(
            call.request().approvalOptions().maxWait(), call.config().approvals().callerWait())
        .minus(call.waited().timeForApproval());
  }

  private static long pollingPause(Duration waited) {
    return Math.clamp(waited.toNanos() / 2, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos());
  }

  /** False if the caller has gone. */
  private static boolean pause(
      ReceivedCall received, Optional<CompletableFuture<Boolean>> end, long nanos) {
    DeliveryReceipt receipt = received.request().receipt();
    try {
      if (end.isEmpty()) {
        return !receipt.waits().await(nanos);
      }
      var woken = new CountDownLatch(1);
      var unused = end.get().thenRun(woken::countDown);
      receipt.waits().whenCancelled(woken::countDown);
      var unusedInTime = woken.await(nanos, TimeUnit.NANOSECONDS);
      return !receipt.waits().isCancelled();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      receipt.abandon();
      return false;
    }
  }
}
