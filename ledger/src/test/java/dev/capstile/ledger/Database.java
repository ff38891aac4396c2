package dev.capstile.ledger;

import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.postgres.PostgresCluster;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

/** The databases on which the ledger must keep the same promises. */
public enum Database {
  SQLITE,
  POSTGRESQL;

  /**
   * A place for a test's ledger.
   *
   * @param ownFile one that the ledger keeps from agents
   */
  public record Place(Supplier<Store> opener, Editor editor, Path ownFile) {
    /** Opens the ledger as another process would. */
    public Store open() {
      return opener.get();
    }
  }

  /** Runs plain SQL from outside. */
  public interface Editor {
    void run(String script) throws SQLException;
  }

  /** Both, unless the run leaves out the tests that start processes, as PostgreSQL is one. */
  public static List<Database> inThisRun() {
    return System.getProperty("excludedGroups", "").contains("process")
        ? List.of(SQLITE)
        : List.of(values());
  }

  /** A place that has no ledger yet. */
  public Place newPlace(Path folder, Clock clock) {
    if (this == SQLITE) {
      Path file = folder.resolve("ledger.db");
      return new Place(
          () -> SqliteStore.open(file, clock), script -> LedgerFixtures.edit(file, script), file);
    }
    StoreLocation.Postgres schema = PostgresCluster.newSchema(folder);
    return new Place(
        () -> PostgresCluster.open(schema, clock),
        script -> PostgresCluster.edit(schema, script),
        schema.keyFile());
  }
}
