package dev.capstile.internal.store;

/** The sessions during one commit. No other commit changes one that this one has read. */
public interface SessionRows extends SessionReader {
  /** Adds the row, or replaces the one with its id. */
  void put(SessionRow row);

  /** Erases some of the sessions that have ended, and says whether more may be left. */
  boolean eraseExpired();
}
