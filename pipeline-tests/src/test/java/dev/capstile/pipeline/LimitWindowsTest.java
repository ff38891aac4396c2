package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Harness;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Outcome;
import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.limits.LimitCounter;
import dev.capstile.internal.store.ChargeRows;
import dev.capstile.service.gate.Gate;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitWindowsTest extends LimitsFixture {
  private static final Duration WINDOW = Duration.ofMinutes(1);
  private static final BigDecimal MAX = BigDecimal.valueOf(20);

  @Test
  void twoStoresThatRaceLetExactlyTheMaximumThrough() throws Exception {
    Harness here = harness("10 per day", pay(call -> "paid"));
    Ledger first = ledger;
    try (first) {
      openLedger();
      Harness there = harness("10 per day", pay(call -> "paid"));
      List<Future<Outcome>> calls =
          IntStream.range(0, 40)
              .mapToObj(i -> inBackground(() -> (i % 2 == 0 ? here : there).runTool(CLERK, pay(i))))
              .toList();
      for (Future<Outcome> call : calls) {
        assertThat(call.get().code()).isIn("success", "blocked");
      }
    }
    reopenLedger();

    assertFull(harness("10 per day", pay(call -> "paid")).runTool(CLERK, pay(1)));
    assertThat(reached).hasSize(10);
  }

  @Test
  void theWindowSlidesToTheMillisecond() {
    Gate gate = limitedTo("2 per day");
    assertRan(send(gate, pay(1)));
    clock.advance(Duration.ofDays(1).minusMillis(1));
    assertRan(send(gate, pay(2)));
    assertFull(send(gate, pay(3)));
    clock.advance(Duration.ofMillis(1));
    assertRan(send(gate, pay(3)));
    assertFull(send(gate, pay(4)));
  }

  @Test
  void upkeepErasesChargesThatHaveEnded() {
    store()
        .journal()
        .run(ledger -> new Charge("c", BigDecimal.ONE, ledger.now().plus(WINDOW)).make(ledger));
    clock.advance(WINDOW);

    assertRan(send(allowing("bank.pay"), pay(1)));

    Optional<ChargeRows.Row> left = store().journal().commit(ledger -> ledger.charges().last("c"));
    assertThat(left).isEmpty();
  }

  /** Charges, refunds out of order and erasures, against a list that is added up every time. */
  @Test
  void aCounterAgreesWithANaiveSlidingWindow() {
    var random = new Random(4);
    List<Charge> model = new ArrayList<>();
    int blocked = 0;
    for (int step = 0; step < 1000; step++) {
      clock.advance(Duration.ofMillis(100L * random.nextInt(3) * random.nextInt(30)));
      Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
      BigDecimal amount = BigDecimal.valueOf(random.nextInt(60), 1);
      Optional<Instant> until =
          store().journal().commit(ledger -> new LimitCounter(ledger, "c").fullUntil(amount, MAX));

      assertThat(until.orElse(now)).as("step %d", step).isEqualTo(roomFor(amount, model, now));

      if (until.isPresent()) {
        blocked++;
      } else {
        // One in five ends before earlier ones do, as after a clock was set back.
        long early = random.nextInt(5) == 0 ? random.nextInt(30) : 0;
        model.add(new Charge("c", amount, now.plus(WINDOW).minusSeconds(early)));
        store().journal().run(model.getLast()::make);
      }
      if (random.nextInt(10) == 0 && model.size() > 20) {
        store().journal().run(model.remove(model.size() - 1 - random.nextInt(20))::giveBack);
      }
      if (random.nextInt(20) == 0) {
        store().journal().run(ledger -> ledger.charges().eraseExpired());
      }
    }
    assertThat(blocked).isBetween(200, 800);
  }

  private static Instant roomFor(BigDecimal amount, List<Charge> charges, Instant now) {
    return Stream.concat(Stream.of(now), charges.stream().map(Charge::endsAt).filter(now::isBefore))
        .sorted()
        .filter(
            time ->
                charges.stream()
                        .filter(charge -> charge.endsAt().isAfter(time))
                        .map(Charge::amount)
                        .reduce(amount, BigDecimal::add)
                        .compareTo(MAX)
                    <= 0)
        .findFirst()
        .orElseThrow();
  }
}
