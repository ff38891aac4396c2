package dev.capstile.e2e;

import static dev.capstile.e2e.support.McpClient.outcome;
import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Callers that send no key, as most do. Each test orders an item of its own. */
@TestInstance(PER_CLASS)
class KeylessRetryTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        shop:
          command: NODE
          args: [SERVER]
          tools:
            order:
              effect: write
              needs: ["shop.order on item:{item}"]
      agents:
        buyer:
          allow: [shop.order on item:*]
          ask: [shop.order on item:piano]
      approvals: {wait: 2m}
      """;

  private Path home;
  private McpClient client;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    home = folder;
    Path server = Checkout.file("e2e/src/test/node/shop-server.js");
    Files.createFile(home.resolve("orders.txt"));
    Files.writeString(
        home.resolve("capstile.yaml"),
        CONFIGURATION
            .replace("NODE", Json.write(Node.executable().toString()))
            .replace("SERVER", Json.write(server.toString())));
    connect();
  }

  @AfterAll
  void stop() {
    if (client != null) {
      client.close();
    }
  }

  @Test
  void theRetryOfACancelledWriteGetsTheFirstOnesResult() throws IOException {
    Path hold = Files.createFile(home.resolve("hold"));
    int first = client.send("callTool", params("lamp"));
    awaitOrder("lamp");
    client.cancel(first);
    Files.delete(hold);

    JsonNode retry = order("lamp", "replayed");

    int number = orders().indexOf("lamp") + 1;
    assertThat(retry.path("isError").asBoolean()).isFalse();
    assertThat(retry.at("/structuredContent/number").asInt()).isEqualTo(number);
    assertThat(retry.at("/content/0/text").asString()).isEqualTo("order " + number);
    assertThat(retry.at("/content/1/text").asString()).startsWith("Not run again");
    assertThat(orders()).containsOnlyOnce("lamp");
  }

  @Test
  void anOldAnswerIsToldOnceAndCannotPassForAFreshOne() throws IOException {
    Path hold = Files.createFile(home.resolve("hold"));
    int first = client.send("callTool", params("sofa"));
    awaitOrder("sofa");
    client.cancel(first);
    Files.delete(hold);
    Map<String, ?> other = Map.of("item", "sofa", "colour", "red");
    client.request("callTool", Map.of("name", "shop__order", "arguments", other));

    JsonNode retry = order("sofa", "replayed");

    assertThat(retry.path("isError").asBoolean()).isTrue();
    assertThat(retry.has("structuredContent")).isFalse();
    assertThat(retry.at("/content/0/text").asString())
        .contains("Nothing ran now", "call again and it will run");
    assertThat(retry.at("/content/1/text").asString()).startsWith("order ");
    assertThat(Collections.frequency(orders(), "sofa")).isEqualTo(2);
    order("sofa", "success");
  }

  @Test
  void theSameCallAfterADeliveredAnswerIsANewWrite() throws IOException {
    order("pen", "success");
    order("pen", "success");

    assertThat(Collections.frequency(orders(), "pen")).isEqualTo(2);
  }

  @Test
  void aCancelAfterTheAnswerMeansNothing() throws IOException {
    int first = client.send("callTool", params("mug"));
    client.result(first);
    client.cancel(first);

    order("mug", "success");

    assertThat(Collections.frequency(orders(), "mug")).isEqualTo(2);
  }

  @Test
  void aServerThatRecordsAnOrderAndDiesLeavesOneOrderUntilAPersonResolvesIt() throws IOException {
    JsonNode first = order("fatal", "unknown");
    String callId = outcome(first).path("callId").asString();
    order("fatal", "unknown");
    client.close();
    connect();
    JsonNode later = order("fatal", "unknown");

    for (JsonNode unknown : List.of(first, later)) {
      assertThat(unknown.path("isError").asBoolean()).isTrue();
      assertThat(unknown.at("/content/0/text").asString())
          .contains("do not try it another way", "capstile resolve " + callId);
    }
    InProcessCli.run(home, "resolve", callId, "--happened").assertExit(0);
    assertThat(order("fatal", "replayed").at("/content/0/text").asString()).contains("succeeded");
    assertThat(orders()).containsOnlyOnce("fatal");
  }

  @Test
  void anApprovalOutlivesTheClientsPatienceAndARestartAndRunsTheRetryOnce() throws IOException {
    int first = client.send("callTool", params("piano"));
    String request =
        await().atMost(Duration.ofMinutes(2)).until(this::approvals, not(String::isEmpty));
    client.cancel(first);
    client.close();
    connect();
    assertThat(approvals()).isEqualTo(request);

    String id = Json.MAPPER.readTree(request).path("approvalId").asString();
    InProcessCli.run(home, "approve", id).assertExit(0);
    assertThat(orders()).doesNotContain("piano");
    order("piano", "success");

    assertThat(orders()).containsOnlyOnce("piano");
    InProcessCli.run(home, "approve", id).assertExit(2);
  }

  @Test
  void anInterruptedCommandKeepsItsServerUntilTheWriteIsAnswered() throws Exception {
    String[] call = {"call", "--agent", "buyer", "shop__order", "{\"item\": \"desk\"}"};
    Path hold = Files.createFile(home.resolve("hold"));
    try (RunningProcess command = Capstile.command(call).in(home).start()) {
      awaitOrder("desk");
      List<ProcessHandle> children = command.handle().descendants().toList();
      command.handle().destroy();
      command.awaitOnErr(Pattern.compile("interrupted: waiting"));

      // A server that was ended along with the signal would get its SIGTERM in half of this.
      Thread.sleep(Duration.ofSeconds(1));
      Files.delete(hold);

      assertThat(command.waitForExit().assertExit(143).err()).contains("ended as success");
      assertThat(children).isNotEmpty();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
    } finally {
      Files.deleteIfExists(hold);
    }

    order("desk", "replayed");
    assertThat(orders()).containsOnlyOnce("desk");
  }

  private String approvals() {
    return InProcessCli.run(home, "approvals", "--json").assertExit(0).out();
  }

  private void connect() {
    client = McpClient.start(Capstile.commandLine("mcp", "--agent", "buyer"), home);
    client.toolNames(); // The client now holds results to the tool's output schema.
  }

  private JsonNode order(String item, String expected) {
    JsonNode result = client.request("callTool", params(item));
    assertThat(outcome(result).path("outcome").asString()).as("%s", result).isEqualTo(expected);
    return result;
  }

  private static Map<String, ?> params(String item) {
    return Map.of("name", "shop__order", "arguments", Map.of("item", item));
  }

  private void awaitOrder(String item) {
    await().atMost(Duration.ofMinutes(2)).until(() -> orders().contains(item));
  }

  private List<String> orders() throws IOException {
    return Files.readAllLines(home.resolve("orders.txt"));
  }
}
