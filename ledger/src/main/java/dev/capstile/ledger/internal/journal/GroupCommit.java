package dev.capstile.ledger.internal.journal;

import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.chain.EntryRow;
import dev.capstile.ledger.internal.sql.CommitLocking;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sql.SqlWriter;
import dev.capstile.ledger.internal.tables.CommitBatch;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** One thread commits whatever queued up during its last commit, with one sync for all of it. */
public final class GroupCommit implements Journal, AutoCloseable {
  /** Takes some ten milliseconds to write, which bounds how long other processes wait. */
  private static final int MAX_BATCH = 512;

  /** Each job takes about two locks, and by default a PostgreSQL server has room for 6,400. */
  private static final int MAX_BATCH_SIDE_BY_SIDE = 128;

  /** Longer than a commit waits for other writers, so only a hung disk or work exceeds it. */
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(30);

  private final SqlWriter writer;
  private final CommitLocking locking;
  private final Thread committer;
  private final BlockingQueue<CommitJob<?>> queue = new LinkedBlockingQueue<>();

  /** The last job ever queued. It wakes the committer, which stops once that is dealt with. */
  private final CommitJob<Boolean> lastJob = new CommitJob<>(List.of(), transaction -> true);

  private boolean closed;
  private volatile boolean failing;

  /** Stays set until an entry is committed: an empty commit succeeds even on a full disk. */
  private volatile boolean unproven;

  private final AtomicBoolean probing = new AtomicBoolean();

  /** Takes over the writer, and closes it in the end. */
  public GroupCommit(SqlWriter writer, CommitLocking locking) {
    this.writer = writer;
    this.locking = locking;
    this.committer = Thread.ofPlatform().name("capstile-ledger").daemon().unstarted(this::run);
    committer.start();
  }

  @Override
  public <T> CompletableFuture<T> submit(Function<Transaction, T> work) {
    return submit(List.of(), work);
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized <T> CompletableFuture<T> submit(
      List<LockKey> locks, Function<Transaction, T> work) {
    if (closed) {
      return CompletableFuture.failedFuture(new StoreException("the ledger is closed", null));
    }
    var job = new CommitJob<>(locks, work);
    queue.add(job);
    return job.future();
  }

  @Override
  public <T> T commit(List<LockKey> locks, Function<Transaction, T> work) {
    if (onCommitter()) {
      throw new IllegalStateException("the ledger's thread cannot wait for its own commit");
    }
    return Journal.super.commit(locks, work);
  }

  /** Encodes the entry on the caller's thread, since all calls wait for the committer's. */
  @Override
  public void append(ChainEntry entry) {
    EntryRow row = EntryRow.of(entry);
    run(transaction -> ((SqlTransaction) transaction).rows().add(row));
  }

  @Override
  public void requireAvailable() {
    if (failing) {
      run(transaction -> {});
    }
  }

  /** A node that is not ready gets no calls, so it proves itself with an entry of its own. */
  @Override
  public void requireWritable() {
    writer.requireSound();
    if (!unproven) {
      return;
    }
    if (!probing.compareAndSet(false, true)) {
      throw new StoreException("the ledger has taken no entry since a commit failed", null);
    }
    try {
      append(new ChainEntry.Event("ledger_recovered", null, "capstile", Map.of()));
    } finally {
      probing.set(false);
    }
  }

  /** The clock that commits go by. */
  public Clock clock() {
    return locking.clock();
  }

  /** Commits work on tables that are the ledger's own business. */
  public void runSql(Consumer<SqlTable> work) {
    run(transaction -> work.accept(((SqlTransaction) transaction).table().whole("entries")));
  }

  /** Refuses new work, and waits for what is queued. */
  @Override
  public void close() {
    synchronized (this) {
      if (!closed) {
        closed = true;
        queue.add(lastJob);
      }
    }
    boolean interrupted = Thread.interrupted();
    try {
      if (!onCommitter() && !committer.join(CLOSE_WAIT)) {
        throw new StoreException("the ledger's last commit has not finished", null);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean onCommitter() {
    return Thread.currentThread().equals(committer);
  }

  private void run() {
    try (writer) {
      while (!lastJob.future().isDone()) {
        try {
          CommitJob<?> first = queue.take();
          if (first.equals(lastJob)) {
            return;
          }
          commitBatch(first);
        } catch (InterruptedException stray) {
          // Callers depend on this thread, so only close ends it.
        }
      }
    }
  }

  private void commitBatch(CommitJob<?> first) {
    List<CommitJob<?>> batch = new ArrayList<>(List.of(first));
    try {
      commit(batch);
      failing = false;
    } catch (Throwable e) {
      failing = true;
      unproven = true;
      // The queue fails too. Otherwise each batch in it would wait out a stuck writer anew.
      queue.drainTo(batch);
      StoreException failure =
          e instanceof StoreException known
              ? known
              : new StoreException("cannot write the ledger: " + e, e);
      batch.forEach(job -> job.fail(failure));
      return;
    }
    batch.forEach(CommitJob::finish);
  }

  private void commit(List<CommitJob<?>> jobs) {
    Set<LockKey> locks = new HashSet<>();
    while (true) {
      try {
        if (writer.commit(sql -> write(sql, jobs, locks))) {
          unproven = false;
        }
        return;
      } catch (CommitJob.PartlyWritten | CommitBatch.Contended rolledBack) {
        // The next try has a job less or a lock more, so the tries come to an end.
      }
    }
  }

  /** Says whether the jobs appended an entry. */
  private boolean write(Sql sql, List<CommitJob<?>> jobs, Set<LockKey> locks) throws SQLException {
    // Only now, so that work which came during the wait for other processes joins in.
    queue.drainTo(
        jobs, (locking.isSideBySide() ? MAX_BATCH_SIDE_BY_SIDE : MAX_BATCH) - jobs.size());
    if (locking.isSideBySide()) {
      jobs.forEach(job -> locks.addAll(job.locks));
    }
    CommitBatch batch = CommitBatch.begin(sql, locking, locks);
    List<EntryRow> rows = new ArrayList<>();
    for (CommitJob<?> job : jobs) {
      rows.addAll(job.run(batch));
    }
    // Waiting for a file lock while interrupted would fail the next batch.
    Thread.interrupted();
    batch.send();
    if (!rows.isEmpty()) {
      Chains.append(sql, locking.chain(sql), batch.now(), rows);
    }
    return !rows.isEmpty();
  }
}
