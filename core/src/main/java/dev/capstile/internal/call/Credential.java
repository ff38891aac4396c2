package dev.capstile.internal.call;

import dev.capstile.call.Reason;
import java.time.Instant;

/** A token that a caller presented. It can end while one of the caller's calls is waiting. */
public interface Credential {

  /** Its public id, which is no secret. */
  String id();

  /** The id of the token from which its chain of runs was started; its own if there is none. */
  default String rootId() {
    return id();
  }

  /** Whether it may bind actor and workspace for the runs that it starts. */
  boolean isTrusted();

  /** Whether it has neither expired nor been revoked; false if that cannot be told. */
  boolean isLive();

  /** Whether the ledger shows that it was ended before its time; false if that cannot be told. */
  default boolean isRevoked() {
    return false;
  }

  /** Refuses unless it is live, with a reason that tells its end from a ledger that is away. */
  default void requireLive() throws Refusal {
    if (!isLive()) {
      throw ended();
    }
  }

  /** For a call whose credential has ended since it was presented. */
  static Refusal ended() {
    return new Refusal(Reason.UNAUTHENTICATED, "the token has expired or was revoked");
  }

  /** When it ends, unless it is revoked before. */
  Instant expiresAt();
}
