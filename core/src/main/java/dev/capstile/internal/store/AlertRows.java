package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The alerts in the ledger. Work is taken by conditional updates, so of several processes that try
 * at once exactly one gets it, even where transactions run side by side.
 */
public interface AlertRows {
  /** Moves the cursors past these entries, unless another process has. Says whether it did. */
  boolean advance(NewEntries newEntries, String alertState);

  /** Queues an alert that is due at once. */
  void add(String id, String webhook, String alert);

  /** Fails a webhook's queued alerts but the newest {@code keep}, and keeps as many ended ones. */
  void trim(String webhook, int keep);

  /** Begins an attempt at a webhook's longest-due alert, which is due again at {@code until}. */
  Optional<QueuedAlert> claim(String webhook, Instant until);

  /** Records what came of a claimed attempt, unless a later one has begun. */
  void finish(QueuedAlert claimed, QueuedAlert.State state, Instant dueAt, @Nullable String error);
}
