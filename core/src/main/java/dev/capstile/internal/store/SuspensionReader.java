package dev.capstile.internal.store;

import java.util.List;

/** Reads the suspensions beside the commits. Any method may throw {@link StoreException}. */
public interface SuspensionReader {
  /** All of them, oldest first, as they were less than a second ago. Cheap enough for each call. */
  List<Suspension> recent();

  /** Makes the next {@link #recent} read the ledger, so that a change made here holds at once. */
  void refresh();
}
