package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.OperatorCredentialReader;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.util.List;
import java.util.Optional;

/**
 * Reads credentials from snapshots, which wait for no commit. A ledger that is missing has none.
 */
public record SqlOperatorCredentialReader(Snapshots snapshots) implements OperatorCredentialReader {

  @Override
  public Optional<OperatorCredential> byHash(String hash) {
    return snapshots
        .list(OperatorCredentialTable.BY_HASH, OperatorCredentialTable::credential, hash)
        .stream()
        .findFirst();
  }

  @Override
  public List<OperatorCredential> all() {
    return snapshots.list(OperatorCredentialTable.ALL, OperatorCredentialTable::credential);
  }
}
