package dev.capstile.internal.operations;

import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.sessions.StoredSession;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.SessionRow;
import dev.capstile.internal.store.Transaction;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** What came of resetting a session. */
public enum SessionReset {
  DONE,
  NO_SESSION,
  /** A call came meanwhile, so the session is left as it was. */
  IN_USE;

  /**
   * A process that has just marked a session skips that work for a moment. So this first moves the
   * session's end near, waits out that moment, and erases it only if no call has renewed it.
   */
  static SessionReset of(Journal journal, SessionKey key, ChainEntry event)
      throws InterruptedException {
    Optional<Instant> end = journal.commit(ledger -> endSoon(ledger, key.own()));
    if (end.isEmpty()) {
      return NO_SESSION;
    }
    Thread.sleep(StoredSession.REMEMBERED_FOR);
    return journal.commit(
        ledger -> {
          if (ledger
              .sessions()
              .byId(key.own())
              .filter(row -> row.endsAt().isAfter(end.get()))
              .isPresent()) {
            return IN_USE;
          }
          ledger.sessions().put(SessionRow.empty(key.own()));
          ledger.append(event);
          return DONE;
        });
  }

  private static Optional<Instant> endSoon(Transaction ledger, String id) {
    Instant end = ledger.now().plus(1, ChronoUnit.HOURS);
    Optional<SessionRow> row = ledger.sessions().byId(id);
    row.ifPresent(found -> ledger.sessions().put(found.as(id, end)));
    return row.map(found -> end);
  }
}
