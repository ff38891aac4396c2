package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.json.JsonHash;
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
   * @param successor names the ledger that takes over, which must be empty. A file that was retired
   *     for it is handed over again, since the first attempt was cut off.
   * @throws StoreException if a call is running, whose answer could then be recorded nowhere
   */
  public static <T> T retire(Path ledger, String successor, Sql.Work<T> handOver) {
    int mark = 1 + Integer.parseInt(JsonHash.SHA_256.of(successor).substring(0, 7), 16);
    try (var writer = SqliteWriter.open(new SqliteFile(ledger), SqliteStore.BUSY_TIMEOUT, mark)) {
      return writer.commit(
          sql -> {
            requireNoRunningCall(sql, ledger);
            T result = handOver.run(sql);
            sql.script("PRAGMA user_version = " + mark);
            return result;
          });
    }
  }

  /** A file with the mark {@code resumed} passes too. */
  static void requireNotRetired(Sql sql, int resumed) throws SQLException {
    int mark = sql.list("PRAGMA user_version", row -> row.getInt(1)).getFirst();
    if (mark != 0 && mark != resumed) {
      throw new SQLException(
          "it was retired by `capstile ledger copy`; use the PostgreSQL ledger, or repeat that command if it was cut off");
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
