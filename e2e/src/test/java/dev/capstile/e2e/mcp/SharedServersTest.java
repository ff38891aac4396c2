package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.McpClient.text;
import static dev.capstile.e2e.support.RunningProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Two agents and two servers share one {@code capstile serve}, and stay out of each other's way.
 */
class SharedServersTest {
  private static final Path SHOP = Checkout.file("e2e/src/test/node/shop-server.js");

  @TempDir static Path folder;
  @AutoClose private static ServeProcess gateway;
  private static String ann;
  private static String bob;

  @AutoClose private final ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor();

  @BeforeAll
  static void serve() throws IOException {
    Node.installed("@modelcontextprotocol/sdk");
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        servers:
          shop: {command: node, args: [%1$s], timeout: 2m}
          slow:
            command: sh
            args: [-c, 'until [ -e ready ]; do sleep 0.1; done; exec node "$0"', %1$s]
            timeout: 2m
        agents:
          ann: {allow: [tool.*]}
          bob: {allow: [tool.*]}
        """
            .formatted(Json.write(SHOP.toString())));
    ann = ServeProcess.token(folder, "--agent", "ann");
    bob = ServeProcess.token(folder, "--agent", "bob");
    gateway = ServeProcess.start(folder);
  }

  @Test
  void overlappingCallsWithOneIdEachGetTheirOwnResult() throws Exception {
    Path hold = Files.createFile(folder.resolve("hold"));
    Map<String, Future<JsonNode>> calls =
        Map.of(
            "apple", order(ann, "shop", "apple"),
            "pear", order(ann, "shop", "pear"),
            "plum", order(bob, "shop", "plum"));
    await().atMost(PATIENCE).ignoreExceptions().until(() -> orders().containsAll(calls.keySet()));
    Files.delete(hold);

    for (var call : calls.entrySet()) {
      assertIsOrderOf(call.getKey(), call.getValue());
    }
  }

  @Test
  void aServerThatIsSlowToStartHoldsUpOnlyItsOwnCalls() throws Exception {
    Future<JsonNode> waiting = order(ann, "slow", "chair");
    assertIsOrderOf("table", order(ann, "shop", "table"));
    assertThat(waiting).isNotDone();

    Files.createFile(folder.resolve("ready"));
    assertIsOrderOf("chair", waiting);
  }

  private Future<JsonNode> order(String token, String server, String item) {
    var call = new BareCall(7, server + "__order", Map.of("item", item));
    return callers.submit(() -> call.postTo(gateway, token));
  }

  private static void assertIsOrderOf(String item, Future<JsonNode> call) throws Exception {
    JsonNode response = call.get();
    assertThat(response.path("id").asInt()).isEqualTo(7);
    assertThat(text(response.path("result"))).isEqualTo("order " + (orders().indexOf(item) + 1));
  }

  private static List<String> orders() throws IOException {
    return Files.readAllLines(folder.resolve("orders.txt"));
  }
}
