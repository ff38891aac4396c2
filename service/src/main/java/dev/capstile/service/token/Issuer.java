package dev.capstile.service.token;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;

/** Vouches for callers with tokens that the ledger does not hold. Safe for concurrent use. */
public interface Issuer {
  /**
   * The identity that a JWT establishes, with an {@link IssuedToken} as its credential.
   *
   * @throws Refusal if that cannot be told now
   */
  Identity verify(String jwt) throws Rejected, Refusal;

  /** A failed login. Neither its cause nor its message quotes anything of the token. */
  final class Rejected extends Exception {
    private static final long serialVersionUID = 1L;

    final String why;
    final Refusal refusal;

    /** As {@code unauthenticated}; {@code why} is the cause as the audit spells it. */
    public Rejected(String why, String message) {
      this(why, new Refusal(Reason.UNAUTHENTICATED, message));
    }

    public Rejected(String why, Refusal refusal) {
      super(why, null, false, false);
      this.why = why;
      this.refusal = refusal;
    }
  }
}
