package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.RuleSpec;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What one limit takes of one call.
 *
 * @param name the limit, as a message names it
 * @param runEndsAt for a limit per run, when that run ends, if it is known to
 */
record LimitCharge(
    RuleSpec rule,
    Limit limit,
    String name,
    String counter,
    BigDecimal amount,
    @Nullable Instant runEndsAt) {
  /** A call that was cleared in its run's last moment must still find the count when it commits. */
  private static final Duration AFTER_RUN = Duration.ofHours(1);

  /** A run that is only an id has no end. Few outlast a month, and the ledger must not grow. */
  private static final Duration OPEN_RUN = Duration.ofDays(30);

  Charge chargeAt(Instant now) {
    Instant endsAt =
        runEndsAt != null
            ? runEndsAt.plus(AFTER_RUN)
            : now.plus(requireNonNullElse(limit.window(), OPEN_RUN));
    return new Charge(counter, amount, endsAt);
  }
}
