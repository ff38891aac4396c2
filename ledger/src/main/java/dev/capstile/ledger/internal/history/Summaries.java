package dev.capstile.ledger.internal.history;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The table of summaries. A row is never changed, and any process may add one. */
final class Summaries {
  /** The large columns, which are read one at a time. */
  enum Part {
    MINUTES("minutes"),
    BLOOM_FILTER("sieve"),
    USAGE("tallies");

    private final String column;

    Part(String column) {
      this.column = column;
    }
  }

  private Summaries() {}

  static Map<EntryRange, Slice.Summary> list(Sql sql, EntryRange from) throws SQLException {
    Map<EntryRange, Slice.Summary> summaries = new HashMap<>();
    String query =
        """
        SELECT chain, first_seq, last_seq, earliest, latest, loose FROM summaries
        WHERE chain = ? AND first_seq >= ?
        """;
    try (ResultSet row = sql.query(query, from.chain(), from.first())) {
      while (row.next()) {
        var range = new EntryRange(row.getString(1), row.getLong(2), row.getLong(3));
        List<EntryRange> unsettled =
            LongStream.of(
                    parse(row.getString(6), json -> Json.MAPPER.readValue(json, long[].class)))
                .mapToObj(seq -> new EntryRange(range.chain(), seq, seq))
                .toList();
        summaries.put(
            range,
            new Slice.Summary(
                Instant.ofEpochMilli(row.getLong(4)),
                Instant.ofEpochMilli(row.getLong(5)),
                unsettled));
      }
    }
    return summaries;
  }

  /** One part of a summary that this snapshot has listed. */
  static <T> T read(Sql sql, EntryRange range, Part part, Function<String, T> parser)
      throws SQLException {
    String query = "SELECT " + part.column + " FROM summaries WHERE chain = ? AND first_seq = ?";
    String text =
        sql.one(query, row -> CallRow.text(row, 1), range.chain(), range.first()).orElseThrow();
    return parse(text, parser);
  }

  /** Reads a full slice, and returns the quick work that stores its summary. */
  static Consumer<SqlTable> make(Sql sql, EntryRange range) throws SQLException {
    var times = new LongSummaryStatistics();
    List<Long> unsettled = new ArrayList<>();
    var minutes = new OutcomesByMinute();
    var bloomFilter = new SliceBloomFilter.Builder();
    var counts = new UsageCounter();
    CallRow.forEach(
        sql,
        range,
        AuditFilter.ALL,
        call -> {
          times.accept(call.time().toEpochMilli());
          if (call.mayChange()) {
            unsettled.add(call.seq());
          } else {
            minutes.add(call.time(), call.outcome(), 1);
            bloomFilter.add(call);
            counts.add(call);
          }
        });
    boolean empty = times.getCount() == 0;
    Object[] values = {
      range.chain(),
      range.first(),
      range.last(),
      empty ? 0 : times.getMin(),
      empty ? 0 : times.getMax(),
      Json.write(unsettled),
      minutes.toText(),
      bloomFilter.build().toText(),
      counts.toText()
    };
    return table ->
        table.update(
            """
            INSERT INTO summaries
              (chain, first_seq, last_seq, earliest, latest, loose, minutes, sieve, tallies)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
            """,
            values);
  }

  private static <T> T parse(String text, Function<String, T> parser) throws SQLException {
    try {
      return parser.apply(text);
    } catch (RuntimeException e) {
      throw new SQLException("a summary is malformed; delete the rows of the table summaries", e);
    }
  }
}
