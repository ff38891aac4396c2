package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.scope.file.LedgerFiles;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.checkpoint.Checkpoints;
import dev.capstile.ledger.internal.journal.GroupCommit;
import dev.capstile.ledger.internal.sql.SqlWriter;
import dev.capstile.ledger.internal.store.Readers;
import dev.capstile.ledger.internal.store.SqlStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** A ledger in a SQLite file. */
public final class SqliteStore {
  /**
   * How long a commit waits for other processes. Their commits take milliseconds, so one that takes
   * this long has been stopped, and callers are better told than kept waiting.
   */
  static final Duration BUSY_TIMEOUT = Duration.ofSeconds(10);

  private SqliteStore() {}

  /**
   * Opens a ledger for writing, and creates or migrates it if need be.
   *
   * @throws StoreException if it cannot be opened, is not a ledger, or is newer than this program
   */
  public static Store open(Path path, Clock clock) {
    var file = new SqliteFile(path);
    SqlWriter writer = SqliteWriter.open(file, BUSY_TIMEOUT);
    try {
      return open(file, writer, clock);
    } catch (StoreException e) {
      writer.close();
      throw e;
    }
  }

  static Store open(SqliteFile file, SqlWriter writer, Clock clock) {
    JsonHash hash = JsonHash.keyed(HashKeyFile.read(file));
    return new SqlStore(
        new GroupCommit(new CorruptionAwareWriter(file, writer), new SqliteLocking(clock)),
        readers(file.path(), clock),
        hash,
        LedgerFiles.of(file.path()),
        () -> {});
  }

  /** Reads a ledger without opening it for writing. One that is missing lists as empty. */
  public static Readers readers(Path path, Clock clock) {
    var file = new SqliteFile(path);
    var database = new SqliteSnapshots(file);
    return new Readers(database, database, new Checkpoints(keyFile(path), clock));
  }

  /** The key with which a ledger hashes arguments. It has one once it was opened for writing. */
  public static String hashKey(Path ledger) {
    return HashKeyFile.read(new SqliteFile(ledger));
  }

  /** Where the key lies that signs a ledger's checkpoints. */
  public static Path keyFile(Path ledger) {
    return new SqliteFile(ledger).beside("-key");
  }
}
