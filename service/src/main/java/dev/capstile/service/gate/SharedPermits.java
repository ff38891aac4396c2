package dev.capstile.service.gate;

import dev.capstile.internal.call.CallerKey;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A bounded number of permits that callers share. Nothing queues. Safe for concurrent use.
 *
 * <p>One caller may take all the ordinary permits. A reserve is kept for callers who hold few, and
 * each gets only part of what is left in it, so that a busy caller cannot lock out the others.
 */
public final class SharedPermits {
  private static final int SMALLEST_RESERVE = 16;

  private final int ordinary;
  private final int reserve;
  private final Semaphore free;

  /** By token and by caller. */
  private final Map<Object, Integer> held = new HashMap<>();

  /** By agent and by token. */
  private final Map<Object, Integer> heldInReserve = new HashMap<>();

  private int ordinaryTaken;
  private int reserveTaken;

  public SharedPermits(int ordinary) {
    this.ordinary = ordinary;
    this.reserve = withReserve(ordinary) - ordinary;
    this.free = new Semaphore(ordinary + reserve);
  }

  /** How many permits there are in all, given the ordinary ones. */
  public static int withReserve(int ordinary) {
    return ordinary + Math.max(ordinary / 4, SMALLEST_RESERVE);
  }

  /** Takes a permit, and returns what gives it back, to be run once. Empty if there is none. */
  public synchronized Optional<Runnable> take(CallerKey caller) {
    boolean fromReserve = ordinaryTaken == ordinary;
    if ((fromReserve && !mayUseReserve(caller)) || !free.tryAcquire()) {
      return Optional.empty();
    }
    count(caller, fromReserve, 1);
    return Optional.of(
        () -> {
          count(caller, fromReserve, -1);
          free.release();
        });
  }

  /** Whether nobody at all could get a permit. */
  public boolean isFull() {
    return free.availablePermits() == 0;
  }

  /** Waits until every permit has been given back, or the time is up. */
  public void awaitEmpty(Duration patience) throws InterruptedException {
    if (free.tryAcquire(ordinary + reserve, patience.toMillis(), TimeUnit.MILLISECONDS)) {
      free.release(ordinary + reserve);
    }
  }

  /** Of an unused reserve, an agent can get half, a token a third, and an actor a fifth. */
  private boolean mayUseReserve(CallerKey caller) {
    int left = reserve - reserveTaken;
    // A request that names no actor is the token's own, and counts with all that the token holds.
    int own = held.getOrDefault(caller.actorId().isEmpty() ? caller.token() : caller, 0);
    return own < ordinary
        && 4 * own < left
        && 2 * heldInReserve.getOrDefault(caller.token(), 0) < left
        && heldInReserve.getOrDefault(caller.agentId(), 0) < left;
  }

  private synchronized void count(CallerKey caller, boolean inReserve, int change) {
    add(held, caller, change);
    add(held, caller.token(), change);
    if (inReserve) {
      reserveTaken += change;
      add(heldInReserve, caller.token(), change);
      add(heldInReserve, caller.agentId(), change);
    } else {
      ordinaryTaken += change;
    }
  }

  private static void add(Map<Object, Integer> counts, Object key, int change) {
    counts.merge(key, change, (before, more) -> before + more == 0 ? null : before + more);
  }
}
