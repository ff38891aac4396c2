package dev.capstile.ledger.internal.reading;

import static java.util.stream.Collectors.joining;

import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.ledger.internal.chain.EntryColumn;
import dev.capstile.ledger.internal.chain.StoredText;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The FROM and WHERE of a listing, with the values of its parameters. The rows to show are called
 * {@code r}.
 */
public final class AuditQuery {
  private final StringBuilder clauses;
  private final String ordered;
  private final List<Object> values = new ArrayList<>();

  private AuditQuery(String clauses, String ordered, AuditFilter filter) {
    this.clauses = new StringBuilder(clauses);
    this.ordered = ordered;
    and(EntryColumn.AGENT_ID, "=", filter.agentId());
    and(EntryColumn.ACTOR_ID, "=", filter.fields().get(Field.ACTOR_ID));
    and(EntryColumn.TIME, ">=", filter.since() == null ? null : AuditTime.format(filter.since()));
    and(EntryColumn.TIME, "<", filter.until() == null ? null : AuditTime.format(filter.until()));
  }

  public static AuditQuery calls(AuditFilter filter) {
    return new AuditQuery("calls r WHERE TRUE", "r", filter).ofCalls(filter);
  }

  static AuditQuery endedCalls(Snapshots database, AuditFilter filter) {
    String clauses =
        """
        entries e CROSS JOIN %s r WHERE e.outcome IS NOT NULL AND r.call_id = e.call_id
        AND r.latest_chain = e.chain AND r.latest_seq = e.seq
        """
            .formatted(database.lookedUp("calls", "call_id = e.call_id"));
    return new AuditQuery(clauses, "e", filter).ofCalls(filter);
  }

  static AuditQuery events(AuditFilter filter) {
    return new AuditQuery("entries r WHERE r.kind = 'event'", "r", filter);
  }

  /** An outcome is shown with its call's intent, or with empty texts if that has been pruned. */
  static AuditQuery everything(AuditFilter filter) {
    String columns =
        Stream.of(EntryColumn.values())
            .map(
                column ->
                    (switch (column) {
                          case CHAIN,
                              SEQ,
                              TIME,
                              KIND,
                              CALL_ID,
                              EVENT_TYPE,
                              OUTCOME,
                              REASON,
                              DURATION_US,
                              OUTCOME_DETAIL ->
                              "e.%1$s AS %1$s";
                          case DOOR, TOOL, ARGS_HASH, POLICY_HASH ->
                              "COALESCE(i.%1$s, e.%1$s, '') AS %1$s";
                          case AGENT_ID ->
                              "COALESCE(i.%1$s, e.%1$s, CASE WHEN e.kind = 'settled' THEN '' END) AS %1$s";
                          case DETAIL -> "COALESCE(i.%1$s, e.%1$s, '{}') AS %1$s";
                          default -> "COALESCE(i.%1$s, e.%1$s) AS %1$s";
                        })
                        .formatted(column.sqlName()))
            .collect(joining(", "));
    String clauses =
        """
        (SELECT %s FROM entries e
          LEFT JOIN entries i ON e.kind = 'settled' AND i.call_id = e.call_id AND i.kind = 'intent') r
        WHERE r.kind <> 'intent'
        """
            .formatted(columns);
    return new AuditQuery(clauses, "r", filter).ofCalls(filter);
  }

  /** A query for some rows of a chain after an entry, each led by its place in the listing. */
  String page() {
    return "SELECT %1$s.seq AS at_seq, %1$s.time AS at_time, r.* FROM %2$s AND %1$s.chain = ? AND %1$s.seq > ? ORDER BY %1$s.seq LIMIT ?"
        .formatted(ordered, clauses);
  }

  /** A query for the places of some of a chain's last rows, backwards. */
  String fromEnd() {
    return "SELECT %1$s.seq, %1$s.time FROM %2$s AND %1$s.chain = ? ORDER BY %1$s.seq DESC LIMIT ?"
        .formatted(ordered, clauses);
  }

  /** A query for some columns of the rows in a range: its chain, and its first and last entry. */
  public String inRange(String columns) {
    return "SELECT %s FROM %s AND r.chain = ? AND r.seq BETWEEN ? AND ?"
        .formatted(columns, clauses);
  }

  /** The values for a query: the filter's, and then those of its own. */
  public Object[] valuesAnd(Object... more) {
    return Stream.concat(values.stream(), Stream.of(more)).toArray();
  }

  private AuditQuery ofCalls(AuditFilter filter) {
    and(EntryColumn.TOOL, "=", filter.tool());
    and(EntryColumn.OUTCOME, "=", filter.outcome());
    for (Field field : EnumSet.complementOf(EnumSet.of(Field.ACTOR_ID))) {
      and(EntryColumn.of(field), "=", filter.fields().get(field));
    }
    return this;
  }

  private void and(EntryColumn column, String operator, @Nullable String value) {
    if (value != null) {
      clauses.append(" AND r.%s %s ?".formatted(column.sqlName(), operator));
      values.add(StoredText.encode(value));
    }
  }
}
