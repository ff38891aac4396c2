package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.mcp.ReferenceServers.SLOW_TOOL;
import static dev.capstile.e2e.support.McpClient.text;
import static dev.capstile.e2e.support.RunningProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What the reference servers do that would hurt a user, if the gateway only relayed. */
@TestMethodOrder(OrderAnnotation.class)
class ServerQuirksTest {
  private static final String SECRET = "known-only-to-the-gateway";
  private static final Map<String, ?> ENDLESS = Map.of("duration", 3600, "steps", 1);

  @TempDir static Path folder;
  @TempDir static Path clientsRoot;
  @AutoClose private static McpClient client;
  @AutoClose private static RunningProcess bare;

  @BeforeAll
  static void start() throws IOException {
    ReferenceServers.configure(folder);
    List<String> command = new ArrayList<>(List.of("/usr/bin/env", "SHOP_TOKEN=" + SECRET));
    command.addAll(Capstile.commandLine("mcp", "--agent", "assistant"));
    List<String> roots = List.of(clientsRoot.toString());
    client = McpClient.connect(Map.of("command", command, "roots", roots), folder);
    bare = Capstile.command("mcp", "--agent", "assistant").in(folder).start();
  }

  @Test
  void aRequestThatWouldEndTheFilesystemServerIsNotSent() {
    Map<String, ?> huge = Map.of("path", "", "pattern", "x".repeat(10 << 20));

    JsonNode refused = McpClient.outcome(client.callTool("fs__search_files", huge));
    assertThat(refused.path("reason").asString()).isEqualTo("too_large");
  }

  @Test
  void aMessageThatTheFilesystemServerWouldIgnoreIsAnswered() {
    var call = new BareCall((1L << 53) + 1, "fs__read_text_file", Map.of("path", "README.md"));
    bare.sendLine(call.message().put("extra", true).toString());
    JsonNode answer = BareCall.nextResponse(bare);
    assertThat(answer.path("id").asLong()).isEqualTo(call.id());
    assertThat(text(answer.path("result"))).isEqualTo("Hi.");

    bare.sendLine("[" + call.message() + "]");
    assertThat(BareCall.nextResponse(bare).at("/error/code").asInt()).isEqualTo(-32600);
  }

  @Test
  void aServerThatShowsItsEnvironmentShowsNoSecretOfTheGateway() {
    assertThat(text(client.callTool("everything__get-env", Map.of())))
        .contains("GREETING")
        .doesNotContain(SECRET, "CAPSTILE_");
  }

  @Test
  void aCancelledCallThatIsNeverAnsweredHoldsNothingUp() {
    client.toolNames();
    int endless = send(SLOW_TOOL, ENDLESS);
    // A round trip, so that the cancellation does not overtake the call.
    client.callTool("everything__echo", Map.of("message", "after"));
    client.cancel(endless);

    assertThat(text(client.callTool("everything__echo", Map.of("message", "on")))).endsWith("on");
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(InProcessCli.audit(folder))
                    .filteredOn(entry -> entry.path("tool").asString().equals(SLOW_TOOL))
                    .anyMatch(entry -> entry.path("outcome").asString().equals("error")));
  }

  @Test
  void aClientsRootsDoNotReplaceTheFilesystemServers() throws IOException {
    client.toolNames();
    client.request("sendRootsListChanged", Map.of());
    // A server that took the roots would have asked for them during this round trip.
    assertThat(text(client.callTool("fs__read_text_file", Map.of("path", "README.md"))))
        .isEqualTo("Hi.");

    assertThat(text(client.callTool("fs__list_allowed_directories", Map.of())))
        .contains(folder.toRealPath().resolve("project").toString())
        .doesNotContain(clientsRoot.getFileName().toString());
  }

  @Test
  @Order(Integer.MAX_VALUE) // It ends a gateway that other tests use.
  void aServerThatOutlivesItsInputEndsWithAKilledGateway() {
    // This sets a timer that keeps the server running for ever.
    var call = new BareCall(1, "everything__toggle-simulated-logging", Map.of());
    assertThat(text(call.sendTo(bare).path("result"))).startsWith("Started");
    List<ProcessHandle> descendants = bare.handle().descendants().toList();
    assertThat(descendants)
        .anyMatch(child -> child.info().commandLine().orElse("").contains("server-everything"));

    bare.handle().destroyForcibly();

    // An orphan that nobody has reaped counts as alive, but has no command any more.
    await()
        .atMost(PATIENCE)
        .until(() -> descendants.stream().allMatch(child -> child.info().command().isEmpty()));
  }

  private static int send(String tool, Map<String, ?> arguments) {
    return client.send("callTool", Map.of("name", tool, "arguments", arguments));
  }
}
