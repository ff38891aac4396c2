package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SIGTERM does to the calls and the children of {@code serve}. */
final class ShutdownTest {
  /** Only a hung gateway should meet this bound. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir Path folder;
  private String token;

  @Test
  void aWriteKeepsItsServerWhileACallThatWaitsForApprovalIsLetGo() throws Exception {
    Node.installed("@modelcontextprotocol/sdk");
    configure(
        """
        serve: {drain: 10m}
        approvals: {wait: 10m}
        servers:
          shop:
            command: %s
            args: [%s]
            timeout: 10m
        """
            .formatted(
                Json.write(Node.executable().toString()),
                Json.write(Checkout.file("e2e/src/test/node/shop-server.js").toString())));
    Path hold = Files.createFile(folder.resolve("hold"));
    try (ServeProcess served = ServeProcess.start(folder)) {
      Future<ServeProcess.Answer> write = order(served, "desk");
      Future<ServeProcess.Answer> asking = order(served, "piano");
      await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve("orders.txt")));
      await().atMost(PATIENCE).until(() -> !InProcessCli.run(folder, "approvals").out().isEmpty());

      List<ProcessHandle> children = terminate(served);
      assertThat(asking.get().status()).isEqualTo(202);
      // A server that was ended along with the signal would get its SIGTERM in half of this.
      Thread.sleep(Duration.ofSeconds(1));
      Files.delete(hold);

      assertThat(write.get().status()).isEqualTo(200);
      assertEnded(served, children);
    }
  }

  @Test
  void aCommandThatOutlastsTheDrainIsKilledAndAnsweredAsUnknown() throws Exception {
    configure(
        """
        serve: {drain: 100ms}
        servers:
          shop:
            timeout: 10m
            tools:
              order: {effect: write, needs: [shop.order], run: [sh, -c, "touch began; sleep 600"]}
        """);
    try (ServeProcess served = ServeProcess.start(folder)) {
      Future<ServeProcess.Answer> write = order(served, "desk");
      await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve("began")));

      List<ProcessHandle> children = terminate(served);

      assertThat(write.get().status()).isEqualTo(504);
      assertEnded(served, children);
    }
  }

  private void configure(String sections) throws IOException {
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        agents:
          buyer:
            allow: ["*"]
            ask: [{cap: "*", when: args.item == 'piano'}]
        """
            + sections);
    token = ServeProcess.token(folder, "--agent", "buyer", "--actor", "a", "--workspace", "w");
  }

  private Future<ServeProcess.Answer> order(ServeProcess served, String item) {
    Map<String, Object> call =
        Map.of(
            "toolName", "shop__order",
            "args", Map.of("item", item),
            "idempotencyKey", item,
            "toolCallId", item,
            "sessionId", "s",
            "runId", "r",
            "traceId", "t");
    var answer = new FutureTask<>(() -> served.call(token, call));
    Thread.startVirtualThread(answer);
    return answer;
  }

  /** Returns the children that it had. */
  private static List<ProcessHandle> terminate(ServeProcess served) {
    List<ProcessHandle> children = served.process().handle().descendants().toList();
    assertThat(children).isNotEmpty();
    served.process().handle().destroy();
    return children;
  }

  private static void assertEnded(ServeProcess served, List<ProcessHandle> children) {
    served.process().waitForExit().assertExit(143);
    await().atMost(PATIENCE).until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
  }
}
