package dev.capstile.e2e.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.ServeProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a real gateway again and again under concurrent, retried writes. The properties {@code
 * crash.kills} and {@code crash.seed} make a longer or another run. The seed fixes when the kills
 * come, but not how the threads interleave.
 */
class CrashTest {
  private static final int KILLS = Integer.getInteger("crash.kills", 3);
  private static final long SEED = Long.getLong("crash.seed", 1);

  /** Enough that at any moment some are in each stage of a write. */
  private static final int CLIENTS = 8;

  /** About what a fresh gateway spends on a call, so kills land in the gate as well as the tool. */
  private static final int LONGEST_TOOL_MILLIS = 40;

  /** Time for some dozens of calls. */
  private static final int LONGEST_LIFE_MILLIS = 600;

  /** Only a hung gateway should meet this bound. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir Path folder;

  private final Random moments = new Random(SEED);
  private final Random choices = new Random(moments.nextLong());
  private final Semaphore effects = new Semaphore(0);

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The number of kills is the caller's choice.
  void noKillDoublesAWriteOrLosesOneThatWasAcknowledged() throws Exception {
    // With a short wait, a retry that finds a dead process's lease moves on and comes back later.
    try (var bank = new PaymentFixture(folder, "writes: {wait: 20ms}", this::dawdle)) {
      var clients = new RetryingCallers(bank, choices);
      for (int kill = 0; kill < KILLS; kill++) {
        killUnderLoad(clients, kill % 3 == 0);
      }
      retryEveryKey(clients);

      var reckoning = new PaymentReconciliation(bank, clients.heard());
      long replays =
          clients.heard().stream()
              .filter(heard -> PaymentFixture.outcome(heard.answer()).equals("replayed"))
              .count();
      System.out.printf(
          "crash test: seed=%d kills=%d calls=%d keys=%d effects=%d replays=%d unknown=%d (%d with an effect) violations=%d%n",
          SEED,
          KILLS,
          clients.calls(),
          clients.keys().size(),
          bank.payments().size(),
          replays,
          reckoning.unknown(),
          reckoning.unknownWithEffect(),
          reckoning.violations().size());
      assertThat(reckoning.violations()).isEmpty();
      assertThat(reckoning.unknownWithEffect()).as("writes that a kill hit in flight").isPositive();
    }
  }

  private void dawdle(PaymentFixture.Payment payment) throws InterruptedException {
    effects.release();
    Thread.sleep(choices.nextInt(LONGEST_TOOL_MILLIS));
  }

  /** An aimed kill follows an effect at once, so that even a short run has the worst case. */
  private void killUnderLoad(RetryingCallers clients, boolean aimed) throws Exception {
    clients.queueRetries();
    var doomed = new AtomicBoolean();
    List<Future<Boolean>> callers = new ArrayList<>();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor();
        ServeProcess gateway = ServeProcess.start(folder)) {
      Callable<Boolean> caller =
          () -> {
            while (!doomed.get()) {
              clients.callOnce(gateway);
            }
            return true;
          };
      try {
        for (int i = 0; i < CLIENTS; i++) {
          callers.add(threads.submit(caller));
        }
        awaitNextEffect();
        Thread.sleep(moments.nextInt(LONGEST_LIFE_MILLIS));
        if (aimed) {
          awaitNextEffect();
        }
        // Straight to the process: looking for its descendants would let the calls finish.
        gateway.process().handle().destroyForcibly();
      } finally {
        doomed.set(true);
      }
    }
    for (Future<Boolean> ended : callers) {
      ended.get();
    }
  }

  private void awaitNextEffect() throws InterruptedException {
    effects.drainPermits();
    assertThat(effects.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS))
        .as("a write reaches the tool")
        .isTrue();
  }

  /** Also the answered ones: a key that the ledger had forgotten would now pay again. */
  private void retryEveryKey(RetryingCallers clients) throws InterruptedException {
    try (ServeProcess gateway = ServeProcess.start(folder)) {
      for (String key : clients.keys()) {
        if (!clients.pay(gateway, key)) {
          await().atMost(PATIENCE).until(() -> clients.pay(gateway, key));
        }
      }
    }
  }
}
