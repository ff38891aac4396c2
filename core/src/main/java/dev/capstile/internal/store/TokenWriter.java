package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Optional;

/** The tokens during one commit. */
public interface TokenWriter {
  /** The token with this public id, or of the run with this id. */
  Optional<Token> byId(String id);

  /** Keeps a new token under the hash of its secret. */
  void add(Token token, String hash);

  /**
   * Ends a token for good, with the live ones below it, and returns how many of those there were.
   */
  int revoke(String id, ChangedBy change);

  /** How many tokens are kept below an operator's token, ended ones too. */
  int countBelow(String rootId);

  /** Erases every ended token below an operator's token, and returns their number. */
  int eraseEndedBelow(String rootId);

  /** Erases some runs' tokens that ended before this time, and says whether more may be left. */
  boolean eraseEndedBefore(Instant time);
}
