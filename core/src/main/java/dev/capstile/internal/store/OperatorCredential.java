package dev.capstile.internal.store;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of an operator's credential, which is everything but its secret. These are
 * kept apart from the agents' tokens, so neither can be taken for the other.
 *
 * @param operator the name under which the holder's acts are recorded
 * @param keyId the key that a session was opened with; null for all else
 */
public record OperatorCredential(
    String id,
    Kind kind,
    String operator,
    OperatorRole role,
    List<String> groups,
    @Nullable String keyId,
    ChangedBy created,
    Instant expiresAt,
    @Nullable ChangedBy revoked) {

  /** What a credential is good for. */
  public enum Kind {
    /** Signs in any number of times, and is a bearer token for the admin routes and the metrics. */
    KEY,
    /** Is a bearer token for the metrics, and cannot sign in. */
    METRICS,
    /** Signs in once. */
    LINK,
    /** Is what a browser holds after signing in. */
    SESSION;

    /** As the ledger and listings spell it. */
    public String code() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether the credential works, and if not, why. */
  public Validity stateAt(Instant now) {
    return Validity.of(revoked, expiresAt, now);
  }
}
