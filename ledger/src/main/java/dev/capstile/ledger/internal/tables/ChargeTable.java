package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.ChargeRows;
import dev.capstile.internal.store.LockKey;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table {@code charges}. A row is guarded by the lock of its counter. */
public record ChargeTable(SqlTable table) implements ChargeRows {
  /** Rows erased in one commit: a few milliseconds of work, so that calls are not held up. */
  private static final int BATCH = 500;

  private static final String SELECT = "SELECT * FROM charges WHERE counter = ? ";

  @Override
  public Optional<Row> firstAfter(String counter, Instant time) {
    return locking(counter)
        .one(SELECT + "AND ends_at > ? ORDER BY ends_at LIMIT 1", ChargeTable::row, counter, time);
  }

  @Override
  public Optional<Row> last(String counter) {
    return locking(counter)
        .one(SELECT + "ORDER BY ends_at DESC LIMIT 1", ChargeTable::row, counter);
  }

  @Override
  public List<Row> from(String counter, Instant time) {
    return locking(counter)
        .list(SELECT + "AND ends_at >= ? ORDER BY ends_at", ChargeTable::row, counter, time);
  }

  @Override
  public void put(String counter, Row row) {
    locking(counter)
        .updateLater(
            counter,
            """
        INSERT INTO charges (counter, ends_at, total_before, total_after) VALUES (?, ?, ?, ?)
        ON CONFLICT (counter, ends_at) DO UPDATE
        SET total_before = excluded.total_before, total_after = excluded.total_after
        """,
            counter,
            row.endsAt(),
            row.before().toPlainString(),
            row.after().toPlainString());
  }

  @Override
  public boolean eraseExpired() {
    List<Map.Entry<String, Instant>> ended =
        table.listLocked(
            row -> LockKey.Kind.COUNTER.of(row.getKey()),
            "SELECT counter, ends_at FROM charges WHERE ends_at <= ? ORDER BY ends_at LIMIT "
                + BATCH,
            row -> Map.entry(SqlTable.text(row, "counter"), SqlTable.time(row, "ends_at")),
            table.now());
    Map<String, Instant> lastEnded = new HashMap<>();
    ended.forEach(row -> lastEnded.put(row.getKey(), row.getValue()));
    lastEnded.forEach(
        (counter, end) ->
            table.updateLater(
                counter, "DELETE FROM charges WHERE counter = ? AND ends_at <= ?", counter, end));
    return ended.size() == BATCH;
  }

  private SqlTable locking(String counter) {
    table.lock(LockKey.Kind.COUNTER.of(counter));
    return table;
  }

  private static Row row(ResultSet row) throws SQLException {
    return new Row(
        SqlTable.time(row, "ends_at"),
        new BigDecimal(SqlTable.text(row, "total_before")),
        new BigDecimal(SqlTable.text(row, "total_after")));
  }
}
