package dev.capstile.ledger.internal.history;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedNeed;
import dev.capstile.internal.store.CitedRule;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.Facet;
import dev.capstile.ledger.internal.chain.DetailColumns;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.chain.StoredText;
import dev.capstile.ledger.internal.reading.AuditQuery;
import dev.capstile.ledger.internal.reading.StoredRow;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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
        SELECT 1 FROM claims WHERE call_id = r.call_id AND dedupe_hash IS NOT NULL) END,
      r.latest_chain = r.chain AND r.latest_seq = r.seq, r.workspace_id, r.session_id, r.door,
      r.args_hash, r.outcome_detail, r.effect = 'write' AND r.dry_run = 0
      """;

  private static final int COLUMN_COUNT = 20;

  /** The outcomes of a call that was passed on to its tool, and has not failed. */
  private static final Set<String> SENT =
      Set.of(
          "success", "unknown", AuditedCall.RUNNING, AuditedCall.ALLOWED, AuditedCall.UNREPORTED);

  private final ResultSet row;
  private @Nullable List<AuditedNeed> needs;
  private @Nullable List<CitedRule> rulesUsed;
  private @Nullable Instant time;

  /** Each read of a column is a call into the driver, and a summary asks for some many times. */
  private final @Nullable String[] texts = new String[COLUMN_COUNT + 1];

  private CallRow(ResultSet row) {
    this.row = row;
  }

  /** Reads the calls that began in a range and match a filter. */
  static void forEach(Sql sql, EntryRange range, AuditFilter filter, Reader reader)
      throws SQLException {
    AuditQuery calls = AuditQuery.calls(filter);
    Object[] values = calls.valuesAnd(range.chain(), range.first(), range.last());
    try (ResultSet rows = sql.query(calls.inRange(COLUMNS), values)) {
      while (rows.next()) {
        var call = new CallRow(rows);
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
    if (time == null) {
      time = AuditTime.parse(required(2));
    }
    return time;
  }

  String agentId() throws SQLException {
    return required(3);
  }

  String tool() throws SQLException {
    return required(4);
  }

  String outcome() throws SQLException {
    return required(5);
  }

  @Nullable String reason() throws SQLException {
    return optional(6);
  }

  List<AuditedNeed> needs() throws SQLException {
    if (needs == null) {
      needs = DetailColumns.needs(required(7));
    }
    return needs;
  }

  List<CitedRule> rulesUsed() throws SQLException {
    if (rulesUsed == null) {
      rulesUsed = AuditedNeed.rulesUsed(needs(), outcome(), reason());
    }
    return rulesUsed;
  }

  List<String> values(Facet facet) throws SQLException {
    return switch (facet) {
      case AGENT -> column(3);
      case TOOL -> column(4);
      case OUTCOME -> column(5);
      case REASON -> column(6);
      case ACTOR -> column(10);
      case RUN -> column(11);
      case TRACE -> column(12);
      case WORKSPACE -> column(15);
      case SESSION -> column(16);
      case DOOR -> column(17);
      case ARGS_HASH -> column(18);
      case CAPABILITY -> ofNeeds(AuditedNeed::name);
      case RESOURCE -> ofNeeds(AuditedNeed::resource);
      case RULE -> ruleSpellings();
      case REPEATS -> member(19, AuditedCall.FIRST_CALL_ID);
      case APPROVAL -> approvalIds();
      case WRITE -> writeStates();
    };
  }

  private List<String> ofNeeds(Function<AuditedNeed, String> value) throws SQLException {
    return needs().size() == 1
        ? List.of(value.apply(needs().getFirst()))
        : needs().stream().map(value).distinct().toList();
  }

  private List<String> ruleSpellings() throws SQLException {
    Set<String> spellings = new LinkedHashSet<>();
    for (CitedRule rule : rulesUsed()) {
      spellings.add(rule.text());
      spellings.add(rule.toString());
    }
    return List.copyOf(spellings);
  }

  private List<String> approvalIds() throws SQLException {
    List<String> ids = new ArrayList<>(member(7, "approvalId"));
    ids.addAll(member(19, "approvalId"));
    return ids;
  }

  private List<String> writeStates() throws SQLException {
    if (!row.getBoolean(20) || !SENT.contains(outcome()) || !values(Facet.REPEATS).isEmpty()) {
      return List.of();
    }
    return outcome().equals("unknown") && member(19, AuditedCall.RESENT_AS).isEmpty()
        ? List.of(Facet.SENT, Facet.IN_DOUBT)
        : List.of(Facet.SENT);
  }

  private List<String> column(int column) throws SQLException {
    String value = optional(column);
    return value == null ? List.of() : List.of(value);
  }

  /** Few details have the member, so the others are not parsed. */
  private List<String> member(int column, String name) throws SQLException {
    String json = optional(column);
    return json != null
            && json.contains(name)
            && DetailColumns.read(json).get(name) instanceof String value
        ? List.of(value)
        : List.of();
  }

  boolean foundItsTool() throws SQLException {
    return row.getBoolean(8);
  }

  /**
   * Only a definite answer, recorded by the process that made the call, is never overridden. A
   * failure that holds its dedupe is not definite, as a person may resolve it. A retry that was
   * told {@code unknown} has one entry, and stays as it is.
   */
  boolean mayChange() throws SQLException {
    return row.getBoolean(9)
        || row.getBoolean(13)
        || (outcome().equals("unknown") && !row.getBoolean(14));
  }

  private String required(int column) throws SQLException {
    return requireNonNull(optional(column));
  }

  private @Nullable String optional(int column) throws SQLException {
    if (texts[column] == null) {
      texts[column] = StoredText.read(row, column);
    }
    return texts[column];
  }

  static String text(ResultSet row, int column) throws SQLException {
    return requireNonNull(StoredText.read(row, column));
  }
}
