package dev.capstile.ledger.internal.postgres;

import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.chain.ChainVerifier;
import dev.capstile.ledger.internal.files.AtomicFile;
import dev.capstile.ledger.internal.files.PrivateFiles;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sqlite.LedgerRetirement;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;

/**
 * Moves a SQLite ledger into an empty schema, in one transaction. The file is retired before that
 * commits, so at no moment can both ledgers be written.
 */
public final class PostgresCopy {
  private static final String VERB = "copy to";

  private final ConnectionSource target;
  private final Connection connection;
  private final Sql to;
  private final ProgressListener progress;
  private long copied;

  private PostgresCopy(ConnectionSource target, Connection connection, ProgressListener progress) {
    this.target = target;
    this.connection = connection;
    this.to = new Sql(connection);
    this.progress = progress;
  }

  /**
   * Copies every table and both keys, unless the file was tampered with.
   *
   * @throws StoreException if it cannot; neither ledger has changed unless the message says so
   */
  public static Verification copy(
      Path file, StoreLocation.Postgres location, ProgressListener progress) {
    Verification found = SqliteStore.readers(file, Clock.systemUTC()).audit().verify(List.of());
    if (found instanceof Verification.Tampered) {
      return found;
    }
    var target = new ConnectionSource(Connections.direct(location)::getConnection, location.url());
    try (Connection connection = target.connect(PostgresStore.SEARCH)) {
      var copy = new PostgresCopy(target, connection, progress);
      copy.makeTables();
      copyKey(SqliteStore.keyFile(file), location.keyFile());
      Verification.Intact intact =
          LedgerRetirement.retire(
              file,
              location.url() + " " + copy.schema(),
              from -> copy.fill(from, SqliteStore.hashKey(file)));
      copy.commit(file);
      return intact;
    } catch (SQLException e) {
      throw target.failure(VERB, e);
    }
  }

  /** Until the commit nobody sees them, and a node that starts cannot make its own. */
  private void makeTables() throws SQLException {
    if (LedgerSchema.enter(to) || !tables().isEmpty() || !PostgresWriter.prepare(target, to)) {
      throw new SQLException("it is not empty; name a database or schema that has no table");
    }
  }

  private Verification.Intact fill(Sql from, String hashKey) {
    try {
      // Each side names its own tables, so that none can be left behind unnoticed.
      String query =
          "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
      List<String> known = tables();
      for (String table : from.list(query, row -> row.getString(1))) {
        if (!known.contains(table)) {
          throw new SQLException("the file has a table " + table + ", which is not Capstile's");
        }
      }
      long total = countRows(from, known);
      for (String table : known) {
        TableCopy.copy(table, from, connection, rows -> advance(rows, total));
      }
      HashKeyTable.putIfAbsent(to, hashKey);
      var snapshots = new PostgresSnapshots(target, PostgresStore.SEARCH);
      return switch (new ChainVerifier(snapshots, to, ProgressListener.NONE).verify(List.of())) {
        case Verification.Intact intact -> intact;
        case Verification.Tampered fault ->
            throw new SQLException("the copy does not verify: " + fault.message());
      };
    } catch (SQLException e) {
      throw target.failure(VERB, e);
    }
  }

  private void commit(Path file) {
    try {
      connection.commit();
    } catch (SQLException e) {
      throw new StoreException(
          "%s. %s is retired, and the copy may be committed: `capstile audit verify` finds it if so; if not, run this command again"
              .formatted(target.failure(VERB, e).getMessage(), file),
          e);
    }
  }

  private void advance(int rows, long total) {
    copied += rows;
    progress.at(copied, total);
  }

  private String schema() throws SQLException {
    return to.list("SELECT current_database() || '.' || current_schema()", row -> row.getString(1))
        .getFirst();
  }

  private List<String> tables() throws SQLException {
    return to.list(
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1",
        row -> row.getString(1));
  }

  private static long countRows(Sql from, List<String> tables) throws SQLException {
    long total = 0;
    for (String table : tables) {
      total += from.list("SELECT COUNT(*) FROM " + table, row -> row.getLong(1)).getFirst();
    }
    return total;
  }

  /** Under a new key, {@code verify} would refuse every earlier checkpoint. */
  private static void copyKey(Path key, Path copy) {
    try {
      if (Files.notExists(key) || (Files.exists(copy) && Files.mismatch(key, copy) < 0)) {
        return;
      }
      PrivateFiles.createFolderOf(copy);
      try (AtomicFile temp = AtomicFile.of(copy, "a checkpoint key")) {
        Files.write(temp.path(), Files.readAllBytes(key));
        temp.publish();
      }
    } catch (IOException e) {
      throw new StoreException("cannot copy the checkpoint key to " + copy + ": " + e, e);
    }
  }
}
