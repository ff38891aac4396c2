package dev.capstile.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An allow rule that the ledger keeps for a time.
 *
 * @param cap {@code NAME} or {@code NAME on SCOPE}, as it was written
 * @param base the folder at which a relative {@code file:} scope starts. It is kept so that the
 *     grant means the same in every process, wherever that runs.
 */
public record Grant(
    String id,
    String agentId,
    String cap,
    String base,
    @Nullable String why,
    ChangedBy created,
    Instant expiresAt,
    @Nullable ChangedBy revoked) {

  /** Whether the grant holds, and if not, why. */
  public Validity stateAt(Instant now) {
    return Validity.of(revoked, expiresAt, now);
  }
}
