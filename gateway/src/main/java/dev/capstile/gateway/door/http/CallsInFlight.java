package dev.capstile.gateway.door.http;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.service.gate.SharedPermits;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The calls in flight and the memory of their requests. Nothing queues: it fits or is refused. */
final class CallsInFlight {
  private final HttpLimits limits;
  private final SharedPermits places;
  private volatile boolean draining;

  CallsInFlight(HttpLimits limits) {
    this.limits = limits;
    this.places = new SharedPermits(limits.calls());
  }

  /** Refuses a request that would find no place, before any work is spent on it. */
  void requireRoom() throws Refusal {
    requireOpen();
    if (places.isFull()) {
      throw full();
    }
  }

  void requireOpen() throws Refusal {
    if (draining) {
      throw Refusal.shuttingDown();
    }
  }

  /** Takes no more calls, and waits for those in flight. */
  void drain(Duration maxWait) {
    draining = true;
    try {
      places.awaitEmpty(maxWait);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Refusal full() {
    return new Refusal(
        Reason.OVERLOADED, limits.calls() + " calls are in flight; send this one again shortly");
  }

  /** What one request holds, until it is closed. */
  final class Share implements AutoCloseable {
    private final MemoryBudget.Reservation memory;
    private @Nullable Runnable leave;
    private final AtomicInteger holders = new AtomicInteger(1);

    /** The request's memory counts as that of {@code caller}. */
    Share(Object caller) {
      memory = limits.memory().reserve(caller);
    }

    void takePlace(CallerKey caller) throws Refusal {
      leave = places.take(caller).orElse(null);
      // After taking it, so that a drain either waits for this call or is seen by it.
      requireOpen();
      if (leave == null) {
        throw full();
      }
    }

    void takeMemory(long more) throws Refusal {
      try {
        memory.add(more);
      } catch (OverBudget e) {
        throw Refusal.of(e, "the body");
      }
    }

    /** Keeps the share for work that may outlast the request, and returns what releases it. */
    Runnable hold() {
      holders.incrementAndGet();
      return this::close;
    }

    @Override
    public void close() {
      if (holders.decrementAndGet() > 0) {
        return;
      }
      memory.close();
      if (leave != null) {
        leave.run();
      }
    }
  }
}
