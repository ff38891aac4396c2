package dev.capstile.ledger.internal.reading;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditRow;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Verification;
import dev.capstile.internal.store.Verification.Tampered;
import dev.capstile.ledger.internal.chain.RecordedHead;
import dev.capstile.ledger.internal.chain.StoredText;
import dev.capstile.ledger.internal.checkpoint.Checkpoints;
import dev.capstile.ledger.internal.retention.ArchiveVerifier;
import dev.capstile.ledger.internal.retention.Exporter;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the audit with plain SQL. */
public record SqlAuditReader(Snapshots database, Checkpoints checkpoints, CallHistory history)
    implements AuditReader {

  @Override
  public AuditPages<AuditedCall> calls(AuditFilter filter) {
    return new SqlAuditPages<>(database, AuditQuery.calls(filter), StoredRow::call);
  }

  @Override
  public Optional<AuditedCall> call(String callId) {
    String query = "SELECT * FROM calls WHERE call_id = ?";
    return database.list(query, StoredRow::call, StoredText.encode(callId)).stream().findFirst();
  }

  @Override
  public List<AuditedCall> awaitingReport(String agentId, String sessionId) {
    String query =
        """
        SELECT r.* FROM claims k CROSS JOIN %s r
        WHERE k.state = 'allowed' AND r.call_id = k.call_id AND r.agent_id = ? AND r.session_id = ?
        ORDER BY k.ordinal DESC
        """
            .formatted(database.lookedUp("calls", "call_id = k.call_id"));
    Object[] values = {StoredText.encode(agentId), StoredText.encode(sessionId)};
    return database.read(sql -> sql.list(query, StoredRow::call, values)).orElse(List.of());
  }

  @Override
  public AuditPages<AuditedCall> endedCalls(AuditFilter filter) {
    return new SqlAuditPages<>(database, AuditQuery.endedCalls(database, filter), StoredRow::call);
  }

  @Override
  public AuditPages<AuditedEvent> events(AuditFilter filter) {
    return new SqlAuditPages<>(database, AuditQuery.events(filter), StoredRow::event);
  }

  @Override
  public AuditPages<AuditRow> everything(AuditFilter filter) {
    return new SqlAuditPages<>(database, AuditQuery.everything(filter), StoredRow::callOrEvent);
  }

  @Override
  public AuditCursor pruned() {
    Map<String, Long> last = new HashMap<>();
    database
        .list("SELECT chain, seq FROM starts", row -> Map.entry(row.getString(1), row.getLong(2)))
        .forEach(start -> last.put(start.getKey(), start.getValue()));
    return new AuditCursor(last);
  }

  @Override
  public List<AuditedEvent> eventsOf(String member, String id) {
    // The expression and the condition of the index entries_of_events, or it is not used.
    String query =
        """
        SELECT * FROM entries WHERE kind = 'event' AND substr(detail, 1, 80) BETWEEN ? AND ?
        """;
    String start = StoredText.encode("{" + Json.write(member) + ":" + Json.write(id));
    return database.list(query, StoredRow::event, start, start + "~").stream()
        .sorted(Comparator.comparing(event -> new PageMarker(event.time(), event.position())))
        .toList();
  }

  @Override
  public Verification verify(
      List<Map<String, @Nullable Object>> kept, List<Path> archives, ProgressListener progress) {
    List<RecordedHead> signed = new ArrayList<>();
    for (int i = 0; i < kept.size(); i++) {
      Optional<String> fault = checkpoints.findFault(kept.get(i));
      if (fault.isPresent()) {
        return new Tampered(null, "checkpoint " + (i + 1) + " " + fault.get());
      }
      Checkpoints.heads(kept.get(i))
          .orElseThrow()
          .forEach(head -> signed.add(new RecordedHead(head, "a checkpoint")));
    }
    Optional<Verification> found;
    try (ArchiveVerifier given = ArchiveVerifier.open(archives)) {
      found = given.verifyWith(database, signed, progress);
    }
    if (found.isEmpty() && kept.isEmpty()) {
      throw database.missing();
    }
    return found.orElse(
        new Tampered(null, database.missing().getMessage() + ": it was deleted or emptied"));
  }

  @Override
  public ArchiveResult export(Instant before, Path archive, ProgressListener progress) {
    return new Exporter(database, progress).export(before, archive);
  }

  @Override
  public String sign(Verification.Intact verified) {
    return checkpoints.sign(verified.heads());
  }
}
