package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.scope.file.LedgerFiles;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.files.AtomicFile;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Collections;
import java.util.List;

/** Copies a SQLite ledger as it is at one moment. It only reads, so no commit waits for it. */
public final class SqliteBackup {
  private SqliteBackup() {}

  /**
   * Writes a new, private and synced file. If the copy does not verify, there is no file.
   *
   * @throws StoreException if there is no ledger, or the file exists or cannot be written
   */
  public static Verification take(Path ledger, Path backup, ProgressListener progress) {
    var file = new SqliteFile(ledger);
    if (!SqliteStore.readers(ledger, Clock.systemUTC()).exists()) {
      throw new StoreException("there is no ledger at " + file.path(), null);
    }
    // Also while they are missing: SQLite would take the backup for its log, and delete it.
    if (!Collections.disjoint(
        LedgerFiles.of(file.path()), LedgerFiles.of(backup.toAbsolutePath()))) {
      throw new StoreException(backup + " is one of the ledger's own files", null);
    }
    try (AtomicFile temp = AtomicFile.of(backup, "a backup")) {
      try (Sql sql = file.connectToRead()) {
        // Unlike a copy of the pages, this never starts over when another process commits.
        sql.update("VACUUM INTO ?", temp.path().toString());
      }
      dropSignIns(new SqliteFile(temp.path()));
      requireSound(new SqliteFile(temp.path()));
      Verification found =
          SqliteStore.readers(temp.path(), Clock.systemUTC())
              .audit()
              .verify(List.of(), List.of(), progress);
      if (found instanceof Verification.Intact) {
        temp.publish();
      }
      return found;
    } catch (IOException | SQLException e) {
      throw file.failure("back up", e);
    }
  }

  /** A restored refresh token may have been used since, or its person may have signed out. */
  private static void dropSignIns(SqliteFile copy) throws SQLException {
    try (Sql sql = copy.connectToWrite(SqliteStore.BUSY_TIMEOUT, () -> {})) {
      if (!sql.list("SELECT 1 FROM sqlite_schema WHERE name = 'sign_ins'", row -> true).isEmpty()) {
        sql.update("DELETE FROM sign_ins WHERE id IS NOT NULL");
      }
    }
  }

  /** The chain covers only the entries. This covers the other tables, and the indexes. */
  private static void requireSound(SqliteFile copy) throws SQLException {
    try (Sql sql = copy.connectToRead()) {
      String finding = sql.list("PRAGMA integrity_check(1)", row -> row.getString(1)).getFirst();
      if (!finding.equals("ok")) {
        throw new SQLException("its copy is damaged: " + finding);
      }
    }
  }
}
