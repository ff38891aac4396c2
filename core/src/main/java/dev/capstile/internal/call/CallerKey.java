package dev.capstile.internal.call;

import dev.capstile.call.Field;
import dev.capstile.internal.text.FieldText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is counted when callers share a bound. An actor is counted within its token, and a token
 * within its agent, so claiming more actors never adds to what the token may have. Runs are counted
 * with the token that started them.
 *
 * @param tokenId empty for a caller without a token
 * @param actorId empty if none is named
 */
public record CallerKey(String agentId, String tokenId, String actorId) {

  /** The key of a caller whose request names no actor. */
  public static CallerKey of(Identity identity) {
    return of(identity, null);
  }

  /** {@code claimedActor} counts only if the identity leaves the actor open. */
  public static CallerKey of(Identity identity, @Nullable String claimedActor) {
    Credential credential = identity.credential();
    String claimed = claimedActor == null ? "" : FieldText.clip(claimedActor);
    return new CallerKey(
        identity.agentId(),
        credential == null ? "" : credential.rootId(),
        identity.bound().getOrDefault(Field.ACTOR_ID, claimed));
  }

  /** Equal for all the actors of one token. */
  public Object token() {
    return List.of(agentId, tokenId);
  }
}
