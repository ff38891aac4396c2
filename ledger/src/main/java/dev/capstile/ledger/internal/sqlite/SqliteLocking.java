package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.LockKey;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.sql.CommitLocking;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;

/** SQLite has one writer at a time, so its processes need no locks and share one chain. */
record SqliteLocking(Clock clock) implements CommitLocking {
  @Override
  public boolean isSideBySide() {
    return false;
  }

  @Override
  public Instant lock(Sql sql, Collection<LockKey> locks) {
    return clock.instant();
  }

  @Override
  public boolean tryLock(Sql sql, Collection<LockKey> locks) {
    return true;
  }

  @Override
  public String chain(Sql sql) throws SQLException {
    return Chains.heads(sql).stream().findFirst().map(ChainHead::chain).orElseGet(Chains::newName);
  }
}
