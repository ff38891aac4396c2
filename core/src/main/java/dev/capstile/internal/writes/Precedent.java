package dev.capstile.internal.writes;

import dev.capstile.internal.store.Claim;

/** How a write stands to the writes before it. */
public sealed interface Precedent {

  /** It repeats none. */
  record None() implements Precedent {}

  /** It repeats a write that the tool has answered. */
  record Answered(Claim first, Match match) implements Precedent {}

  /** It repeats a write that may or may not have happened. */
  record InDoubt(Claim first) implements Precedent {}

  /**
   * An equal write is under way, and how that ends decides.
   *
   * @param isRetry whether this call repeats it even if its answer is delivered
   */
  record UnderWay(Claim first, boolean isRetry) implements Precedent {}

  /** Its key, or its dedupe arguments, belong to a different call. */
  record Taken(Match match) implements Precedent {}

  /** What ties two writes together. */
  enum Match {
    KEY,
    DEDUPE,
    /** They are equal, and the caller has not received the first one's answer. */
    UNHEARD_ANSWER,
    /**
     * The same, but the first is old or its resource was written since, so the caller may well want
     * a second write.
     */
    OUTDATED_ANSWER
  }
}
