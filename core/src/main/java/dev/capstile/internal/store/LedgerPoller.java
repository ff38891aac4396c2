package dev.capstile.internal.store;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * Keeps something in step with the ledger, to within a second. It has no thread: whoever first
 * finds the last reading stale makes the next one.
 */
public final class LedgerPoller<T> {
  /** Half of the promised second, which leaves the other half to a slow read. */
  private static final Duration FRESH = Duration.ofMillis(500);

  private record Check<T>(Instant begun, SharedRead<T> reading) {}

  private final Clock clock;
  private final Supplier<T> read;
  private final AtomicReference<Check<T>> check =
      new AtomicReference<>(new Check<>(Instant.MIN, new SharedRead<>()));

  /** A slow {@code read} may still be running when the next one begins. */
  public LedgerPoller(Clock clock, Supplier<T> read) {
    this.clock = clock;
    this.read = read;
  }

  /**
   * The result of a read begun at most {@link #FRESH} ago. One that failed stands as long as any
   * other, which spares a ledger in trouble.
   */
  public T get() {
    while (true) {
      Check<T> last = requireNonNull(check.get());
      Instant now = clock.instant();
      // A clock that has stepped back says nothing about the check's age.
      if (!now.isBefore(last.begun()) && now.isBefore(last.begun().plus(FRESH))) {
        return last.reading().await();
      }
      var next = new Check<T>(now, new SharedRead<>());
      if (check.compareAndSet(last, next)) {
        next.reading().make(read);
        return next.reading().await();
      }
    }
  }

  /** Makes the next {@link #get} read anew. */
  public void forget() {
    check.set(new Check<>(Instant.MIN, new SharedRead<>()));
  }
}
