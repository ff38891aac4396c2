package dev.capstile.internal.mapping;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a mapping says about running its write again, or not to the end.
 *
 * @param idempotent whether a write whose outcome is unknown may be sent again, with the same key
 * @param cancellable whether a write that was sent is given up when its caller goes away
 * @param failsCleanly whether a failure that the tool reports proves that nothing happened
 */
public record RetrySettings(
    boolean idempotent, boolean cancellable, boolean failsCleanly, @Nullable Dedupe dedupe) {

  /** Makes the named arguments a key across all callers of the tool, for a time. */
  public record Dedupe(List<String> by, Duration within) {
    public Dedupe {
      by = List.copyOf(by);
      if (by.isEmpty() || !within.isPositive()) {
        throw new IllegalArgumentException(
            "dedupe needs at least one argument, and a time above zero");
      }
    }
  }
}
