package dev.capstile.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that the gate keeps about a sign-in to a server. The ledger cannot read it.
 *
 * @param server the same for all actors' tokens at one server; null for any other row
 * @param sealed the encrypted value
 * @param expiresAt null if it is kept until it is removed
 */
public record SignInRow(
    String id, @Nullable String server, String sealed, @Nullable Instant expiresAt) {

  public boolean isLiveAt(Instant now) {
    return expiresAt == null || now.isBefore(expiresAt);
  }
}
