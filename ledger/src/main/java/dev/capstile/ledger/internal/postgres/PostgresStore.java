package dev.capstile.ledger.internal.postgres;

import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.checkpoint.Checkpoints;
import dev.capstile.ledger.internal.journal.GroupCommit;
import dev.capstile.ledger.internal.sql.CommitLocking;
import dev.capstile.ledger.internal.store.Readers;
import dev.capstile.ledger.internal.store.SqlStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;

/** A ledger in a PostgreSQL database. {@link LedgerSchema} says in which schema. */
public final class PostgresStore {
  /** For tokens and grants, which callers wait for. They take a millisecond unless it hangs. */
  private static final Duration LOOKUP = Duration.ofSeconds(5);

  /** For the audit, of which one statement may go through a billion entries. */
  static final Duration SEARCH = Duration.ofMinutes(30);

  private PostgresStore() {}

  /**
   * Opens a ledger for writing, and creates or migrates it if need be.
   *
   * @throws StoreException if it cannot be reached, is not durable, or is newer than this program
   */
  public static Store open(StoreLocation.Postgres location) {
    return open(location, UnaryOperator.identity());
  }

  /** The same, on an application's connections, one of which it keeps. */
  public static Store open(DataSource connections) {
    var source = new ConnectionSource(connections::getConnection, "in PostgreSQL");
    var writer = PostgresWriter.open(source, LedgerSchema.Placement.BESIDE);
    Path key = Path.of(StoreLocation.Postgres.KEY_FILE).toAbsolutePath();
    JsonHash hash = hash(writer);
    return new SqlStore(
        new GroupCommit(writer, writer), readers(source, key), hash, List.of(key), () -> {});
  }

  static Store open(StoreLocation.Postgres location, UnaryOperator<CommitLocking> locking) {
    DataSource direct = Connections.direct(location);
    // Not from the pool, so that no crowd of readers keeps it from connecting again.
    var writer =
        PostgresWriter.open(
            new ConnectionSource(direct::getConnection, location.url()),
            LedgerSchema.Placement.CURRENT_IF_EMPTY);
    JsonHash hash = hash(writer);
    var pool = Connections.pool(direct);
    // A closed ledger can still be read, as one in a file can.
    ConnectionSource.Connector pooled =
        () -> pool.isClosed() ? direct.getConnection() : pool.getConnection();
    return new SqlStore(
        new GroupCommit(writer, locking.apply(writer)),
        readers(new ConnectionSource(pooled, location.url()), location.keyFile()),
        hash,
        location.files(),
        pool::close);
  }

  /** Reads a ledger without opening it for writing. They keep no connection open. */
  public static Readers readers(StoreLocation.Postgres location) {
    return readers(
        new ConnectionSource(Connections.direct(location)::getConnection, location.url()),
        location.keyFile());
  }

  /** Closes the writer if it fails. */
  private static JsonHash hash(PostgresWriter writer) {
    try {
      return JsonHash.keyed(writer.commit(HashKeyTable::readOrCreate));
    } catch (StoreException e) {
      writer.close();
      throw e;
    }
  }

  private static Readers readers(ConnectionSource source, Path keyFile) {
    return new Readers(
        new PostgresSnapshots(source, LOOKUP),
        new PostgresSnapshots(source, SEARCH),
        new Checkpoints(keyFile, Clock.systemUTC()));
  }
}
