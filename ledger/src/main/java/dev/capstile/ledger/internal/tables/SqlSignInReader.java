package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.SignInReader;
import dev.capstile.internal.store.SignInRow;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.util.List;
import java.util.Optional;

/** Reads sign-ins from snapshots, which wait for no commit. */
public record SqlSignInReader(Snapshots snapshots) implements SignInReader {

  @Override
  public Optional<SignInRow> byId(String id) {
    return snapshots.list(SignInTable.BY_ID, SignInTable::row, id).stream().findFirst();
  }

  @Override
  public List<SignInRow> ofServer(String server) {
    String query = "SELECT * FROM sign_ins WHERE server = ? ORDER BY id";
    return snapshots.list(query, SignInTable::row, server);
  }
}
