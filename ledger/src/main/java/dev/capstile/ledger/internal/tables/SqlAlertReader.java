package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.AlertCause;
import dev.capstile.internal.store.AlertReader;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.QueuedAlert;
import dev.capstile.ledger.internal.chain.DetailColumns;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the alerts, and the entries that may lead to more, beside the commits. */
public record SqlAlertReader(Snapshots database) implements AlertReader {
  /**
   * Entries of one chain in one turn. Even if all cause alerts, its commit takes a millisecond or
   * so.
   */
  private static final int STRIDE = 2000;

  private static final String CHAINS =
      """
      SELECT h.chain, h.seq, COALESCE(c.seq, 0) FROM chains h
      LEFT JOIN alert_cursors c ON c.chain = h.chain WHERE h.seq > COALESCE(c.seq, 0)
      """;

  /** A retry that is only told of an unknown write is not settled, so the write counts once. */
  private static final String CAUSES =
      """
      SELECT COALESCE(e.event_type, e.outcome) AS kind, e.time, e.call_id, e.reason,
        COALESCE(i.agent_id, e.agent_id) AS agent_id, COALESCE(i.tool, e.tool) AS tool,
        CASE WHEN e.kind = 'event' THEN e.detail END AS detail
      FROM entries e
      LEFT JOIN entries i ON e.kind = 'settled' AND i.call_id = e.call_id AND i.kind = 'intent'
      WHERE e.chain = ? AND e.seq > ? AND e.seq <= ?
        AND (e.outcome = 'blocked' OR (e.outcome = 'unknown' AND e.kind = 'settled')
          OR e.event_type IN ('approval_requested', 'approval_granted', 'approval_rejected',
            'tool_changed'))
      ORDER BY e.seq
      """;

  private record Unread(String chain, long head, long cursor) {}

  @Override
  public NewEntries newEntries() {
    return database.require(SqlAlertReader::newEntries);
  }

  @Override
  public List<QueuedAlert> all() {
    return database.list("SELECT * FROM alerts ORDER BY id", AlertTable::alert);
  }

  private static NewEntries newEntries(Sql sql) throws SQLException {
    Map.Entry<Long, String> last =
        sql.one(
                "SELECT turn, memory FROM alert_turns",
                row -> Map.entry(row.getLong(1), SqlTable.text(row, "memory")))
            .orElseThrow(() -> new SQLException("the table alert_turns has lost its row"));
    List<EntryPosition> cursors = new ArrayList<>();
    List<AlertCause> causes = new ArrayList<>();
    boolean more = false;
    for (Unread unread :
        sql.list(CHAINS, row -> new Unread(row.getString(1), row.getLong(2), row.getLong(3)))) {
      long from = last.getKey() == 0 ? unread.head() - STRIDE : unread.cursor();
      long to = Math.min(unread.head(), from + STRIDE);
      causes.addAll(sql.list(CAUSES, SqlAlertReader::cause, unread.chain(), from, to));
      cursors.add(new EntryPosition(unread.chain(), to));
      more |= to < unread.head();
    }
    causes.sort(Comparator.comparing(AlertCause::time));
    String queued = "SELECT DISTINCT webhook FROM alerts WHERE state = 'queued'";
    Set<String> webhooks = Set.copyOf(sql.list(queued, row -> SqlTable.text(row, "webhook")));
    return new NewEntries(last.getKey(), last.getValue(), cursors, causes, more, webhooks);
  }

  private static AlertCause cause(ResultSet row) throws SQLException {
    String stored = SqlTable.optionalText(row, "detail");
    Map<String, Object> event = stored == null ? Map.of() : DetailColumns.read(stored);
    return new AlertCause(
        SqlTable.text(row, "kind"),
        AuditTime.parse(SqlTable.text(row, "time")),
        SqlTable.optionalText(row, "agent_id"),
        event.get("tool") instanceof String tool ? tool : SqlTable.optionalText(row, "tool"),
        event.get("callId") instanceof String id ? id : SqlTable.optionalText(row, "call_id"),
        SqlTable.optionalText(row, "reason"),
        event.get("approvalId") instanceof String id ? id : null,
        event.get("pins") instanceof String pins ? pins : null);
  }
}
