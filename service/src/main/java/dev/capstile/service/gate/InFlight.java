package dev.capstile.service.gate;

import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/** Counts the calls under way, so that shutting down can refuse new ones and wait for the rest. */
final class InFlight {
  /** Polling costs the calls nothing, and happens only at shutdown. */
  private static final Duration PAUSE = Duration.ofMillis(10);

  private final AtomicInteger calls = new AtomicInteger();

  private volatile boolean closed;

  void close() {
    closed = true;
  }

  <T> T admit(Supplier<T> call, Function<Outcome, T> refused) {
    calls.incrementAndGet();
    try {
      // Checked once counted, so that a drain either waits for this call or is seen by it.
      return closed
          ? refused.apply(Refusal.shuttingDown().toOutcome(Ids.next("call")))
          : call.get();
    } finally {
      calls.decrementAndGet();
    }
  }

  boolean awaitNone(Duration patience) {
    long start = System.nanoTime();
    while (calls.get() > 0 && System.nanoTime() - start < patience.toNanos()) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    return calls.get() == 0;
  }
}
