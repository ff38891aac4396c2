package dev.capstile.ledger.internal.history;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.Usage;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The table of summaries. Any process may add a slice's rows. They bear the hash of its last entry,
 * so those of other entries, as after a restore, are ignored and replaced.
 */
final class Summaries {
  static final String TIMES = "times";
  static final String USAGE = "usage";

  /** The earliest and the latest time, and then the entries of the unsettled calls. */
  static final String HEAD = "head";

  private Summaries() {}

  /** None in a ledger of 0.1.0 that is only being read, whose summaries have another form. */
  static Map<EntryRange, Slice.Summary> list(Sql sql, EntryRange from) throws SQLException {
    Map<EntryRange, Slice.Summary> summaries = new HashMap<>();
    if (Migrations.version(sql) < 2) {
      return summaries;
    }
    String query =
        """
        SELECT first_seq, last_seq, content FROM summaries s WHERE chain = ? AND part = ? AND first_seq >= ?
        AND last_hash = (SELECT e.hash FROM entries e WHERE e.chain = s.chain AND e.seq = s.last_seq)
        """;
    try (ResultSet row = sql.query(query, from.chain(), HEAD, from.first())) {
      while (row.next()) {
        long[] head = Json.MAPPER.readValue(row.getString(3), long[].class);
        summaries.put(
            new EntryRange(from.chain(), row.getLong(1), row.getLong(2)),
            new Slice.Summary(
                Instant.ofEpochMilli(head[0]),
                Instant.ofEpochMilli(head[1]),
                LongStream.of(head)
                    .skip(2)
                    .mapToObj(seq -> new EntryRange(from.chain(), seq, seq))
                    .toList()));
      }
    } catch (RuntimeException e) {
      throw malformed(e);
    }
    return summaries;
  }

  /** One part of a summary that this snapshot has listed. */
  static Optional<String> read(Sql sql, EntryRange range, String part) throws SQLException {
    String query = "SELECT content FROM summaries WHERE chain = ? AND part = ? AND first_seq = ?";
    return sql.one(query, row -> CallRow.text(row, 1), range.chain(), part, range.first());
  }

  static Usage usage(Sql sql, EntryRange range) throws SQLException {
    try {
      return UsageCounter.parse(read(sql, range, USAGE).orElseThrow());
    } catch (RuntimeException e) {
      throw malformed(e);
    }
  }

  static String partOf(Facet facet) {
    return "by_" + facet.name().toLowerCase(Locale.ROOT);
  }

  /** Two processes may see different calls as unsettled, so only the first one's parts are kept. */
  static void store(SqlTable table, EntryRange range, String hash, Map<String, String> parts) {
    String first = "SELECT 1 FROM entries WHERE chain = ? AND seq = ?";
    if (table.one(first, row -> true, range.chain(), range.first()).isEmpty()) {
      return; // Pruned since it was read, so the summary would keep what was to be removed.
    }
    String ofSlice = "DELETE FROM summaries WHERE chain = ? AND first_seq = ? AND last_hash <> ?";
    if (table.update(ofSlice + " AND part = ?", range.chain(), range.first(), hash, HEAD) > 0) {
      table.update(ofSlice, range.chain(), range.first(), hash);
    }
    String insert =
        """
        INSERT INTO summaries (chain, part, first_seq, last_seq, last_hash, content) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING
        """;
    for (Map.Entry<String, String> part : parts.entrySet()) {
      if (table.update(
              insert,
              range.chain(),
              part.getKey(),
              range.first(),
              range.last(),
              hash,
              part.getValue())
          == 0) {
        return;
      }
    }
  }

  static SQLException malformed(RuntimeException cause) {
    return new SQLException(
        "a summary is malformed; delete the rows of the table summaries", cause);
  }
}
