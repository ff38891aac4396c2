package dev.capstile.e2e.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two real gateways on one PostgreSQL database, while a reader follows the audit of both. */
@Tag("process")
class SuspendUnderLoadTest {
  @TempDir Path folder;
  private final AtomicBoolean ended = new AtomicBoolean();
  private final List<JsonNode> followed = new ArrayList<>();
  private final List<Payer> payers = new ArrayList<>();

  /** Pays at one node without a pause, and keeps each answer's outcome or reason. */
  private record Payer(ServeProcess node, List<String> heard) {}

  @Test
  void suspendStopsBothNodesAndResumeBringsThemBack() throws Exception {
    try (var database = new Postgres();
        var bank = new PaymentFixture(folder, "store: " + database.url(), _ -> {});
        var one = ServeProcess.start(folder);
        var other = ServeProcess.start(folder);
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      String key = run("operator", "create", "ana").strip();
      List<Future<Boolean>> load = new ArrayList<>();
      for (ServeProcess node : List.of(one, one, other, other)) {
        var payer = new Payer(node, new CopyOnWriteArrayList<>());
        payers.add(payer);
        load.add(threads.submit(() -> payUntilEnded(bank, payer)));
      }
      try {
        awaitAllHearing("success");
        assertThat(one.post("/v1/admin/agents/clerk/suspend", key, Map.of(), Map.of()).statusCode())
            .isEqualTo(200);
        awaitAllHearing("suspended");
        int paid = bank.payments().size();
        awaitAllHearing("suspended");
        assertThat(bank.payments()).hasSize(paid);

        run("resume", "--agent", "clerk");
        awaitAllHearing("success");
      } finally {
        ended.set(true);
      }
      for (Future<Boolean> payer : load) {
        payer.get();
      }

      follow();
      assertThat(followed.stream().map(line -> line.path("chain")).distinct())
          .hasSizeGreaterThan(1);
      assertThat(followed.stream().map(line -> line.path("type").asString("")))
          .containsOnlyOnce("agent_suspended", "agent_resumed");
      assertThat(
              followed.stream()
                  .filter(line -> line.path("record").asString().equals("call"))
                  .map(line -> line.path("callId"))
                  .toList())
          .containsExactlyInAnyOrderElementsOf(
              bank.audit().stream().map(call -> call.path("callId")).toList());
    }
  }

  private boolean payUntilEnded(PaymentFixture bank, Payer payer) throws Exception {
    while (!ended.get()) {
      JsonNode answer = bank.pay(payer.node(), UUID.randomUUID().toString()).body();
      payer.heard().add(answer.path("reason").asString(PaymentFixture.outcome(answer)));
    }
    return true;
  }

  /** Waits until each payer has had five more answers, of which the last is this one. */
  private void awaitAllHearing(String answer) {
    for (Payer payer : payers) {
      int goal = payer.heard().size() + 5;
      await()
          .atMost(RunningProcess.PATIENCE)
          .until(() -> payer.heard().size() >= goal && payer.heard().getLast().equals(answer));
    }
    follow();
  }

  /** As a reader that starts again with the cursor of the last line that it handled. */
  private void follow() {
    String cursor = followed.isEmpty() ? "start" : followed.getLast().path("cursor").asString();
    run("audit", "--json", "--after", cursor)
        .lines()
        .map(Json.MAPPER::readTree)
        .forEach(followed::add);
  }

  private String run(String... words) {
    return InProcessCli.run(folder, words).assertExit(0).out();
  }
}
