package dev.capstile.ledger.internal.retention;

import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.chain.StoredText;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** An entry that must stay in the ledger for the sake of a call, and so must all after it. */
record RetainedEntry(long seq, String callId) {
  /** The first intent of a call that is running or unknown, which has yet to be settled. */
  static Optional<RetainedEntry> open(Sql sql, EntryRange range) throws SQLException {
    // Given the range too, SQLite would go through all of it for each intent.
    String query =
        """
        SELECT e.seq, e.call_id FROM claims c CROSS JOIN entries e
        WHERE c.state IN ('running', 'allowed', 'unknown') AND e.call_id = c.call_id AND e.chain = ?
        ORDER BY e.seq
        """;
    return sql.list(query, RetainedEntry::read, range.chain()).stream()
        .filter(retained -> retained.seq() >= range.first() && retained.seq() <= range.last())
        .findFirst();
  }

  /**
   * The first outcome whose intent is still in another chain, and would read unknown without it.
   */
  static Optional<RetainedEntry> outcome(Sql sql, EntryRange range) throws SQLException {
    String query =
        """
        SELECT e.seq, e.call_id FROM entries e CROSS JOIN entries i
        WHERE e.kind = 'settled' AND i.call_id = e.call_id AND i.kind = 'intent'
        AND i.chain <> e.chain AND e.chain = ? AND e.seq BETWEEN ? AND ?
        ORDER BY e.seq LIMIT 1
        """;
    return sql.one(query, RetainedEntry::read, range.chain(), range.first(), range.last());
  }

  private static RetainedEntry read(ResultSet row) throws SQLException {
    return new RetainedEntry(row.getLong(1), StoredText.decode(row.getString(2)));
  }
}
