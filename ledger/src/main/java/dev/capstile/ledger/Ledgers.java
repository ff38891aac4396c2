package dev.capstile.ledger;

import dev.capstile.audit.Ledger;
import dev.capstile.ledger.internal.postgres.PostgresStore;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Clock;
import javax.sql.DataSource;

/** Opens ledgers. */
public final class Ledgers {
  private Ledgers() {}

  /**
   * Opens the SQLite ledger in {@code file}. A missing file or folder is created, private to its
   * owner. Any number of processes on one machine may share the file.
   *
   * @throws RuntimeException if the file cannot be opened for writing, is not a ledger, or is from
   *     a newer version; in the last two cases it is left as it was
   */
  public static Ledger open(Path file) {
    return SqliteStore.open(file, Clock.systemUTC());
  }

  /**
   * Opens the ledger in a PostgreSQL database, version 15 or later, which any number of processes
   * on any machines may share. A ledger in the current schema is used where it is. A new one gets a
   * schema of its own if the user may make one: {@code public_capstile} beside {@code public}.
   *
   * <p>The ledger keeps one connection until it is closed, and borrows others to read. It must
   * never join a transaction of the application, so give it the pool itself and no proxy that
   * would.
   *
   * @throws RuntimeException if the database cannot be reached, does not sync its commits, or has a
   *     ledger from a newer version, which is left as it was
   */
  public static Ledger open(DataSource postgres) {
    return PostgresStore.open(postgres);
  }
}
