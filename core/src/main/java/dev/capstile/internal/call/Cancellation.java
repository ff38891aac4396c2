package dev.capstile.internal.call;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A cancellation token: tells work that it is no longer wanted. Safe for concurrent use. */
public final class Cancellation {
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

  /** Cancels the work. A second call does nothing. */
  public void cancel() {
    cancelled.complete(true);
  }

  /** The work is over, and can no longer be cancelled. Frees the actions, and what they hold. */
  void end() {
    cancelled.complete(false);
  }

  public boolean isCancelled() {
    return cancelled.getNow(false);
  }

  /** Runs a quick action on cancellation, or now if that has happened. */
  public void whenCancelled(Runnable action) {
    var unused =
        cancelled.thenAccept(
            wasCancelled -> {
              if (wasCancelled) {
                action.run();
              }
            });
  }

  /** Waits this long at most for cancellation, and says whether it came. */
  public boolean await(long nanos) throws InterruptedException {
    try {
      return cancelled.get(nanos, TimeUnit.NANOSECONDS);
    } catch (TimeoutException | ExecutionException notCancelled) {
      return false;
    }
  }
}
