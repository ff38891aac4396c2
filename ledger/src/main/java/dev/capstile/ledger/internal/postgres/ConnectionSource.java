package dev.capstile.ledger.internal.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/**
 * Where connections come from.
 *
 * @param location names the database in messages, and holds no secret
 */
record ConnectionSource(Connector connections, String location) {
  /** The one method of a data source that matters here. */
  interface Connector {
    Connection getConnection() throws SQLException;
  }

  /** A connection in which transactions are explicit, and no answer is awaited for ever. */
  Connection connect(Duration timeout) throws SQLException {
    Connection connection = connections.getConnection();
    try {
      connection.setNetworkTimeout(Runnable::run, (int) timeout.toMillis());
      connection.setAutoCommit(false);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  StoreException failure(String verb, SQLException cause) {
    // A batch's own message quotes its values, and a pool's says only that time ran out.
    SQLException reason = requireNonNullElse(cause.getNextException(), cause);
    // The later lines of a server's message may quote a row.
    String why = String.valueOf(reason.getMessage()).lines().findFirst().orElse("");
    return new StoreException("cannot " + verb + " the ledger " + location + ": " + why, reason);
  }
}
