package dev.capstile.ledger.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sql.CommitLocking;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicInteger;

/** One throwaway PostgreSQL cluster for this JVM, which ends with it. */
public final class PostgresCluster {
  private static final AtomicInteger SCHEMAS = new AtomicInteger();

  /** Holds the cluster's input open. */
  private static Process script;

  private static String url;

  private PostgresCluster() {}

  /** An empty schema. Without PostgreSQL this skips the test, or fails it if CI=true. */
  public static StoreLocation.Postgres newSchema(Path folder) {
    String schema = "test_" + SCHEMAS.incrementAndGet();
    var location = StoreLocation.Postgres.parse(url() + "&currentSchema=" + schema, folder);
    edit(location, "CREATE SCHEMA " + schema);
    return location;
  }

  /** Opens a ledger whose commits take their time from a test's clock. */
  public static Store open(StoreLocation.Postgres location, Clock clock) {
    return PostgresStore.open(location, real -> new Timed(real, clock));
  }

  /** Runs plain SQL, as an administrator would. */
  public static void edit(StoreLocation.Postgres location, String script) {
    try (var sql = new Sql(Connections.direct(location).getConnection())) {
      sql.script(script);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static synchronized String url() {
    if (script == null) {
      try {
        script =
            new ProcessBuilder("../.ci/postgres")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        url = script.inputReader(UTF_8).readLine();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    if (url == null) {
      boolean missing = script.onExit().join().exitValue() == 77;
      assertThat(missing && !Boolean.parseBoolean(System.getenv("CI")))
          .as("PostgreSQL did not start, and the test may skip")
          .isTrue();
      abort("Debian's package postgresql is not installed");
    }
    return url;
  }

  private record Timed(CommitLocking real, Clock clock) implements CommitLocking {
    @Override
    public boolean isSideBySide() {
      return real.isSideBySide();
    }

    @Override
    public Instant lock(Sql sql, Collection<LockKey> locks) throws SQLException {
      real.lock(sql, locks);
      return clock.instant();
    }

    @Override
    public boolean tryLock(Sql sql, Collection<LockKey> locks) throws SQLException {
      return real.tryLock(sql, locks);
    }

    @Override
    public String chain(Sql sql) throws SQLException {
      return real.chain(sql);
    }
  }
}
