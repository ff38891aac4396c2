package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.AnnouncedCalls;
import java.time.Instant;
import java.util.Optional;

/** The table {@code announced_calls}. */
public record AnnouncedCallTable(SqlTable table) implements AnnouncedCalls {
  @Override
  public void add(String callHash, String sessionId, Instant until) {
    table.update("DELETE FROM announced_calls WHERE ends_at <= ?", table.now());
    remove(callHash, sessionId);
    table.update(
        "INSERT INTO announced_calls (call_hash, session_id, ends_at) VALUES (?, ?, ?)",
        callHash,
        sessionId,
        until);
  }

  @Override
  public Optional<String> sessionOf(String callHash) {
    return table.one(
        "SELECT session_id FROM announced_calls WHERE call_hash = ? AND ends_at > ? ORDER BY ends_at DESC",
        row -> SqlTable.text(row, "session_id"),
        callHash,
        table.now());
  }

  @Override
  public boolean remove(String callHash, String sessionId) {
    return table.update(
            "DELETE FROM announced_calls WHERE call_hash = ? AND session_id = ?",
            callHash,
            sessionId)
        > 0;
  }
}
