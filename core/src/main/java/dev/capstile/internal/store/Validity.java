package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Whether a token or a grant holds, and if not, why. */
public enum Validity {
  LIVE,
  EXPIRED,
  REVOKED;

  /** A revocation holds whatever the time, so a clock that steps back cannot undo it. */
  static Validity of(@Nullable ChangedBy revoked, Instant expiresAt, Instant now) {
    if (revoked != null) {
      return REVOKED;
    }
    return now.isBefore(expiresAt) ? LIVE : EXPIRED;
  }

  /** The state as listings and the audit spell it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
