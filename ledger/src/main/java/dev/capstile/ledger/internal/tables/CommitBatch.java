package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.LockKey;
import dev.capstile.ledger.internal.sql.CommitLocking;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the callers in one try at a commit share: its time, its locks, and the changes that it has
 * yet to send.
 *
 * <p>A batch waits for locks only at its start, for all at once and in one order. Where it later
 * finds one taken, it starts over and waits for that one too. So no two wait for each other.
 */
public final class CommitBatch {
  /** Another commit holds a lock, so this one must start over. */
  public static final class Contended extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Contended() {
      super(null, null, false, false);
    }
  }

  final Sql sql;
  final PrefetchedIntents prefetched = new PrefetchedIntents();
  private final CommitLocking locking;
  private final Set<LockKey> locks;
  private final Instant now;
  private final Map<String, List<@Nullable Object[]>> unsent = new LinkedHashMap<>();
  private final Set<String> unsentRows = new HashSet<>();

  private CommitBatch(Sql sql, CommitLocking locking, Set<LockKey> locks) throws SQLException {
    this.sql = sql;
    this.locking = locking;
    this.locks = locks;
    this.now = locking.lock(sql, locks);
  }

  /**
   * Waits for the locks, and reads the intents that they name.
   *
   * @param locks gains every other lock that is asked for, ready for the next try
   */
  public static CommitBatch begin(Sql sql, CommitLocking locking, Set<LockKey> locks)
      throws SQLException {
    var batch = new CommitBatch(sql, locking, locks);
    if (locking.isSideBySide()) {
      try {
        batch.prefetched.read(new SqlTable(batch), List.copyOf(locks));
      } catch (SqlTable.Failure e) {
        throw e.reason();
      }
    }
    return batch;
  }

  /** The time of the commit. */
  public Instant now() {
    return now;
  }

  /** Sends the changes that were held back, with one round trip for each kind. */
  public void send() throws SQLException {
    for (Map.Entry<String, List<@Nullable Object[]>> change : unsent.entrySet()) {
      sql.updateAll(change.getKey(), change.getValue());
    }
    unsent.clear();
    unsentRows.clear();
  }

  /** Holds these locks, and says whether any is new, so that what was read before may be stale. */
  boolean lock(Stream<LockKey> wanted) throws SQLException {
    if (!locking.isSideBySide()) {
      return false;
    }
    List<LockKey> more = wanted.filter(lockKey -> !locks.contains(lockKey)).toList();
    if (locks.addAll(more) && !locking.tryLock(sql, more)) {
      throw new Contended();
    }
    return !more.isEmpty();
  }

  /**
   * Changes one row, before anything is next read. Only changes of the same row keep their order.
   */
  void updateLater(String row, String text, @Nullable Object[] values) throws SQLException {
    if (!locking.isSideBySide()) {
      sql.update(text, values);
      return;
    }
    if (unsentRows.contains(row)) {
      send();
    }
    unsentRows.add(row);
    unsent.computeIfAbsent(text, first -> new ArrayList<>()).add(values);
  }
}
