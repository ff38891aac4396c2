package dev.capstile.ledger.internal.postgres;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.LockKey;
import dev.capstile.ledger.internal.sql.CommitLocking;
import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sql.SqlWriter;
import java.net.SocketTimeoutException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Commits beside other nodes, with an advisory lock for each lock key. It keeps nothing between
 * commits but its session, so it does not matter whether one that failed took effect.
 */
final class PostgresWriter implements SqlWriter, CommitLocking {
  /** A serialization failure, a deadlock and a unique violation: what the locks should prevent. */
  private static final Set<String> CONFLICTS = Set.of("40001", "40P01", "23505");

  /** The server is a standby, or a primary that was set to read only. */
  private static final String READ_ONLY = "25006";

  /** A conflict is settled once the other side has committed, so a few tries are plenty. */
  private static final int TRIES = 4;

  /** Each ledger of a database has its own locks. */
  private static final String EACH_LOCK =
      "(hashtext(current_schema()), id)) AS held FROM unnest(?) AS id";

  private static final String LOCK =
      """
      SELECT %s, current_setting('synchronous_commit') <> 'off' AND current_setting('fsync') = 'on',
        current_setting('transaction_read_only') = 'on'
      FROM (SELECT count(pg_advisory_xact_lock%s) AS locks
      """
          .formatted(PostgresDialect.millis("clock_timestamp()"), EACH_LOCK);

  private final ConnectionSource source;
  private final DatabaseTime time = new DatabaseTime(InstantSource.system());
  private @Nullable WriterConnection session;

  private PostgresWriter(ConnectionSource source) {
    this.source = source;
  }

  static PostgresWriter open(ConnectionSource source, LedgerSchema.Placement placement) {
    var writer = new PostgresWriter(source);
    try {
      writer.transact(sql -> writer.prepare(sql, placement));
      return writer;
    } catch (SQLException e) {
      writer.close();
      throw source.failure("open", e);
    }
  }

  /** Checks the server and migrates, in the caller's transaction. False if nothing was missing. */
  static boolean prepare(ConnectionSource source, Sql sql) throws SQLException {
    return new PostgresWriter(source).prepare(sql, LedgerSchema.Placement.CURRENT_IF_EMPTY);
  }

  @Override
  public <T> T commit(Sql.Work<T> work) {
    try {
      return transact(
          sql -> {
            // A newer program may have migrated the ledger since the last commit.
            Migrations.version(sql);
            return work.run(sql);
          });
    } catch (SQLException e) {
      throw source.failure("write", e);
    }
  }

  @Override
  public boolean isSideBySide() {
    return true;
  }

  @Override
  public Instant lock(Sql sql, Collection<LockKey> locks) throws SQLException {
    return time.read(
        sql, same -> same.list(LOCK, PostgresWriter::timeIfDurable, numbers(locks)).getFirst());
  }

  @Override
  public Clock clock() {
    return time.withZone(ZoneOffset.UTC);
  }

  @Override
  public boolean tryLock(Sql sql, Collection<LockKey> locks) throws SQLException {
    String query = "SELECT bool_and(pg_try_advisory_xact_lock" + EACH_LOCK;
    return sql.list(query, row -> row.getBoolean(1), numbers(locks)).getFirst();
  }

  @Override
  public String chain(Sql sql) throws SQLException {
    return requireNonNull(session).chain();
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  private <T> T transact(Sql.Work<T> work) throws SQLException {
    for (int tries = 1; ; tries++) {
      boolean wasConnected = session != null;
      if (session == null) {
        session = WriterConnection.open(source);
      }
      WriterConnection current = session;
      boolean mayBeCommitted = false;
      try {
        T result = work.run(current.sql);
        mayBeCommitted = true;
        current.commit();
        return result;
      } catch (SQLException e) {
        if (READ_ONLY.equals(e.getSQLState())) {
          // Only a new connection can reach the server that has taken over.
          current.abort();
        }
        boolean lost = !rollBack(current);
        // A connection that ended while it lay idle says nothing about the server as it is now.
        boolean stale = lost && wasConnected && !(e.getCause() instanceof SocketTimeoutException);
        if (mayBeCommitted
            || tries == TRIES
            || !(stale || CONFLICTS.contains(String.valueOf(e.getSQLState())))) {
          throw e;
        }
      } catch (RuntimeException | Error e) {
        rollBack(current);
        throw e;
      }
    }
  }

  private boolean rollBack(WriterConnection current) {
    boolean good = current.rollBack();
    if (!good) {
      close();
    }
    return good;
  }

  private boolean prepare(Sql sql, LedgerSchema.Placement placement) throws SQLException {
    String unfit =
        """
        SELECT CASE
          WHEN CAST(current_setting('server_version_num') AS INTEGER) < 150000
            THEN 'it needs PostgreSQL 15 or later'
          WHEN current_setting('server_encoding') <> 'UTF8' THEN 'its encoding must be UTF8'
          WHEN pg_is_in_recovery() THEN 'the server is a standby; name the primary'
          WHEN current_schema() IS NULL THEN 'its schema does not exist, or this user may not use it'
          ELSE '' END
        """;
    String fault = sql.list(unfit, row -> row.getString(1)).getFirst();
    if (!fault.isEmpty()) {
      throw new SQLException(fault);
    }
    // Nodes that start together take turns, and all but the first find nothing to do.
    lock(sql, List.of(LockKey.Kind.TABLE.of(Migrations.TABLE)));
    if (!LedgerSchema.enter(sql)) {
      LedgerSchema.create(sql, placement);
      return true;
    }
    boolean behind = PostgresDialect.version(sql) < Migrations.LATEST;
    if (behind) {
      PostgresDialect.migrate(sql, Migrations.LATEST);
    }
    return behind;
  }

  /** Checked in every commit, since these settings can change while the server runs. */
  private static Instant timeIfDurable(ResultSet row) throws SQLException {
    if (row.getBoolean(3)) {
      throw new SQLException("the server is a standby, or is set to read only", READ_ONLY);
    }
    if (!row.getBoolean(2)) {
      throw new SQLException(
          "its commits would not be durable; turn fsync and synchronous_commit on");
    }
    return Instant.ofEpochMilli(row.getLong(1));
  }

  /** The same on every node, and sorted. Locks with one number only wait for each other in vain. */
  private static int[] numbers(Collection<LockKey> locks) {
    return locks.stream()
        .mapToInt(lockKey -> (lockKey.kind().name() + lockKey.id()).hashCode())
        .sorted()
        .toArray();
  }
}
