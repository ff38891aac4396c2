package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sql.SqlWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * A writer that remembers whether its file was found to be corrupt. Commits that miss the damaged
 * pages still succeed, so their success proves nothing. The file must be restored, and that takes a
 * restart.
 */
final class CorruptionAwareWriter implements SqlWriter {
  private static final Set<Integer> DAMAGE =
      Set.of(SQLiteErrorCode.SQLITE_CORRUPT.code, SQLiteErrorCode.SQLITE_NOTADB.code);

  /** Anyone may ask whether a node is ready, so the file is not read for every question. */
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** 8 MB, which SQLite checks in some hundredths of a second. */
  private static final int MAX_PAGES_CHECKED = 2000;

  private final SqliteFile file;
  private final SqlWriter writer;
  private volatile @Nullable StoreException damage;
  private long nextLook = System.nanoTime();

  CorruptionAwareWriter(SqliteFile file, SqlWriter writer) {
    this.file = file;
    this.writer = writer;
  }

  @Override
  public <T> T commit(Sql.Work<T> work) {
    try {
      return writer.commit(work);
    } catch (StoreException e) {
      throw noted(e);
    }
  }

  /** Reads through a new connection, since the writer's cache can hide what is on the disk. */
  @Override
  public synchronized void requireSound() {
    StoreException known = damage;
    if (known != null) {
      throw known;
    }
    if (System.nanoTime() - nextLook < 0) {
      return;
    }
    try {
      if (new SqliteSnapshots(file).read(CorruptionAwareWriter::inspect).isEmpty()) {
        throw file.failure("read", new SQLException("it is empty or gone"));
      }
    } catch (StoreException e) {
      throw noted(e);
    }
    nextLook = System.nanoTime() + BETWEEN_LOOKS.toNanos();
  }

  @Override
  public void close() {
    writer.close();
  }

  /** Checks all of a small file. Of a large one, it reads the first row of each table. */
  private static boolean inspect(Sql sql) throws SQLException {
    if (sql.list("PRAGMA page_count", row -> row.getLong(1)).getFirst() <= MAX_PAGES_CHECKED) {
      String verdict = sql.list("PRAGMA quick_check(1)", row -> row.getString(1)).getFirst();
      if (!verdict.equals("ok")) {
        throw new SQLException("it is corrupt", null, SQLiteErrorCode.SQLITE_CORRUPT.code);
      }
      return true;
    }
    String tables = "SELECT replace(name, '\"', '\"\"') FROM sqlite_schema WHERE type = 'table'";
    for (String table : sql.list(tables, row -> row.getString(1))) {
      sql.one("SELECT 1 FROM \"" + table + "\" NOT INDEXED LIMIT 1", row -> true);
    }
    return true;
  }

  private StoreException noted(StoreException failure) {
    if (failure.getCause() instanceof SQLException cause && DAMAGE.contains(cause.getErrorCode())) {
      damage = failure;
    }
    return failure;
  }
}
