package dev.capstile.ledger.internal.sqlite;

import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.sqlite.SQLiteConfig;

/** Reads a SQLite ledger. With the write-ahead log, readers and the writer never wait in turn. */
record SqliteSnapshots(SqliteFile file) implements Snapshots {

  @Override
  public <T> Optional<T> read(Sql.Work<T> work) {
    if (Files.notExists(file.path())) {
      return Optional.empty();
    }
    try (Sql sql = file.connectToRead()) {
      sql.script("PRAGMA query_only = true; BEGIN");
      Map<String, String> definitions = definitions(sql);
      if (definitions.isEmpty()) {
        return Optional.empty();
      }
      if (!definitions.containsKey(Migrations.TABLE)) {
        throw new SQLException(
            "it is some other database, not a Capstile ledger; a SQLite ledger needs a file of its own");
      }
      Migrations.version(sql);
      return Optional.of(work.run(sql));
    } catch (SQLException e) {
      throw file.failure("read", e);
    }
  }

  @Override
  public String jsonArray(List<String> columns) {
    // Any column can be made to hold a blob, which json_array might spell like the text it
    // replaced. Blobs sort after all other values.
    return "CASE WHEN %s >= x'' THEN NULL ELSE json_array(%s) END"
        .formatted(String.join(" >= x'' OR ", columns), String.join(", ", columns));
  }

  @Override
  public Optional<String> findAlteredDefinition(Sql sql) throws SQLException {
    Map<String, String> actual = definitions(sql);
    try (var model = new Sql(new SQLiteConfig().createConnection("jdbc:sqlite::memory:"))) {
      Migrations.apply(model, Migrations.modelVersion(sql), UnaryOperator.identity());
      return definitions(model).entrySet().stream()
          .filter(expected -> !expected.getValue().equals(actual.get(expected.getKey())))
          .map(Map.Entry::getKey)
          .findFirst();
    }
  }

  @Override
  public String location() {
    return file.path().toString();
  }

  /** Each definition by name, without regard to the line ends of the build that made it. */
  private static Map<String, String> definitions(Sql sql) throws SQLException {
    Map<String, String> definitions = new LinkedHashMap<>();
    sql.list(
            "SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL",
            row -> Map.entry(row.getString(1), row.getString(2).replace("\r", "")))
        .forEach(definition -> definitions.put(definition.getKey(), definition.getValue()));
    return definitions;
  }
}
