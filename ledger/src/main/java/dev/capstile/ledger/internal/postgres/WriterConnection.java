package dev.capstile.ledger.internal.postgres;

import dev.capstile.internal.store.ChainHead;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A writer's connection. For as long as it lasts, it holds one chain against all others. */
final class WriterConnection implements AutoCloseable {
  /** As long as a SQLite commit waits. Beyond it the server is taken to be gone. */
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /**
   * The server ends the transaction of a node that has frozen, before those who wait for its locks
   * give up; they in turn give up before their connections do.
   */
  private static final Map<String, String> SETTINGS = settings();

  final Sql sql;
  private final Connection connection;
  private @Nullable String chain;

  /** As the connection came. A pool may have set it, so {@code RESET} would not bring it back. */
  private @Nullable String searchPath;

  private WriterConnection(Connection connection) {
    this.connection = connection;
    this.sql = new Sql(connection);
  }

  static WriterConnection open(ConnectionSource source) throws SQLException {
    var session = new WriterConnection(source.connect(TIMEOUT));
    try {
      session.sql.script(eachSetting(name -> "SET %s = '%s'".formatted(name, SETTINGS.get(name))));
      session.searchPath = session.sql.list("SHOW search_path", row -> row.getString(1)).getFirst();
      LedgerSchema.enter(session.sql);
      session.commit();
      return session;
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }

  /** Takes over a chain that nobody holds, so there are only as many as ever wrote at one time. */
  String chain() throws SQLException {
    if (chain == null) {
      Iterator<String> names =
          Stream.concat(
                  Chains.heads(sql).stream().map(ChainHead::chain),
                  Stream.generate(Chains::newName))
              .iterator();
      String take = "SELECT pg_try_advisory_lock(hashtextextended(current_schema() || ?, 0))";
      String name;
      do {
        name = names.next();
      } while (!sql.list(take, row -> row.getBoolean(1), name).getFirst());
      chain = name;
    }
    return chain;
  }

  void commit() throws SQLException {
    connection.commit();
  }

  /** Undoes the transaction, and says whether the session is still good. */
  boolean rollBack() {
    try {
      sql.forgetStatements();
      connection.rollback();
      return true;
    } catch (SQLException broken) {
      return false;
    }
  }

  /** Breaks the connection, so that no pool hands it out again. */
  void abort() throws SQLException {
    connection.abort(Runnable::run);
  }

  /** Leaves the connection as it was found, since it may go back to an application's pool. */
  @Override
  public void close() {
    try (connection) {
      if (rollBack()) {
        sql.script(eachSetting(name -> "RESET " + name));
        if (searchPath != null) {
          sql.one("SELECT set_config('search_path', ?, false)", row -> true, searchPath);
        }
        sql.one("SELECT pg_advisory_unlock_all()", row -> true);
        commit();
      }
    } catch (SQLException broken) {
      // The server frees all that a lost connection held.
    }
  }

  private static String eachSetting(UnaryOperator<String> statement) {
    return SETTINGS.keySet().stream().map(statement).collect(Collectors.joining("; "));
  }

  private static Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    settings.put("idle_in_transaction_session_timeout", "6s");
    settings.put("lock_timeout", "8s");
    // A machine that vanishes halfway through sending a batch is not idle to the server, and would
    // keep its locks for the two hours after which TCP first probes. These add up to the same 6 s.
    settings.put("tcp_keepalives_idle", "3");
    settings.put("tcp_keepalives_interval", "1");
    settings.put("tcp_keepalives_count", "3");
    settings.put("tcp_user_timeout", "6s");
    settings.put("default_transaction_isolation", "read committed");
    PostgresDialect.BY_INDEX.forEach(name -> settings.put(name, "off"));
    return settings;
  }
}
