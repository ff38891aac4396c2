package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.store.ChainHead;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What came of checking some entries of a chain, starting from the stored hash before them. That
 * hash is checked with the entry that has it, so stretches can be checked side by side.
 *
 * @param start the head that the entries were taken to follow
 * @param end the head after the last entry that was right
 * @param fault what is wrong with the entry after {@code end}; null if nothing is, or there is none
 */
record VerifiedRange(ChainHead start, ChainHead end, @Nullable String fault) {
  static final String REMOVED = "was removed or moved";
  static final String CHANGED = "was changed or moved";

  boolean isWhole(ChainHead before, EntryRange range) {
    return start.equals(before) && end.seq() == range.last();
  }

  static VerifiedRange check(Snapshots database, Sql sql, EntryRange range) throws SQLException {
    long before = range.first() - 1;
    String hash = Chains.hashAt(sql, range.chain(), before).orElse("");
    var start = new ChainHead(range.chain(), before, hash);
    ChainHead head = start;
    var hashes = new EntryHashes();
    String query =
        "SELECT seq, hash, %s FROM entries WHERE chain = ? AND seq BETWEEN ? AND ? ORDER BY seq"
            .formatted(database.jsonArray(EntryColumn.NAMES));
    try (ResultSet rows = sql.query(query, range.chain(), range.first(), range.last())) {
      while (rows.next()) {
        if (rows.getLong(1) > head.seq() + 1) {
          return new VerifiedRange(start, head, REMOVED);
        }
        byte[] columns = rows.getBytes(3);
        ChainHead next = columns == null ? null : hashes.extend(head, columns);
        if (next == null || !next.hash().equals(rows.getObject(2))) {
          return new VerifiedRange(start, head, CHANGED);
        }
        head = next;
      }
    }
    return new VerifiedRange(start, head, null);
  }
}
