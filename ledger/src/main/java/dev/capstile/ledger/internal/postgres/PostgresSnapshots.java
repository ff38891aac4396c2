package dev.capstile.ledger.internal.postgres;

import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a PostgreSQL ledger. A snapshot takes no lock that a commit waits for.
 *
 * @param timeout how long one statement may take
 */
record PostgresSnapshots(ConnectionSource source, Duration timeout) implements Snapshots {
  /** Joins go as they are written, along an index, so that a page costs what it holds. */
  private static final String BEGIN =
      "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL join_collapse_limit = 1"
          + Stream.concat(
                  PostgresDialect.BY_INDEX.stream(),
                  Stream.of("enable_bitmapscan", "enable_material"))
              .map("; SET LOCAL %s = off"::formatted)
              .collect(Collectors.joining());

  @Override
  public <T> Optional<T> read(Sql.Work<T> work) {
    try (Connection connection = source.connect(timeout)) {
      var sql = new Sql(connection);
      try {
        sql.script(BEGIN);
        return LedgerSchema.enterForTransaction(sql)
            ? Optional.of(work.run(sql))
            : Optional.empty();
      } finally {
        if (!connection.isClosed()) {
          sql.forgetStatements();
          connection.rollback();
        }
      }
    } catch (SQLException e) {
      throw source.failure("read", e);
    }
  }

  /** Unlike {@code json_build_array}, this puts no space after a comma. */
  @Override
  public String jsonArray(List<String> columns) {
    return "CAST(array_to_json(ARRAY[to_json(%s)]) AS TEXT)"
        .formatted(String.join("), to_json(", columns));
  }

  /** The offset keeps the planner from joining the whole view instead. */
  @Override
  public String lookedUp(String view, String condition) {
    return "LATERAL (SELECT * FROM %s WHERE %s OFFSET 0)".formatted(view, condition);
  }

  /** The model is made of temporary tables and undone, so whoever checks need not be a writer. */
  @Override
  public Optional<String> findAlteredDefinition(Sql sql) throws SQLException {
    Map<String, String> actual = PostgresDialect.definitions(sql);
    int version = Migrations.modelVersion(sql);
    sql.script("SAVEPOINT model; SET LOCAL search_path = pg_temp");
    PostgresDialect.migrate(sql, version);
    Map<String, String> model = PostgresDialect.definitions(sql);
    sql.script("ROLLBACK TO model");
    return model.keySet().stream()
        .filter(name -> !Objects.equals(model.get(name), actual.get(name)))
        .findFirst();
  }

  @Override
  public String location() {
    return source.location();
  }
}
