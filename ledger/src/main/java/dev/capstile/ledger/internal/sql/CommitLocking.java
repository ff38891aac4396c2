package dev.capstile.ledger.internal.sql;

import dev.capstile.internal.store.LockKey;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;

/** How the commits of several processes keep out of each other's way, and what time they share. */
public interface CommitLocking {
  /** Whether commits run at once. If not, each holds every lock, and a statement costs no trip. */
  boolean isSideBySide();

  /** The time that all share, as well as it can be told between commits. */
  Clock clock();

  /** Waits for these locks, holds them until the commit ends, and returns the time after that. */
  Instant lock(Sql sql, Collection<LockKey> locks) throws SQLException;

  /** Holds more locks, and never waits. False if another commit has one. */
  boolean tryLock(Sql sql, Collection<LockKey> locks) throws SQLException;

  /** The name of the chain that only this commit may add to. It may have no entry yet. */
  String chain(Sql sql) throws SQLException;
}
