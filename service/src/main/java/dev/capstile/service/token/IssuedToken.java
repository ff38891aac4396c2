package dev.capstile.service.token;

import dev.capstile.internal.call.Credential;
import dev.capstile.internal.json.JsonHash;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** An {@link Issuer}'s token. The ledger has no row for it, so only its expiry ends it. */
public final class IssuedToken implements Credential {
  private static final String PREFIX = "jwt_";
  private static final int ID_DIGITS = 32;

  private final String id;
  private final Instant expiresAt;
  private final Clock clock;

  /**
   * The id comes from who holds the token and not from its text. So it outlasts a refresh, and
   * whatever is counted or kept for a token cannot be had again by asking for another.
   */
  public IssuedToken(List<String> holder, Instant expiresAt, Clock clock) {
    this.id = PREFIX + JsonHash.SHA_256.of(holder).substring(0, ID_DIGITS);
    this.expiresAt = expiresAt;
    this.clock = clock;
  }

  static boolean isId(String tokenId) {
    return tokenId.startsWith(PREFIX);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean isTrusted() {
    return false;
  }

  @Override
  public boolean isLive() {
    return clock.instant().isBefore(expiresAt);
  }

  @Override
  public Instant expiresAt() {
    return expiresAt;
  }
}
