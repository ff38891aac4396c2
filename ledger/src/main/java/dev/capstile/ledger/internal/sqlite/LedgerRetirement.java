package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.sql.Sql;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * Ends the writing of a ledger that goes on elsewhere. A write recorded only here would be unknown
 * there, and its retry would run again. The mark is in the file's header, so its copies bear it
 * too.
 */
public final class LedgerRetirement {
  private LedgerRetirement() {}

  /**
   * Runs {@code handOver} as the ledger's last commit: no process writes during it, or after it. If
   * it throws, the ledger goes on as before.
   *
   * @throws StoreException if a call is running, whose answer could then be recorded nowhere
   */
  public static <T> T retire(Path ledger, Sql.Work<T> handOver) {
    try (var writer = SqliteWriter.open(new SqliteFile(ledger), SqliteStore.BUSY_TIMEOUT)) {
      return writer.commit(
          sql -> {
            requireNoRunningCall(sql, ledger);
            T result = handOver.run(sql);
            sql.script("PRAGMA user_version = 1");
            return result;
          });
    }
  }

  static void requireNotRetired(Sql sql) throws SQLException {
    if (sql.list("PRAGMA user_version", row -> row.getInt(1)).getFirst() != 0) {
      throw new SQLException(
          "it was retired by `capstile ledger copy`; use the PostgreSQL ledger, or see docs/guides/operations.md");
    }
  }

  private static void requireNoRunningCall(Sql sql, Path ledger) throws SQLException {
    String running =
        "SELECT 1 FROM claims WHERE state = 'running' AND ends_at >= (SELECT now FROM clock) LIMIT 1";
    if (sql.one(running, row -> true).isPresent()) {
      throw new StoreException(
          "a call is running on the ledger " + ledger + "; stop its gates, and try again", null);
    }
  }
}
