package dev.capstile.internal.store;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes to the ledger. Every commit is synced to disk, and concurrent commits share a sync. */
public interface Journal {

  /**
   * Queues {@code work} to run as one serializable transaction, after all that this process queued
   * before it. The future completes once the work is durable, or fails with {@link StoreException}
   * or what the work threw.
   *
   * <p>The work runs on another thread, perhaps more than once. It must be quick, and have no
   * effect but through its transaction.
   */
  <T> CompletableFuture<T> submit(Function<Transaction, T> work);

  /**
   * The same, for work that knows what it will contend for. That spares a shared database round
   * trips and new starts; whatever is left out is still locked when the work comes to it.
   */
  default <T> CompletableFuture<T> submit(List<LockKey> locks, Function<Transaction, T> work) {
    return submit(work);
  }

  /**
   * Returns at once while commits succeed. After one has failed, it tries another.
   *
   * @throws StoreException if that fails too
   */
  default void requireAvailable() {}

  /**
   * The stricter test for a readiness probe: the ledger is undamaged, and has taken an entry since
   * a commit last failed.
   *
   * @throws StoreException if not
   */
  default void requireWritable() {
    requireAvailable();
  }

  /**
   * As {@link #submit}, and waits. An interrupt does not end the wait, since the caller must learn
   * whether its work took effect.
   *
   * @throws StoreException if the work is not known to be durable
   */
  default <T> T commit(Function<Transaction, T> work) {
    return commit(List.of(), work);
  }

  /** The same, for work that knows its locks. */
  default <T> T commit(List<LockKey> locks, Function<Transaction, T> work) {
    try {
      return submit(locks, work).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** As {@link #commit}, for work that has no result. */
  default void run(Consumer<Transaction> work) {
    run(List.of(), work);
  }

  /** The same, for work that knows its locks. */
  default void run(List<LockKey> locks, Consumer<Transaction> work) {
    commit(locks, withoutResult(work));
  }

  /** Commits one entry. */
  default void append(ChainEntry entry) {
    run(transaction -> transaction.append(entry));
  }

  /** Queues work whose loss does no harm, and does not wait. */
  default void post(Consumer<Transaction> work) {
    post(work, () -> {});
  }

  /**
   * Queues work and does not wait; a quick {@code onFailure} runs if it is not known to be durable.
   */
  default void post(Consumer<Transaction> work, Runnable onFailure) {
    post(List.of(), work, onFailure);
  }

  /** The same, for work that knows its locks. */
  default void post(List<LockKey> locks, Consumer<Transaction> work, Runnable onFailure) {
    var unused =
        submit(locks, withoutResult(work))
            .exceptionally(
                failure -> {
                  onFailure.run();
                  return false;
                });
  }

  private static Function<Transaction, Boolean> withoutResult(Consumer<Transaction> work) {
    return transaction -> {
      work.accept(transaction);
      return true;
    };
  }
}
