package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.OperatorCredentialReader;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.util.List;
import java.util.Optional;

/** Reads passes from snapshots, which wait for no commit. A ledger that is missing has none. */
public final class SqlOperatorCredentialReader implements OperatorCredentialReader {
  private final Snapshots snapshots;

  public SqlOperatorCredentialReader(Snapshots snapshots) {
    this.snapshots = snapshots;
  }

  @Override
  public Optional<OperatorCredential> byHash(String hash) {
    return snapshots
        .read(
            sql ->
                sql.one(OperatorCredentialTable.BY_HASH, OperatorCredentialTable::credential, hash))
        .flatMap(found -> found);
  }

  @Override
  public List<OperatorCredential> all() {
    return snapshots
        .read(sql -> sql.list(OperatorCredentialTable.ALL, OperatorCredentialTable::credential))
        .orElse(List.of());
  }
}
