package dev.capstile.ledger.internal.journal;

import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.chain.EntryRow;
import dev.capstile.ledger.internal.tables.CommitBatch;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One caller's work, and what it came to. The caller learns that only after the commit. */
final class CommitJob<T> {

  /** Work threw after it had changed rows, so its commit must start over without it. */
  static final class PartlyWritten extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  final List<LockKey> locks;
  private final Function<Transaction, T> work;
  private final CompletableFuture<T> future = new CompletableFuture<>();
  private @Nullable T result;
  private @Nullable Throwable thrown;

  CommitJob(List<LockKey> locks, Function<Transaction, T> work) {
    this.locks = locks;
    this.work = work;
  }

  CompletableFuture<T> future() {
    return future;
  }

  /** Runs the work, and returns the rows that it appended: none if it throws, or threw before. */
  List<EntryRow> run(CommitBatch batch) throws SQLException {
    if (thrown != null) {
      return List.of();
    }
    var transaction = new SqlTransaction(batch);
    try {
      result = work.apply(transaction);
      return transaction.rows();
    } catch (SqlTable.Failure e) {
      throw e.reason();
    } catch (CommitBatch.Contended e) {
      throw e;
    } catch (Throwable e) {
      thrown = e;
      if (transaction.table().isWritten()) {
        throw new PartlyWritten();
      }
      return List.of();
    }
  }

  /** Tells the caller what the work returned or threw. */
  void finish() {
    if (thrown != null) {
      future.completeExceptionally(thrown);
    } else {
      future.complete(result);
    }
  }

  void fail(StoreException failure) {
    future.completeExceptionally(failure);
  }
}
