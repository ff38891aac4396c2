package dev.capstile.internal.store;

import java.util.Optional;

/** Reads what sessions have read. Any method may throw {@link StoreException}. */
public interface SessionReader {
  /** The session with this id. */
  Optional<SessionRow> byId(String id);
}
