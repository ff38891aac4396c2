package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.LedgerPoller;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.store.SuspensionReader;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.time.Clock;
import java.util.List;

/** Reads suspensions from snapshots, at most twice a second while calls come. */
public final class SqlSuspensionReader implements SuspensionReader {
  private final LedgerPoller<List<Suspension>> poller;

  public SqlSuspensionReader(Snapshots snapshots) {
    this.poller =
        new LedgerPoller<>(
            Clock.systemUTC(),
            () -> snapshots.list(SuspensionTable.ALL, SuspensionTable::suspension));
  }

  @Override
  public List<Suspension> recent() {
    return poller.get();
  }

  @Override
  public void refresh() {
    poller.forget();
  }
}
