package dev.capstile.internal.store;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of a token, which is everything but its secret.
 *
 * @param id public, and unrelated to the secret
 * @param actorId null if the token leaves it to each call, and likewise {@code workspaceId}
 * @param groups the actor's groups; null if it binds none
 * @param trusted whether it may bind actor and workspace for the runs that it starts
 * @param run the run to which it is held, if any
 * @param descent null if an operator made it
 */
public record Token(
    String id,
    String agentId,
    @Nullable String actorId,
    @Nullable String workspaceId,
    @Nullable List<String> groups,
    @Nullable String note,
    boolean trusted,
    @Nullable StoredRun run,
    @Nullable Descent descent,
    ChangedBy created,
    Instant expiresAt,
    @Nullable ChangedBy revoked) {

  /** A run's id, and its terms in their encoded form. */
  public record StoredRun(String id, String terms) {}

  /** The token that started this one, and the operator's token at the top of them all. */
  public record Descent(String parentId, String rootId) {}

  /** Whether the token works, and if not, why. */
  public Validity stateAt(Instant now) {
    return Validity.of(revoked, expiresAt, now);
  }
}
