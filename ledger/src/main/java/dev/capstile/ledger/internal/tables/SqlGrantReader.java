package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.GrantReader;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.time.Instant;
import java.util.List;

/** Reads grants from snapshots, which wait for no commit. A ledger that is missing has none. */
public record SqlGrantReader(Snapshots snapshots) implements GrantReader {

  @Override
  public List<Grant> liveAt(Instant now) {
    return list("WHERE expires_at > ? AND revoked_at IS NULL", now.toEpochMilli());
  }

  @Override
  public List<Grant> all() {
    return list("");
  }

  private List<Grant> list(String where, Object... values) {
    String query = "SELECT * FROM grants " + where + " ORDER BY created_at, grant_id";
    return snapshots.list(query, GrantTable::grant, values);
  }
}
