package dev.capstile.ledger.internal.reading;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditRow;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.ledger.internal.chain.DetailColumns;
import dev.capstile.ledger.internal.chain.EntryColumn;
import dev.capstile.ledger.internal.chain.StoredText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a call or an event of the current row of a result. */
public final class StoredRow {
  private final ResultSet row;

  private StoredRow(ResultSet row) {
    this.row = row;
  }

  public static AuditedCall call(ResultSet row) throws SQLException {
    var stored = new StoredRow(row);
    return new AuditedCall(stored.position(), stored.time(), stored.callRecord(), stored.ending());
  }

  static AuditedEvent event(ResultSet row) throws SQLException {
    var stored = new StoredRow(row);
    var event =
        new ChainEntry.Event(
            stored.text(EntryColumn.EVENT_TYPE),
            stored.optional(EntryColumn.AGENT_ID),
            stored.text(EntryColumn.ACTOR_ID),
            DetailColumns.read(stored.text(EntryColumn.DETAIL)));
    return new AuditedEvent(stored.position(), stored.time(), event);
  }

  static AuditRow callOrEvent(ResultSet row) throws SQLException {
    return new StoredRow(row).text(EntryColumn.KIND).equals("event") ? event(row) : call(row);
  }

  /** The failure for an entry that the ledger cannot have written. */
  public static SQLException malformed(EntryPosition entry, RuntimeException cause) {
    return new SQLException(entry + " is malformed; run `capstile audit verify`", cause);
  }

  private EntryPosition position() throws SQLException {
    return new EntryPosition(text(EntryColumn.CHAIN), number(EntryColumn.SEQ));
  }

  private Instant time() throws SQLException {
    return AuditTime.parse(text(EntryColumn.TIME));
  }

  private CallRecord callRecord() throws SQLException {
    Map<Field, String> fields = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      String value = optional(EntryColumn.of(field));
      if (value != null) {
        fields.put(field, value);
      }
    }
    return new CallRecord(
        text(EntryColumn.CALL_ID),
        text(EntryColumn.DOOR),
        text(EntryColumn.AGENT_ID),
        text(EntryColumn.TOOL),
        optional(EntryColumn.EFFECT),
        text(EntryColumn.ARGS_HASH),
        fields,
        number(EntryColumn.DRY_RUN) != 0,
        text(EntryColumn.POLICY_HASH),
        DetailColumns.read(text(EntryColumn.DETAIL)));
  }

  private @Nullable RecordedOutcome ending() throws SQLException {
    String outcome = text(EntryColumn.OUTCOME);
    if (outcome.equals(AuditedCall.RUNNING)) {
      return null;
    }
    long micros = number(EntryColumn.DURATION_US);
    Duration duration = row.wasNull() ? null : Duration.of(micros, ChronoUnit.MICROS);
    String detail = optional(EntryColumn.OUTCOME_DETAIL);
    return new RecordedOutcome(
        outcome,
        optional(EntryColumn.REASON),
        duration,
        detail == null ? Map.of() : DetailColumns.read(detail));
  }

  private long number(EntryColumn column) throws SQLException {
    return row.getLong(column.sqlName());
  }

  private String text(EntryColumn column) throws SQLException {
    return requireNonNull(optional(column), column.sqlName());
  }

  private @Nullable String optional(EntryColumn column) throws SQLException {
    return StoredText.read(row, row.findColumn(column.sqlName()));
  }
}
