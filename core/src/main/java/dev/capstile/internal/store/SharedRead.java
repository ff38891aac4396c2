package dev.capstile.internal.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** One read of the ledger, whose result or failure is shared by all who wait for it. */
public final class SharedRead<T> {
  private final CompletableFuture<T> result = new CompletableFuture<>();

  /** Reads on this thread. */
  public void make(Supplier<T> read) {
    var unused = result.completeAsync(read, Runnable::run);
  }

  /** Whether the read has been made, and threw. */
  public boolean hasFailed() {
    return result.isCompletedExceptionally();
  }

  /** Waits for the read, and returns or throws what it did. */
  public T await() {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
