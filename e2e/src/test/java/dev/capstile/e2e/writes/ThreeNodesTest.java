package dev.capstile.e2e.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Three real gateways on one PostgreSQL database. One is killed, and then the database crashes. */
class ThreeNodesTest {
  private static final String LIMITED = "limited-shared";
  private static final String IN_FLIGHT = "in-flight";
  private static final String KILLED = "killed";

  @TempDir Path folder;

  private final CountDownLatch release = new CountDownLatch(1);
  private final List<ServeProcess> nodes = new CopyOnWriteArrayList<>();
  private final AtomicBoolean ended = new AtomicBoolean();
  private final AtomicInteger overLimit = new AtomicInteger();
  private PaymentFixture bank;
  private RetryingCallers clients;

  @Test
  void noKillOrRestartDoublesAWriteOverspendsALimitOrLosesAnAnswer() throws Exception {
    try (var database = new Postgres();
        var opened =
            new PaymentFixture(
                folder, "writes: {wait: 50ms}\nstore: " + database.url(), this::hold);
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      bank = opened;
      clients = new RetryingCallers(bank, new Random(1));
      try {
        Callable<Boolean> start = () -> nodes.add(ServeProcess.start(folder));
        join(threads.invokeAll(Collections.nCopies(3, start)));
        List<Future<Boolean>> callers = new ArrayList<>();
        for (ServeProcess node : nodes) {
          callers.add(threads.submit(() -> callUntilEnded(node)));
          callers.add(threads.submit(() -> callUntilEnded(node)));
        }
        ServeProcess doomed = nodes.removeLast();
        try (doomed) {
          awaitMorePayments();
          var _ = payAndHold(threads, doomed, KILLED);
        }
        awaitMorePayments();
        Future<Boolean> inFlight = payAndHold(threads, nodes.getFirst(), IN_FLIGHT);
        whileAway(database, inFlight);
        awaitMorePayments();
        ended.set(true);
        join(callers);
        reckon(database);
      } finally {
        ended.set(true);
        release.countDown();
        nodes.forEach(ServeProcess::close);
      }
    }
  }

  private void whileAway(Postgres database, Future<Boolean> inFlight) throws Exception {
    database.crash();
    for (ServeProcess node : nodes) {
      eventually(() -> node.status("/readyz") == 503);
      assertThat(node.status("/healthz")).isEqualTo(200);
    }
    assertThat(RetryingCallers.isUnavailable(bank.pay(nodes.getLast(), "while-away").body()))
        .isTrue();
    release.countDown();
    inFlight.get();
    database.start();
    for (ServeProcess node : nodes) {
      eventually(() -> node.status("/readyz") == 200);
    }
  }

  private void reckon(Postgres database) throws Exception {
    // Also the answered ones: a key that the ledger had forgotten would now pay again.
    for (String key : clients.keys()) {
      for (ServeProcess node : nodes) {
        if (!clients.pay(node, key)) {
          eventually(() -> clients.pay(node, key));
        }
      }
    }
    eventually(
        () ->
            PaymentFixture.outcome(bank.pay(nodes.getLast(), IN_FLIGHT).body()).equals("replayed"));
    eventually(
        () -> PaymentFixture.outcome(bank.pay(nodes.getLast(), KILLED).body()).equals("unknown"));
    eventually(
        () -> bank.audit().stream().map(PaymentFixture::outcome).noneMatch("running"::equals));

    // The audit lacks what an outage refused, and may since have settled what was unknown.
    List<RetryingCallers.Attempt> definite =
        clients.attempts().stream()
            .filter(
                attempt ->
                    !RetryingCallers.isUnavailable(attempt.answer())
                        && !PaymentFixture.outcome(attempt.answer()).equals("unknown"))
            .toList();
    assertThat(new PaymentReconciliation(bank, definite).violations()).isEmpty();
    assertThat(definite)
        .anyMatch(attempt -> PaymentFixture.outcome(attempt.answer()).equals("replayed"));
    List<String> paid = bank.payments().stream().map(PaymentFixture.Payment::key).toList();
    assertThat(paid).containsOnlyOnce(KILLED, IN_FLIGHT).doesNotContain("while-away");
    assertThat(paid).filteredOn(key -> key.startsWith(LIMITED)).hasSize(2);
    assertThat(overLimit).hasPositiveValue();
    assertThat(bank.audit().stream().map(call -> call.path("chain")).distinct()).hasSize(3);

    String password = database.url().substring(database.url().lastIndexOf('=') + 1);
    assertThat(bank.audit().toString()).doesNotContain(password);
    nodes.forEach(
        node -> assertThat(node.process().err()).contains("the ledger").doesNotContain(password));
  }

  /** Duplicate keys, and among them new keys that all draw on one limit. */
  private boolean callUntilEnded(ServeProcess node) throws InterruptedException {
    while (!ended.get() && node.process().handle().isAlive()) {
      for (int i = 0; i < 3; i++) {
        clients.callOnce(node);
      }
      try {
        JsonNode answer = bank.pay(node, LIMITED, LIMITED + UUID.randomUUID()).body();
        if (answer.path("reason").asString("").equals("limit_reached")) {
          overLimit.incrementAndGet();
        } else if (RetryingCallers.isUnavailable(answer)) {
          // As a client would back off. It keeps down the keys that are retried in the end.
          eventually(() -> ended.get() || node.status("/readyz") == 200);
        }
      } catch (IOException killed) {
        // The loop ends with its node.
      }
    }
    return true;
  }

  private Future<Boolean> payAndHold(ExecutorService threads, ServeProcess node, String key) {
    Future<Boolean> call = threads.submit(() -> clients.pay(node, key));
    eventually(() -> bank.payments().stream().anyMatch(payment -> payment.key().equals(key)));
    return call;
  }

  private void hold(PaymentFixture.Payment payment) throws InterruptedException {
    if (Set.of(KILLED, IN_FLIGHT).contains(payment.key())) {
      release.await();
    }
  }

  private void awaitMorePayments() {
    int goal = bank.payments().size() + 30;
    eventually(() -> bank.payments().size() >= goal);
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(RunningProcess.PATIENCE).until(condition);
  }

  private static void join(List<Future<Boolean>> tasks) throws Exception {
    for (Future<Boolean> task : tasks) {
      task.get();
    }
  }
}
