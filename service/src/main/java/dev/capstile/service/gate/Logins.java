package dev.capstile.service.gate;

import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import org.jspecify.annotations.Nullable;

/** Tells who is behind a bearer token. Safe for concurrent use. */
public interface Logins {

  /**
   * The identity that a token establishes. A failure is audited.
   *
   * @param token null if the request had none
   * @param peer the address that the request came from
   * @throws Refusal {@code unauthenticated}, or {@code store_unavailable} if that cannot be told
   */
  Identity authenticate(@Nullable String token, String peer) throws Refusal;
}
