package dev.capstile.ledger.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection that prepares each statement once. For one thread at a time. */
public final class Sql implements AutoCloseable {

  /** Something done with a connection. */
  public interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  /** Makes a value of the current row. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  public Sql(Connection connection) {
    this.connection = connection;
  }

  /** Runs a statement, and returns the number of rows that it changed. */
  public int update(String text, @Nullable Object... values) throws SQLException {
    return bind(text, values).executeUpdate();
  }

  /** Runs a statement once for each set of values. */
  public void updateAll(String text, List<@Nullable Object[]> rows) throws SQLException {
    for (@Nullable Object[] values : rows) {
      bind(text, values).addBatch();
    }
    prepare(text).executeBatch();
  }

  /** Runs statements that have no parameters and are not worth keeping. */
  public void script(String text) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(text);
    }
  }

  /** Streams the rows of a query. The caller closes them. */
  public ResultSet query(String text, @Nullable Object... values) throws SQLException {
    return bind(text, values).executeQuery();
  }

  /** All the rows of a query. */
  public <T> List<T> list(String text, RowReader<T> reader, @Nullable Object... values)
      throws SQLException {
    try (ResultSet rows = query(text, values)) {
      List<T> list = new ArrayList<>();
      while (rows.next()) {
        list.add(reader.read(rows));
      }
      return list;
    }
  }

  /** The row of a query that has at most one. */
  public <T> Optional<T> one(String text, RowReader<T> reader, @Nullable Object... values)
      throws SQLException {
    List<T> rows = list(text, reader, values);
    return rows.isEmpty() ? Optional.empty() : Optional.of(rows.getFirst());
  }

  /** Drops the prepared statements, which a failure may have left closed or half bound. */
  public void forgetStatements() throws SQLException {
    List<PreparedStatement> stale = List.copyOf(statements.values());
    statements.clear();
    for (PreparedStatement statement : stale) {
      statement.close();
    }
  }

  /** Closes the connection, which rolls back whatever is not committed. */
  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private PreparedStatement bind(String text, @Nullable Object[] values) throws SQLException {
    PreparedStatement statement = prepare(text);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private PreparedStatement prepare(String text) throws SQLException {
    PreparedStatement statement = statements.get(text);
    if (statement == null) {
      statement = connection.prepareStatement(text);
      statements.put(text, statement);
    }
    return statement;
  }
}
