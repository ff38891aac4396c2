package dev.capstile.internal.limits;

import dev.capstile.internal.store.Transaction;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * What a call adds to one counter.
 *
 * @param endsAt when it stops counting
 */
public record Charge(String counter, BigDecimal amount, Instant endsAt) {
  /** Counts the amount. */
  public void make(Transaction ledger) {
    new LimitCounter(ledger, counter).add(amount, endsAt);
  }

  /** Undoes {@link #make}, in a later commit. */
  public void giveBack(Transaction ledger) {
    new LimitCounter(ledger, counter).add(amount.negate(), endsAt);
  }
}
