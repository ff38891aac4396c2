package dev.capstile.internal.limits;

import dev.capstile.internal.store.ChargeRows;
import dev.capstile.internal.store.ChargeRows.Row;
import dev.capstile.internal.store.Transaction;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** One exact sliding count, during one commit. No method reads the whole window. */
public final class LimitCounter {
  private final ChargeRows rows;
  private final Instant now;
  private final String id;

  public LimitCounter(Transaction ledger, String id) {
    this.rows = ledger.charges();
    this.now = ledger.now();
    this.id = id;
  }

  /**
   * When {@code amount} more will fit under {@code max}; empty if it fits now.
   *
   * @param amount at most {@code max}, or it never would
   */
  public Optional<Instant> fullUntil(BigDecimal amount, BigDecimal max) {
    Row first = rows.firstAfter(id, now).orElse(null);
    if (first == null) {
      return Optional.empty();
    }
    Row last = rows.last(id).orElseThrow();
    // There is room once the charges up to this running total have ended.
    BigDecimal toEnd = last.after().add(amount).subtract(max);
    return first.before().compareTo(toEnd) >= 0
        ? Optional.empty()
        : Optional.of(endOf(toEnd, first, last));
  }

  /**
   * Adds an amount that counts until {@code endsAt}, or takes one back if it is negative. Only rows
   * that end later are rewritten, and a new charge has none unless the clock was set back.
   */
  public void add(BigDecimal amount, Instant endsAt) {
    Instant end = endsAt.truncatedTo(ChronoUnit.MILLIS);
    if (amount.signum() == 0 || !end.isAfter(now)) {
      return;
    }
    List<Row> later = rows.from(id, end);
    if (later.isEmpty() || later.getFirst().endsAt().isAfter(end)) {
      BigDecimal before =
          later.isEmpty()
              ? rows.last(id).map(Row::after).orElse(BigDecimal.ZERO)
              : later.getFirst().before();
      rows.put(id, new Row(end, before, before.add(amount)));
    }
    for (Row row : later) {
      BigDecimal before = row.endsAt().equals(end) ? row.before() : row.before().add(amount);
      rows.put(id, new Row(row.endsAt(), before, row.after().add(amount)));
    }
  }

  /** The end of the first row that reaches a running total, found by halving the time between. */
  private Instant endOf(BigDecimal total, Row first, Row last) {
    if (first.after().compareTo(total) >= 0) {
      return first.endsAt();
    }
    long tooEarly = first.endsAt().toEpochMilli();
    long lateEnough = last.endsAt().toEpochMilli();
    while (lateEnough - tooEarly > 1) {
      long middle = tooEarly + (lateEnough - tooEarly) / 2;
      Row next = rows.firstAfter(id, Instant.ofEpochMilli(middle)).orElseThrow();
      if (next.before().compareTo(total) >= 0) {
        lateEnough = middle;
      } else {
        tooEarly = middle;
      }
    }
    return Instant.ofEpochMilli(lateEnough);
  }
}
