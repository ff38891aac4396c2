package dev.capstile.ledger.internal.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.ledger.internal.files.PrivateFiles;
import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sql.SqlWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Commits to a SQLite file, in turn with the other processes that share it. */
final class SqliteWriter implements SqlWriter {
  /** A log that grew while a long read kept it from being emptied is cut back to this. */
  private static final int LOG_BYTES_KEPT = 16 * 1024 * 1024;

  /**
   * How long the log gets before it is emptied: 3 MB. Every caller waits while its pages are copied
   * and synced, so a longer log raises the rate of writes a little and their p99 a lot.
   */
  private static final int LOG_PAGES = 800;

  /** 12 MB, or six times SQLite's default. A busy gate changes the same pages again and again. */
  private static final int CACHED_PAGES = 3000;

  private final SqliteFile file;
  private final SqliteWriteLock writeLock;
  private final Sql sql;
  private final int resumedRetirement;

  /**
   * The files that SQLite holds open, and would go on writing if they lost their names; and the
   * hash key, which all processes must agree on.
   */
  private final Map<Path, Object> identities = new HashMap<>();

  /** Null until the ledger is open. */
  private @Nullable LogEraser eraser;

  /** Whether the commit under way has erased arguments or a result. */
  private boolean erased;

  private SqliteWriter(SqliteFile file, Duration timeout, int resumedRetirement)
      throws SQLException {
    this.file = file;
    this.resumedRetirement = resumedRetirement;
    this.writeLock = new SqliteWriteLock(file.beside("-lock"), timeout);
    this.sql = file.connectToWrite(timeout, () -> erased = true);
  }

  static SqliteWriter open(SqliteFile file, Duration timeout) {
    return open(file, timeout, 0);
  }

  /** Opens a file even if {@link LedgerRetirement} has given it this mark. */
  static SqliteWriter open(SqliteFile file, Duration timeout, int resumedRetirement) {
    // Looking comes first, so that what is not ours to write is refused untouched.
    int version = new SqliteSnapshots(file).read(Migrations::version).orElse(0);
    try {
      createIfMissing(file.path());
      var writer = new SqliteWriter(file, timeout, resumedRetirement);
      try {
        writer.prepare(version);
      } catch (IOException | SQLException | RuntimeException e) {
        writer.close();
        throw e;
      }
      return writer;
    } catch (IOException | SQLException e) {
      throw file.failure("open", e);
    }
  }

  @Override
  public <T> T commit(Sql.Work<T> work) {
    try {
      requireSameFiles();
      T result;
      try (SqliteWriteLock.Held held = writeLock.take()) {
        result =
            transact(
                sql -> {
                  // A newer program may have migrated the file since the last commit.
                  Migrations.version(sql);
                  LedgerRetirement.requireNotRetired(sql, resumedRetirement);
                  erased = false;
                  T done = work.run(sql);
                  if (erased) {
                    mark(held);
                  }
                  return done;
                });
      }
      requireSameFiles();
      return result;
    } catch (IOException | SQLException e) {
      throw file.failure("write", e);
    }
  }

  @Override
  public void close() {
    if (eraser != null) {
      eraser.close();
    }
    try {
      sql.close();
    } catch (SQLException e) {
      throw file.failure("close", e);
    }
  }

  /** Before the commit, so that a kill cannot come between the two. */
  private static void mark(SqliteWriteLock.Held held) throws SQLException {
    try {
      held.mark();
    } catch (IOException e) {
      throw new SQLException(e.toString(), e);
    }
  }

  /** One at a time: closing a new file would drop the locks that SQLite had just taken on it. */
  private static synchronized void createIfMissing(Path path) throws IOException {
    PrivateFiles.createIfMissing(path);
  }

  private void prepare(int version) throws IOException, SQLException {
    if (version < Migrations.LATEST || Files.notExists(HashKeyFile.of(file))) {
      try (SqliteWriteLock.Held held = writeLock.take()) {
        HashKeyFile.createIfMissing(file);
        useLog();
        transact(Migrations::apply);
      }
    } else {
      useLog();
    }
    // SQLite opens its log at the first read.
    Migrations.version(sql);
    LedgerRetirement.requireNotRetired(sql, resumedRetirement);
    for (Path path :
        List.of(file.path(), file.beside("-wal"), file.beside("-shm"), HashKeyFile.of(file))) {
      identities.put(path, identity(path));
    }
    sql.script(LogEraser.TRIGGERS);
    eraser = new LogEraser(file, writeLock, this::requireSameFiles);
  }

  private void useLog() throws SQLException {
    sql.script("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = " + LOG_BYTES_KEPT);
    sql.script("PRAGMA wal_autocheckpoint = " + LOG_PAGES);
    sql.script("PRAGMA cache_size = " + CACHED_PAGES);
  }

  private <T> T transact(Sql.Work<T> work) throws SQLException {
    try {
      sql.update("BEGIN IMMEDIATE");
      T result = work.run(sql);
      sql.update("COMMIT");
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      try {
        sql.forgetStatements();
        sql.script("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        // SQLite does so itself after some failures, such as a full disk.
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  private void requireSameFiles() throws IOException, SQLException {
    for (Map.Entry<Path, Object> opened : identities.entrySet()) {
      if (!opened.getValue().equals(identity(opened.getKey()))) {
        throw new SQLException(
            opened.getKey().getFileName()
                + " was deleted or replaced while in use; restart this process");
      }
    }
  }

  /** The inode. A system that has none does not let an open file be replaced. */
  private static Object identity(Path path) throws IOException {
    try {
      return requireNonNullElse(
          Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
    } catch (NoSuchFileException e) {
      return "missing";
    }
  }
}
