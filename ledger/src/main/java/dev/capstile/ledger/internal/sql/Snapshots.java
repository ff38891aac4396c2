package dev.capstile.ledger.internal.sql;

import dev.capstile.internal.store.StoreException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The reading side of a database. Safe for concurrent use. */
public interface Snapshots {

  /**
   * Runs {@code work} on a connection of its own, which sees the ledger at one moment.
   *
   * @return empty if no ledger has been made yet
   * @throws StoreException if the ledger cannot be read
   */
  <T> Optional<T> read(Sql.Work<T> work);

  /** The same, where a missing ledger is a failure. */
  default <T> T require(Sql.Work<T> work) {
    return read(work).orElseThrow(this::missing);
  }

  /** The rows of a query; none if no ledger has been made yet. */
  default <T> List<T> list(String query, Sql.RowReader<T> reader, Object... values) {
    return read(sql -> sql.list(query, reader, values)).orElse(List.of());
  }

  /** The failure for a ledger that has not been made. */
  default StoreException missing() {
    return new StoreException("there is no ledger at " + location(), null);
  }

  /**
   * An expression for these columns as one JSON array with no white space, or for null if one holds
   * what the ledger never stores.
   */
  String jsonArray(List<String> columns);

  /**
   * A view as the right side of a cross join, to be searched anew for each row on the left. The
   * query must have the condition too.
   */
  default String lookedUp(String view, String condition) {
    return view;
  }

  /** The name of a table, index or view that is not as the migrations left it. */
  Optional<String> findAlteredDefinition(Sql sql) throws SQLException;

  /** Where the ledger is, for messages. */
  String location();
}
