package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.IntentRows;
import dev.capstile.internal.store.LockKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code claims}, which holds the intents. A row is guarded by the lock of its call. The
 * lock of a key, a dedupe hash or a fingerprint keeps two commits from both finding that no row has
 * it.
 */
public record IntentTable(SqlTable table) implements IntentRows {
  /** Rows dealt with in one commit; a few milliseconds' work, so that calls are not held up. */
  private static final int BATCH = 200;

  /** The condition of the index claims_open, word for word, or the index is not used. */
  static final String OPEN = "(state <> 'answered' OR unheard_from IS NOT NULL)";

  private static final String SELECT = "SELECT * FROM claims WHERE ";

  private static final String EXPIRED = "state = 'answered' AND ends_at < ?";
  private static final String DELETE = "DELETE FROM claims WHERE call_id = ?";

  @Override
  public Optional<IntentRecord> byCall(String callId) {
    return named(LockKey.Kind.CALL.of(callId), id -> select("call_id = ?", id)).stream()
        .findFirst();
  }

  @Override
  public Optional<IntentRecord> byKey(String key) {
    return likelyNew(LockKey.Kind.KEY.of(key), "key_hash = ?").stream().findFirst();
  }

  @Override
  public Optional<IntentRecord> byDedupe(String hash) {
    return likelyNew(LockKey.Kind.DEDUPE.of(hash), "dedupe_hash = ?").stream().findFirst();
  }

  @Override
  public List<IntentRecord> open(String fingerprint) {
    return likelyNew(
        LockKey.Kind.FINGERPRINT.of(fingerprint),
        "likeness = ? AND " + OPEN + " ORDER BY ordinal DESC");
  }

  @Override
  public List<String> openFingerprintsExcept(String prefix) {
    return table.list(
        "SELECT DISTINCT likeness FROM claims WHERE " + OPEN + " AND likeness NOT LIKE ?",
        row -> SqlTable.text(row, "likeness"),
        prefix + "%");
  }

  @Override
  public boolean touchedAfter(String callId, List<String> resources) {
    String query =
        """
        SELECT 1 FROM claims
        WHERE ordinal > (SELECT ordinal FROM claims WHERE call_id = ?) AND resources LIKE ? LIMIT 1
        """;
    return resources.stream()
        .anyMatch(
            resource -> table.one(query, row -> true, callId, "%" + resource + "%").isPresent());
  }

  @Override
  public List<IntentRecord> lapsed() {
    return table.listLocked(
        IntentTable::lockKey,
        SELECT + "state IN ('running', 'allowed') AND ends_at < ? LIMIT " + BATCH,
        IntentTable::intent,
        table.now());
  }

  @Override
  public List<String> answeredFor(String actorId, String actorHash) {
    return table.list(
        """
        SELECT c.call_id FROM claims c
        LEFT JOIN entries e ON e.call_id = c.call_id AND e.kind IN ('intent', 'answered')
        WHERE c.answer IS NOT NULL AND (e.actor_id = ? OR c.grounds LIKE ?)
        """,
        row -> SqlTable.text(row, "call_id"),
        actorId,
        "%\"actor\":\"" + actorHash + "\"%");
  }

  @Override
  public List<String> actorsOfAnswered() {
    return table.list(
        """
        SELECT DISTINCT e.actor_id FROM claims c
        LEFT JOIN entries e ON e.call_id = c.call_id AND e.kind IN ('intent', 'answered')
        WHERE c.answer IS NOT NULL AND e.actor_id IS NOT NULL
        """,
        row -> SqlTable.text(row, "actor_id"));
  }

  @Override
  public void add(IntentRecord intent) {
    IntentRecord.Progress progress = intent.progress();
    IntentRecord.Write write = intent.write();
    PrefetchedIntents.uniqueNames(intent).forEach(table::lock);
    table.prefetched().forget(intent);
    if (write == null) {
      table.updateLater(
          intent.callId(),
          "INSERT INTO claims (call_id, state, ends_at) VALUES (?, ?, ?)",
          intent.callId(),
          code(progress.state()),
          progress.until());
      return;
    }
    IntentRecord.Dedupe dedupe = write.dedupe();
    table.updateLater(
        intent.callId(),
        """
        INSERT INTO claims (call_id, key_hash, likeness, session_id, tool_key, dedupe_hash,
          dedupe_until, resources, grounds, state, ends_at, unheard_from, answer,
          earlier_sendings)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        intent.callId(),
        write.key(),
        write.fingerprint(),
        write.sessionId(),
        write.toolKey(),
        dedupe == null ? null : dedupe.hash(),
        dedupe == null ? null : dedupe.until(),
        String.join(" ", write.resources()),
        write.authorization(),
        code(progress.state()),
        progress.until(),
        progress.undeliveredFrom(),
        progress.answer(),
        write.earlierSendings().isEmpty() ? null : String.join(" ", write.earlierSendings()));
  }

  @Override
  public boolean advance(String callId, IntentRecord.Progress progress) {
    String update =
        "UPDATE claims SET state = ?, ends_at = ?, unheard_from = ?, answer = ? WHERE call_id = ?";
    @Nullable Object[] values = {
      code(progress.state()),
      progress.until(),
      progress.undeliveredFrom(),
      progress.answer(),
      callId
    };
    Optional<List<IntentRecord>> known = table.prefetched().find(LockKey.Kind.CALL.of(callId));
    prepareToChange(callId);
    if (known.isEmpty()) {
      return table.update(update, values) > 0;
    }
    table.updateLater(callId, update, values);
    return !known.get().isEmpty();
  }

  @Override
  public void undeliveredFrom(String callId, @Nullable Instant from) {
    prepareToChange(callId);
    table.updateLater(
        callId,
        "UPDATE claims SET unheard_from = ? WHERE call_id = ? AND state = 'answered'",
        from,
        callId);
  }

  @Override
  public void renew(Collection<String> callIds, Instant until) {
    // With no lock: a renewal that meets a change of the intent is only a renewal that came later.
    table.prefetched().forgetAll();
    for (String callId : callIds) {
      table.updateLater(
          callId,
          "UPDATE claims SET ends_at = ? WHERE call_id = ? AND state = 'running'",
          until,
          callId);
    }
  }

  @Override
  public void releaseDedupe(String callId) {
    prepareToChange(callId);
    table.update(
        "UPDATE claims SET dedupe_hash = NULL, dedupe_until = NULL WHERE call_id = ?", callId);
  }

  @Override
  public void remove(String callId) {

    boolean freesNoName =
        table
            .prefetched()
            .find(LockKey.Kind.CALL.of(callId))
            .filter(known -> known.stream().allMatch(intent -> intent.write() == null))
            .isPresent();
    prepareToChange(callId);
    if (freesNoName) {
      table.updateLater(callId, DELETE, callId);
    } else {
      // At once, since a later insert of the same key must not overtake it.
      table.update(DELETE, callId);
    }
  }

  @Override
  public List<IntentRecord> expiredUndelivered() {
    // Among the oldest only, to keep the search short, and few at a time, as each holds a result.
    return table.listLocked(
        IntentTable::lockKey,
        "SELECT * FROM (%s ORDER BY ends_at LIMIT %d) oldest WHERE unheard_from IS NOT NULL LIMIT 10"
            .formatted(SELECT + EXPIRED, BATCH),
        IntentTable::intent,
        table.now());
  }

  @Override
  public boolean eraseExpired() {
    String expired =
        "SELECT call_id FROM claims WHERE " + EXPIRED + " AND unheard_from IS NULL LIMIT " + BATCH;
    List<String> callIds =
        table.listLocked(
            LockKey.Kind.CALL::of, expired, row -> SqlTable.text(row, "call_id"), table.now());
    for (String callId : callIds) {
      prepareToChange(callId);
      table.updateLater(callId, DELETE, callId);
    }
    return callIds.size() == BATCH;
  }

  static LockKey lockKey(IntentRecord intent) {
    return LockKey.Kind.CALL.of(intent.callId());
  }

  /** SQLite's driver pays for each column of a query even with no row, so this looks first. */
  private List<IntentRecord> likelyNew(LockKey name, String condition) {
    String probe = "SELECT 1 FROM claims WHERE " + condition;
    return named(
        name,
        id -> table.one(probe, row -> true, id).isEmpty() ? List.of() : select(condition, id));
  }

  private List<IntentRecord> named(LockKey name, Function<String, List<IntentRecord>> read) {
    table.lock(name);
    return table.prefetched().find(name).orElseGet(() -> read.apply(name.id()));
  }

  private List<IntentRecord> select(String condition, String value) {
    return table.listLocked(IntentTable::lockKey, SELECT + condition, IntentTable::intent, value);
  }

  private void prepareToChange(String callId) {
    table.lock(LockKey.Kind.CALL.of(callId));
    table.prefetched().changed(callId);
  }

  private static String code(IntentRecord.State state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  static IntentRecord intent(ResultSet row) throws SQLException {
    var progress =
        new IntentRecord.Progress(
            IntentRecord.State.valueOf(SqlTable.text(row, "state").toUpperCase(Locale.ROOT)),
            SqlTable.optionalTime(row, "ends_at"),
            SqlTable.optionalTime(row, "unheard_from"),
            SqlTable.optionalText(row, "answer"));
    return new IntentRecord(SqlTable.text(row, "call_id"), write(row), progress);
  }

  private static IntentRecord.@Nullable Write write(ResultSet row) throws SQLException {
    String fingerprint = SqlTable.optionalText(row, "likeness");
    if (fingerprint == null) {
      return null;
    }
    String dedupe = SqlTable.optionalText(row, "dedupe_hash");

    return new IntentRecord.Write(
        SqlTable.optionalText(row, "key_hash"),
        fingerprint,
        SqlTable.text(row, "session_id"),
        SqlTable.text(row, "tool_key"),
        dedupe == null ? null : new IntentRecord.Dedupe(dedupe, SqlTable.time(row, "dedupe_until")),
        words(SqlTable.text(row, "resources")),
        SqlTable.text(row, "grounds"),
        words(SqlTable.optionalText(row, "earlier_sendings")));
  }

  private static List<String> words(@Nullable String text) {
    return text == null || text.isEmpty() ? List.of() : List.of(text.split(" "));
  }
}
