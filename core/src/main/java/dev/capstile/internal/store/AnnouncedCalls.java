package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Optional;

/**
 * The calls that a client's hook has seen, and that are about to come over MCP. A prompt that an
 * agent wrote is noted in the same way, with no session.
 */
public interface AnnouncedCalls {
  /** Notes that the session is making this call, and erases the notes that have expired. */
  void add(String callHash, String sessionId, Instant until);

  /** The session that last announced this call. */
  Optional<String> sessionOf(String callHash);

  /** Erases a note, and says whether it was there. */
  boolean remove(String callHash, String sessionId);
}
