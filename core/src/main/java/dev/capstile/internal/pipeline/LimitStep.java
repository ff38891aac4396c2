package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.limits.LimitCounter;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The step that holds a call to its rules' limits. Only {@link #charge} uses anything up. */
final class LimitStep {
  /**
   * A limit that has no room for a call.
   *
   * @param until {@link Instant#MAX} if waiting does not help
   */
  private record Full(LimitCharge charge, Instant until, String message) {}

  /** The limit that lasts longest says when a retry can pass. */
  private static final Comparator<Full> LONGEST =
      Comparator.comparing(Full::until).thenComparing(Full::message);

  private LimitStep() {}

  /** Finds out which limit, if any, would block a dry run's call. */
  static AuthorizedCall forecast(Journal journal, AuthorizedCall call) {
    if (!call.isLimited()) {
      return call;
    }
    var limitCharges = new LimitCharges(call);
    return call.withLimitInTheWay(
        limitCharges
            .uncountable()
            .map(Refusal::getMessage)
            .or(() -> journal.commit(ledger -> full(ledger, limitCharges)).map(Full::message))
            .orElse(null));
  }

  /** Refuses a call that some limit cannot count, before a person is asked about it in vain. */
  static Optional<Admission> checkCountable(Transaction ledger, PreparedCall prepared) {
    return Optional.ofNullable(prepared.limitCharges())
        .flatMap(LimitCharges::uncountable)
        .map(refusal -> prepared.end(ledger, refusal.toOutcome(prepared.call().id()), Map.of()));
  }

  /** Refuses a call for which some limit has no room. Empty if all have. */
  static Optional<Admission> check(Transaction ledger, PreparedCall prepared) {
    return Optional.ofNullable(prepared.limitCharges())
        .flatMap(limitCharges -> full(ledger, limitCharges))
        .map(full -> refuse(ledger, prepared, full));
  }

  /** Charges each counter once, and returns what it would take to give that back. */
  static List<Charge> charge(Transaction ledger, PreparedCall prepared) {
    if (prepared.limitCharges() == null) {
      return List.of();
    }
    List<Charge> charges =
        prepared.limitCharges().all().stream()
            .map(charge -> charge.chargeAt(ledger.now()))
            .distinct()
            .toList();
    charges.forEach(charge -> charge.make(ledger));
    return charges;
  }

  private static Optional<Full> full(Transaction ledger, LimitCharges limitCharges) {
    return limitCharges.all().stream()
        .flatMap(charge -> full(ledger, charge).stream())
        .max(LONGEST);
  }

  /** No message says how much is left, which would tell the audit what the arguments were. */
  private static Optional<Full> full(Transaction ledger, LimitCharge charge) {
    Limit limit = charge.limit();
    if (charge.amount().compareTo(limit.max()) > 0) {
      String message = "this call alone is over " + charge.name() + "; waiting will not help";
      return Optional.of(new Full(charge, Instant.MAX, message));
    }
    String over = "this call would go over " + charge.name();
    return new LimitCounter(ledger, charge.counter())
        .fullUntil(charge.amount(), limit.max())
        .map(
            until ->
                limit.window() == null
                    ? new Full(charge, Instant.MAX, over + "; there is no room for it in this run")
                    : new Full(
                        charge,
                        until,
                        over + "; there is room again at " + until + left(ledger, until)));
  }

  /** A model seldom knows the time, so it is also told how long to wait. */
  private static String left(Transaction ledger, Instant until) {
    long seconds = Math.ceilDiv(until.toEpochMilli() - ledger.now().toEpochMilli(), 1000);
    return ", in " + Duration.ofSeconds(seconds).toString().substring(2).toLowerCase(Locale.ROOT);
  }

  private static Admission refuse(Transaction ledger, PreparedCall prepared, Full full) {
    var outcome =
        new Outcome.Blocked(prepared.call().id(), Reason.LIMIT_REACHED, full.message(), List.of());
    return prepared.end(
        ledger,
        outcome,
        Map.of("limitOrigin", full.charge().rule().origin().withoutFolder().toString()));
  }
}
