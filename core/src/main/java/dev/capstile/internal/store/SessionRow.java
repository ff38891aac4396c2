package dev.capstile.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger keeps of a session. The three texts are keyed hashes, opaque to the ledger.
 *
 * @param untrusted the first result that a stranger could have written; null if there was none
 * @param privateTool the first tool whose private result it got; null if there was none
 * @param prompts the words of the person's prompts
 * @param known the values that it has learnt in other ways
 * @param written the words that it has written since it became untrusted
 */
public record SessionRow(
    String id,
    @Nullable Reading untrusted,
    @Nullable String privateTool,
    String prompts,
    String known,
    String written,
    Instant endsAt) {
  /** A call whose result a session got. */
  public record Reading(String tool, String callId, Instant at) {}

  /** A session that has read nothing and knows nothing. */
  public static SessionRow empty(String id) {
    return new SessionRow(id, null, null, "", "", "", Instant.EPOCH);
  }

  /** The same state under another id or with another end. */
  public SessionRow as(String otherId, Instant otherEnd) {
    return new SessionRow(otherId, untrusted, privateTool, prompts, known, written, otherEnd);
  }
}
