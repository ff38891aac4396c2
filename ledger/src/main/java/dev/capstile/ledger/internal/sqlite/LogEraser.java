package dev.capstile.ledger.internal.sqlite;

import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Removes erased arguments and results from SQLite's write-ahead log.
 *
 * <p>SQLite overwrites a deleted value in the new copy of its page, but older copies stay in the
 * log and in the database file. So a commit that erases such a value sets a mark in the lock file.
 * Every writer looks for that mark in the background and when it closes, and then copies the log
 * into the database and cuts it to nothing. The mark outlives a process that is killed.
 */
final class LogEraser implements AutoCloseable {
  /** The SQL function that the triggers call. */
  static final String FUNCTION = "capstile_erased";

  /** They belong to one connection, and so are no part of the ledger's file. */
  static final String TRIGGERS = triggers("approvals", "subject") + triggers("claims", "answer");

  /** A gate erases what has expired this often, so looking more often would gain little. */
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  /** Commits wait while this waits for readers. A longer read puts it off to the next round. */
  private static final Duration WAIT_FOR_READERS = Duration.ofMillis(20);

  private static final System.Logger LOG = System.getLogger(LogEraser.class.getName());

  private final SqliteFile file;
  private final SqliteWriteLock writeLock;
  private final Check sameFiles;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("capstile-log-eraser").daemon().factory());

  /** Throws if the ledger's files are no longer those that the writer opened. */
  interface Check {
    void run() throws IOException, SQLException;
  }

  LogEraser(SqliteFile file, SqliteWriteLock writeLock, Check sameFiles) {
    this.file = file;
    this.writeLock = writeLock;
    this.sameFiles = sameFiles;
    long millis = INTERVAL.toMillis();
    var unused =
        timer.scheduleWithFixedDelay(this::emptyIfMarked, millis, millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    timer.close();
    emptyIfMarked();
  }

  private void emptyIfMarked() {
    try {
      if (writeLock.isMarked()) {
        sameFiles.run();
        empty();
      }
    } catch (IOException | SQLException | RuntimeException e) {
      // The mark stays, so the next round tries again. A commit reports a fault that lasts.
      LOG.log(Level.DEBUG, "the ledger's log could not be emptied", e);
    }
  }

  private void empty() throws IOException, SQLException {
    try (Sql sql = file.connectToWrite(WAIT_FOR_READERS, () -> {})) {
      // Most of the copying is done while commits go on, so that the turn is short.
      checkpoint(sql, "PASSIVE");
      try (SqliteWriteLock.Held held = writeLock.take()) {
        if (checkpoint(sql, "TRUNCATE")) {
          held.clearMark();
        }
      }
    }
  }

  /** False if another connection was in the way. */
  private static boolean checkpoint(Sql sql, String mode) throws SQLException {
    return sql.list("PRAGMA wal_checkpoint(" + mode + ")", row -> row.getInt(1)).getFirst() == 0;
  }

  private static String triggers(String table, String column) {
    return """
      CREATE TEMP TRIGGER %1$s_deleted AFTER DELETE ON %1$s
        WHEN old.%2$s IS NOT NULL BEGIN SELECT %3$s(); END;
      CREATE TEMP TRIGGER %1$s_overwritten AFTER UPDATE OF %2$s ON %1$s
        WHEN old.%2$s IS NOT NULL AND old.%2$s IS NOT new.%2$s BEGIN SELECT %3$s(); END;
      """
        .formatted(table, column, FUNCTION);
  }
}
