package dev.capstile.internal.limits;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.store.ChargeRows;
import dev.capstile.internal.store.ChargeRows.Row;
import dev.capstile.internal.store.Transaction;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One exact sliding count, during one commit. No method reads the whole window. */
public final class LimitCounter {
  /** 128 bits: no two counters collide, even on purpose, and the index stays small. */
  private static final int HASH_DIGITS = 32;

  private final ChargeRows rows;
  private final Instant now;
  private final String id;

  public LimitCounter(Transaction ledger, String id) {
    this.rows = ledger.charges();
    this.now = ledger.now();
    this.id = id;
  }

  /**
   * The id of a limit's counter. It holds only what decides which calls count, and for whom, so an
   * edit of anything else keeps the count.
   *
   * @param task null for an agent's own rule
   * @param runId null unless the limit is per run
   * @param member the actor, workspace or resource with a count of its own, or else empty
   */
  public static String id(
      String agentId,
      @Nullable String task,
      RuleSpec rule,
      Limit limit,
      @Nullable String runId,
      String member) {
    List<@Nullable Object> counter =
        Arrays.asList(
            agentId,
            task,
            CapabilityText.parse(rule.cap(), rule.origin()).toString(),
            rule.except().stream().sorted().distinct().toList(),
            rule.when(),
            limit.measure(),
            runId,
            member);
    return JsonHash.SHA_256.of(counter).substring(0, HASH_DIGITS);
  }

  /** What counts at this moment. */
  public BigDecimal used() {
    return rows.firstAfter(id, now)
        .map(first -> rows.last(id).orElseThrow().after().subtract(first.before()))
        .orElse(BigDecimal.ZERO);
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
