package dev.capstile.internal.store;

import java.util.List;

/** Reads the alerts as last committed. Any method may throw {@link StoreException}. */
public interface AlertReader {
  /** What follows the cursors. The first turn ever begins near each chain's end. */
  NewEntries newEntries();

  /** The alerts that are kept, oldest first. */
  List<QueuedAlert> all();
}
