package dev.capstile.ledger.internal.history;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedNeed;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.ledger.internal.chain.DetailColumns;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.chain.StoredText;
import dev.capstile.ledger.internal.reading.AuditQuery;
import dev.capstile.ledger.internal.reading.StoredRow;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The current row of a scan over calls. A column costs nothing until it is asked for. */
final class CallRow {
  /** Something done with each call. It must not keep the row. */
  interface Reader {
    void read(CallRow call) throws SQLException;
  }

  private static final String COLUMNS =
      """
      r.seq, r.time, r.agent_id, r.tool, r.outcome, r.reason, r.detail,
      r.effect IS NOT NULL, r.duration_us IS NULL, r.actor_id, r.run_id, r.trace_id,
      CASE WHEN r.outcome = 'error' THEN EXISTS (
        SELECT 1 FROM claims WHERE call_id = r.call_id AND dedupe_hash IS NOT NULL) END
      """;

  private final ResultSet row;

  private CallRow(ResultSet row) {
    this.row = row;
  }

  /** Reads the calls that began in a range and match a filter. */
  static void forEach(Sql sql, EntryRange range, AuditFilter filter, Reader reader)
      throws SQLException {
    AuditQuery calls = AuditQuery.calls(filter);
    Object[] values = calls.valuesAnd(range.chain(), range.first(), range.last());
    try (ResultSet rows = sql.query(calls.inRange(COLUMNS), values)) {
      var call = new CallRow(rows);
      while (rows.next()) {
        try {
          reader.read(call);
        } catch (RuntimeException e) {
          throw StoredRow.malformed(new EntryPosition(range.chain(), call.seq()), e);
        }
      }
    }
  }

  long seq() throws SQLException {
    return row.getLong(1);
  }

  Instant time() throws SQLException {
    return AuditTime.parse(text(row, 2));
  }

  String agentId() throws SQLException {
    return text(row, 3);
  }

  String tool() throws SQLException {
    return text(row, 4);
  }

  String outcome() throws SQLException {
    return text(row, 5);
  }

  @Nullable String reason() throws SQLException {
    return StoredText.read(row, 6);
  }

  List<AuditedNeed> needs() throws SQLException {
    return DetailColumns.needs(text(row, 7));
  }

  boolean foundItsTool() throws SQLException {
    return row.getBoolean(8);
  }

  /**
   * Only a definite answer, recorded by the process that made the call, is never overridden. A
   * failure that holds its dedupe is not definite, as a person may resolve it.
   */
  boolean mayChange() throws SQLException {
    return row.getBoolean(9) || row.getBoolean(13) || outcome().equals("unknown");
  }

  @Nullable String actorId() throws SQLException {
    return StoredText.read(row, 10);
  }

  @Nullable String runId() throws SQLException {
    return StoredText.read(row, 11);
  }

  @Nullable String traceId() throws SQLException {
    return StoredText.read(row, 12);
  }

  static String text(ResultSet row, int column) throws SQLException {
    return requireNonNull(StoredText.read(row, column));
  }
}
