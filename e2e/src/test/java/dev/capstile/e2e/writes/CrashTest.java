package dev.capstile.e2e.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.ServeProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a real gateway again and again under concurrent, retried writes of every {@link
 * PaymentKind}. The properties {@code crash.kills} and {@code crash.seed} make a longer or another
 * run. The seed fixes when the kills come, but not how the threads interleave.
 */
@Timeout(value = 1, unit = TimeUnit.DAYS) // The number of kills is the caller's choice.
class CrashTest {
  private static final int KILLS = Integer.getInteger("crash.kills", 3);
  private static final long SEED = Long.getLong("crash.seed", 1);
  private static final List<PaymentKind> KINDS = List.of(PaymentKind.values());

  /** Enough that at any moment some are in each stage of a write. */
  private static final int CLIENTS = 8;

  /** About what a fresh gateway spends on a call, so kills land in the gate as well as the tool. */
  private static final int LONGEST_TOOL_MILLIS = 20;

  /** A life is measured in effects, so that a busy machine tests as much as an idle one. */
  private static final int MOST_EFFECTS_OF_A_LIFE = 24;

  /** The first kill is aimed, so that even a short run has each worst case. */
  private static final int AIM_EVERY = 25;

  /** Only a hung gateway should meet this bound. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  @TempDir Path folder;

  private final Random moments = new Random(SEED);
  private final Random choices = new Random(moments.nextLong());
  private final AtomicInteger effects = new AtomicInteger();

  /** The kinds of which the tool has yet to hold a payment until the kill. */
  private final Set<PaymentKind> toHold = ConcurrentHashMap.newKeySet();

  private final AtomicBoolean toLose = new AtomicBoolean();
  private volatile CountDownLatch killed;
  private PaymentFixture bank;
  private PaymentOperator operator;
  private RetryingCallers clients;

  @Test
  void onSqliteNoKillBreaksAPromise() throws Exception {
    killAgainAndAgain("sqlite", "");
  }

  @Test
  void onPostgresNoKillBreaksAPromise() throws Exception {
    try (var database = new Postgres()) {
      killAgainAndAgain("postgres", "store: " + database.url());
    }
  }

  private void killAgainAndAgain(String database, String store) throws Exception {
    String run = "crash test: %s seed=%d".formatted(database, SEED);
    // With a short wait, a retry that finds a dead process's lease moves on and comes back later.
    try (var opened = new PaymentFixture(folder, "writes: {wait: 20ms}\n" + store, this::dawdle)) {
      bank = opened;
      operator = new PaymentOperator(folder, bank);
      clients = new RetryingCallers(bank, choices, KINDS, operator::ask);
      for (int kill = 0; kill < KILLS; kill++) {
        if (kill > 0 && kill % AIM_EVERY == 0) {
          System.out.printf("%s at kill %d of %d%n", run, kill, KILLS);
        }
        killUnderLoad(kill % AIM_EVERY == 0);
      }
      settleEveryOrder();

      var reckoning =
          new PaymentReconciliation(
              bank, clients.attempts(), operator.approvals(), operator.resolutions());
      System.out.printf(
          "%s kills=%d violations=%d approvals=%d %s%n",
          run,
          KILLS,
          reckoning.violations().size(),
          operator.approvals().size(),
          reckoning.counts());
      assertThat(reckoning.violations()).isEmpty();
      assertThat(reckoning.counts())
          .containsKeys("replays.keyed", "replays.keyless", "overLimit")
          .containsKeys("resolved.happened", "resolved.didNotHappen");
      KINDS.forEach(
          kind -> assertThat(reckoning.counts()).containsKey("cutOffAfterEffect." + kind));
    }
  }

  private void dawdle(PaymentFixture.Payment payment) throws InterruptedException {
    effects.incrementAndGet();
    if (toLose.compareAndSet(true, false)) {
      bank.lose(payment);
      killed.await();
    } else if (toHold.remove(PaymentKind.of(payment.key()))) {
      killed.await();
    } else {
      Thread.sleep(choices.nextInt(LONGEST_TOOL_MILLIS));
    }
  }

  /** An aimed kill waits until the tool holds a payment of each kind, and has lost a request. */
  private void killUnderLoad(boolean aimed) throws Exception {
    killed = new CountDownLatch(1);
    List<Future<Boolean>> callers = new ArrayList<>();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor();
        ServeProcess gateway = ServeProcess.start(folder)) {
      Callable<Boolean> caller =
          () -> {
            while (killed.getCount() > 0) {
              clients.callOnce(gateway);
            }
            return true;
          };
      try {
        int enough = effects.get() + 1 + moments.nextInt(MOST_EFFECTS_OF_A_LIFE);
        if (aimed) {
          toHold.addAll(KINDS);
          toLose.set(true);
        }
        for (int i = 0; i < CLIENTS; i++) {
          callers.add(threads.submit(caller));
        }
        operator.workUntil(PATIENCE, () -> effects.get() >= enough && toHold.isEmpty());
        Thread.sleep(moments.nextInt(LONGEST_TOOL_MILLIS));
        // Straight to the process: looking for its descendants would let the calls finish.
        gateway.process().handle().destroyForcibly();
      } finally {
        killed.countDown();
      }
    }
    for (Future<Boolean> ended : callers) {
      ended.get();
    }
  }

  /** Then every key is sent again: one that the ledger had forgotten would now pay twice. */
  private void settleEveryOrder() throws Exception {
    try (ServeProcess gateway = ServeProcess.start(folder)) {
      operator.workUntil(PATIENCE, () -> clients.retryDue(gateway));
      for (String key : clients.keys()) {
        if (!clients.pay(gateway, key)) {
          await().atMost(PATIENCE).until(() -> clients.pay(gateway, key));
        }
      }
    }
  }
}
