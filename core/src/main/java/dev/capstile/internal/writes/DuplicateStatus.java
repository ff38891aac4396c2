package dev.capstile.internal.writes;

import dev.capstile.internal.store.IntentRecord;

/** How a write stands to the writes before it. */
public sealed interface DuplicateStatus {

  /** It repeats none. */
  record None() implements DuplicateStatus {}

  /** It repeats a write that the tool has answered. */
  record Answered(IntentRecord first, Match match) implements DuplicateStatus {}

  /** It repeats a write that may or may not have happened. */
  record InDoubt(IntentRecord first) implements DuplicateStatus {}

  /**
   * An equal write is under way, and how that ends decides.
   *
   * @param isRetry whether this call repeats it even if its answer is delivered
   */
  record UnderWay(IntentRecord first, boolean isRetry) implements DuplicateStatus {}

  /** Its key, or its dedupe arguments, belong to a different call. */
  record Taken(Match match) implements DuplicateStatus {}

  /** What ties two writes together. */
  enum Match {
    KEY,
    DEDUPE,
    /** They are equal, and the caller has not received the first one's answer. */
    UNDELIVERED_ANSWER,
    /**
     * The same, but the first is old or its resource was written since, so the caller may well want
     * a second write.
     */
    OUTDATED_ANSWER
  }
}
