package dev.capstile.internal.path;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Asking;
import dev.capstile.internal.call.Exchange;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.claim.Leases;
import dev.capstile.internal.store.Approval;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a call back until the call that it repeats has ended, or a person has answered. */
public final class Waits {
  private static final System.Logger LOG = System.getLogger(Waits.class.getName());

  /** Another process can only be polled. Starting low keeps the wait for a quick write short. */
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(2);

  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  /**
   * Every look for an answer is work for the ledger, which all callers share. So the pause grows
   * with each this many calls that wait for the same request.
   */
  private static final int CROWD = 100;

  private final Leases leases;
  private final Map<String, Integer> pausing = new ConcurrentHashMap<>();
  private volatile boolean ending;

  Waits(Leases leases) {
    this.leases = leases;
  }

  /**
   * Returns when it is worth looking again.
   *
   * @throws Refusal if the wait has run out, or the caller has gone
   */
  public void await(Passage passage, Admission.Waiting waiting) throws Refusal {
    String first = waiting.precedent().first().callId();
    if (waiting.precedent().isRetry()) {
      passage.retryOf(first);
    }
    passage.preview(null); // It would be stale by the time the wait ends.
    Duration waited = passage.duplicateWait.elapsed();
    Duration left = passage.setup().writes().duplicateWait().minus(waited);
    Optional<CompletableFuture<Boolean>> end = leases.endOf(first);
    if (!left.isPositive()
        || !pause(passage, end, end.isPresent() ? left.toNanos() : pollingPause(waited))) {
      // Without a key, another session's call after a delivered answer is a new write.
      String advice =
          passage.hasOwnKey() || waiting.precedent().isRetry()
              ? "make this call again later to get its result"
              : "once its answer is delivered, making this call again would do the write twice";
      throw new Refusal(
          Reason.IN_PROGRESS, "an equal call, " + first + ", is still running; " + advice);
    }
  }

  /** Tells the door of a new request. Returns when it is worth looking for the answer. */
  public void await(Passage passage, Admission.Asked asked) {
    Asking asking = passage.request().asking();
    Approval approval = asked.approval();
    if (asked.isNew()) {
      passage.approvalRequested();
      tell(asking.listener(), approval);
    }
    if (!approval.id().equals(passage.awaitedApproval())) {
      passage.awaitedApproval(approval.id());
      tell(asking.onWait(), approval);
    } else if (ending || !pauseForAnswer(passage, approval)) {
      passage.losePatience();
    }
    passage.preview(null);
  }

  /** False if the caller has gone. */
  private boolean pauseForAnswer(Passage passage, Approval approval) {
    int crowd = pausing.merge(approval.id(), 1, Integer::sum);
    try {
      long nanos = pollingPause(passage.approvalWait.elapsed()) * (1 + crowd / CROWD);
      return pause(passage, Optional.empty(), nanos);
    } finally {
      pausing.computeIfPresent(approval.id(), (id, count) -> count == 1 ? null : count - 1);
    }
  }

  /** From now on no call waits for a person: it is told that it is pending. */
  public void endWaitsForApproval() {
    ending = true;
  }

  private static void tell(@Nullable Consumer<Approval> listener, Approval approval) {
    try {
      if (listener != null) {
        listener.accept(approval);
      }
    } catch (RuntimeException e) {
      // The request stands, and can be answered another way.
      LOG.log(
          Level.WARNING,
          () -> "the listener for " + approval.id() + " threw " + e.getClass().getName());
    }
  }

  /** How much longer the call may wait for a person. */
  static Duration patienceForApproval(Passage passage) {
    Duration patience =
        requireNonNullElse(
            passage.request().asking().patience(), passage.setup().approvals().callerWait());
    return passage.isOutOfPatience()
        ? Duration.ZERO
        : patience.minus(passage.approvalWait.elapsed());
  }

  private static long pollingPause(Duration waited) {
    return Math.clamp(waited.toNanos() / 2, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos());
  }

  /** False if the caller has gone. */
  private static boolean pause(
      Passage passage, Optional<CompletableFuture<Boolean>> end, long nanos) {
    Exchange exchange = passage.request().exchange();
    try {
      if (end.isEmpty()) {
        return !exchange.awaitHangUp(nanos);
      }
      var woken = new CountDownLatch(1);
      var unused = end.get().thenRun(woken::countDown);
      exchange.whenHungUp(woken::countDown);
      var unusedInTime = woken.await(nanos, TimeUnit.NANOSECONDS);
      return !exchange.awaitHangUp(0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      exchange.abandon();
      return false;
    }
  }
}
