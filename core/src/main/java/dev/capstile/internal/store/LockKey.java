package dev.capstile.internal.store;

import java.util.List;

/**
 * Something that the work of two processes may contend for. Where commits run side by side, only
 * one of them holds a lock at a time.
 */
public record LockKey(Kind kind, String id) {
  /** What the id names. */
  public enum Kind {
    /** A call's intent. */
    CALL,
    KEY,
    FINGERPRINT,
    DEDUPE,
    /** The approval with this binding. */
    BINDING,
    /** An agent's room for requests for approval. */
    INBOX,
    COUNTER,
    SESSION,
    /** All of a table that calls do not write. */
    TABLE;

    /** The lock of this kind with an id. */
    public LockKey of(String id) {
      return new LockKey(this, id);
    }
  }

  /** The locks of work that changes one call's intent. */
  public static List<LockKey> ofCall(String callId) {
    return List.of(Kind.CALL.of(callId));
  }
}
