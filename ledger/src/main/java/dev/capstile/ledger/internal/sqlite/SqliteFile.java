package dev.capstile.ledger.internal.sqlite;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A ledger's file, the files beside it, and the ways to connect to it. */
final class SqliteFile {
  private final Path path;

  SqliteFile(Path path) {
    this.path = path.toAbsolutePath();
  }

  Path path() {
    return path;
  }

  /** A file named after the ledger. Like SQLite's own, it lies beside the target of a link. */
  Path beside(String suffix) {
    try {
      return Path.of((Files.exists(path) ? path.toRealPath() : path) + suffix);
    } catch (IOException e) {
      throw failure("find", e);
    }
  }

  /**
   * A connection that syncs each commit.
   *
   * @param erased run when one of {@link LogEraser#TRIGGERS} fires
   */
  Sql connectToWrite(Duration timeout, Runnable erased) throws SQLException {
    SQLiteConfig config = config(timeout);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // An erased result is overwritten, not left in a free page.
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    Connection connection = open(config, "");
    var sql = new Sql(connection);
    try {
      // On macOS a plain sync leaves the data in the drive's cache. The driver's own option for
      // this misspells the pragma, and so does nothing.
      sql.script("PRAGMA fullfsync = ON");
      Function.create(
          connection,
          LogEraser.FUNCTION,
          new Function() {
            @Override
            protected void xFunc() {
              erased.run();
            }
          });
      return sql;
    } catch (SQLException e) {
      sql.close();
      throw e;
    }
  }

  /** A connection that leaves the database, and the folder it is in, as it found them. */
  Sql connectToRead() throws SQLException {
    SQLiteConfig config = config(SqliteStore.BUSY_TIMEOUT);
    Path log = beside("-wal");
    if (Files.exists(log)) {
      // The last writable connection to close would move the log into the database.
      config.setReadOnly(true);
      return connect(config, "");
    }
    // SQLite makes a log even to read, and only a writable connection clears it away. Where none
    // can be made, as on an auditor's read-only copy, SQLite must be told to do without.
    boolean writable = Files.isWritable(path) && Files.isWritable(requireNonNull(log.getParent()));
    config.setReadOnly(!writable);
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    return connect(config, writable ? "" : "?immutable=1");
  }

  StoreException failure(String verb, Exception cause) {
    // The message of a file system's exception is often just the path.
    Object why = cause instanceof SQLException ? cause.getMessage() : cause;
    return new StoreException("cannot " + verb + " the ledger " + path + ": " + why, cause);
  }

  private static SQLiteConfig config(Duration timeout) {
    var config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    // One thread uses a connection at a time, so SQLite need not take a lock for each value.
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setBusyTimeout((int) timeout.toMillis());
    config.setGetGeneratedKeys(false);
    return config;
  }

  private Sql connect(SQLiteConfig config, String parameters) throws SQLException {
    return new Sql(open(config, parameters));
  }

  private Connection open(SQLiteConfig config, String parameters) throws SQLException {
    // As a URI, so that a question mark in the name is not taken for the start of options.
    return config.createConnection("jdbc:sqlite:" + path.toUri() + parameters);
  }
}
