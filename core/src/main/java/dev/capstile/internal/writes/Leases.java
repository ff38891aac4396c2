package dev.capstile.internal.writes;

import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Shows other processes that this one's calls are still running. A lease that lapses shows that its
 * process went quiet, not that its tool did nothing, so the write becomes unknown.
 */
public final class Leases {
  /** Short enough that a dead process's writes read unknown within ten seconds. */
  public static final Duration LENGTH = Duration.ofSeconds(7);

  /** Several renewals in a row must fail before a live call looks dead. */
  private static final Duration RENEWAL = Duration.ofSeconds(1);

  private final Journal journal;
  private final Map<String, CompletableFuture<Boolean>> held = new ConcurrentHashMap<>();
  private final AtomicBoolean renewing = new AtomicBoolean();

  public Leases(Journal journal) {
    this.journal = journal;
  }

  /** The progress of a call that starts now. */
  public static IntentRecord.Progress running(Instant now) {
    return new IntentRecord.Progress(IntentRecord.State.RUNNING, now.plus(LENGTH), null, null);
  }

  /** Renews a call's lease until it is released. */
  public void hold(String callId) {
    held.putIfAbsent(callId, new CompletableFuture<>());
    if (renewing.compareAndSet(false, true)) {
      // A platform thread, so that busy virtual ones cannot keep it from its turn.
      Thread.ofPlatform().name("capstile-leases").daemon().start(this::renewWhileHeld);
    }
  }

  /** Stops renewing, and wakes the calls that wait for this one. */
  public void release(String callId) {
    CompletableFuture<Boolean> end = held.remove(callId);
    if (end != null) {
      end.complete(true);
    }
  }

  /** Completes when the call ends; empty unless it is running in this process. */
  public Optional<CompletableFuture<Boolean>> endOf(String callId) {
    return Optional.ofNullable(held.get(callId));
  }

  /** The intent as it stands, after recording that its process is gone if it is. */
  public IntentRecord expireIfLapsed(Transaction ledger, IntentRecord intent) {
    if (!intent.lapsedAt(ledger.now()) || held.containsKey(intent.callId())) {
      return intent;
    }
    return WriteTransitions.lapse(ledger, intent);
  }

  /** Ends when nothing is held, so an idle harness has no thread and needs no closing. */
  private void renewWhileHeld() {
    do {
      LockSupport.parkNanos(RENEWAL.toNanos());
      List<String> callIds = List.copyOf(held.keySet());
      if (callIds.isEmpty()) {
        renewing.set(false);
        if (held.isEmpty() || !renewing.compareAndSet(false, true)) {
          return;
        }
      } else {
        // A renewal that fails is made good by the next.
        journal.post(ledger -> ledger.intents().renew(callIds, ledger.now().plus(LENGTH)));
      }
    } while (true);
  }
}
