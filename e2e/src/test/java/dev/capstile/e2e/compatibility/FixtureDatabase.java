package dev.capstile.e2e.compatibility;

import static java.util.stream.Collectors.joining;

import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The database of a fixture, and its way to and from a file that can be checked in. */
sealed interface FixtureDatabase extends AutoCloseable {
  /** A fixture has a folder for each. */
  List<String> KINDS = List.of("sqlite", "postgresql");

  /** The database of the installation in this folder, with whatever was saved there. */
  static FixtureDatabase open(String kind, Path folder) throws IOException, SQLException {
    return kind.equals("sqlite") ? new Sqlite(folder.resolve("ledger.db")) : Dumped.load(folder);
  }

  String url();

  /** As the configuration's {@code store}. */
  String store();

  /** Leaves all that it holds in the folder. */
  void save() throws IOException, SQLException;

  @Override
  void close();

  default void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The first column of each row. */
  default List<String> column(String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      while (row.next()) {
        values.add(row.getString(1));
      }
    }
    return values;
  }

  List<String> tables() throws SQLException;

  /** Kept as the file itself. */
  record Sqlite(Path file) implements FixtureDatabase {
    @Override
    public String url() {
      return "jdbc:sqlite:" + file;
    }

    @Override
    public String store() {
      return "ledger.db";
    }

    @Override
    public List<String> tables() throws SQLException {
      return column("SELECT name FROM sqlite_schema WHERE type = 'table'");
    }

    @Override
    public void save() throws SQLException {
      execute("VACUUM");
    }

    @Override
    public void close() {}
  }

  /** Kept as {@code pg_dump} prints it. */
  record Dumped(Postgres cluster, Path dump) implements FixtureDatabase {
    static Dumped load(Path folder) throws IOException, SQLException {
      var database = new Dumped(new Postgres(), folder.resolve("ledger.sql"));
      if (Files.exists(database.dump)) {
        database.execute(Files.readString(database.dump));
      }
      return database;
    }

    @Override
    public String url() {
      return cluster.url();
    }

    @Override
    public String store() {
      return url();
    }

    @Override
    public List<String> tables() throws SQLException {
      return column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    }

    @Override
    public void save() throws IOException {
      String uri = url().substring("jdbc:".length());
      String printed =
          Command.of(List.of("pg_dump", "--inserts", "--no-owner", uri)).run().assertExit(0).out();
      // Without comments, commands of psql's own, and settings that only some versions have.
      Files.writeString(
          dump,
          printed
              .lines()
              .filter(line -> !line.matches("|--.*|\\\\.*|SET .*"))
              .collect(joining("\n", "", "\n")));
    }

    @Override
    public void close() {
      cluster.close();
    }
  }
}
