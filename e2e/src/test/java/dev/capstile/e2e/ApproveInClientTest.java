package dev.capstile.e2e;

import static dev.capstile.e2e.support.McpClient.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.Node;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The official client's person answers the gate's form, and then the server's own. */
class ApproveInClientTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        s:
          command: NODE
          args: [SERVER]
      agents:
        a:
          approve_in_client: true
          ask: [tool.s.*]
      """;

  @Test
  void noFormIsShownForARequestThatNamesOtherApprovers(@TempDir Path home) throws IOException {
    configure(home, CONFIGURATION.replace("[tool.s.*]", "[{cap: tool.s.*, approvers: [finance]}]"));
    var settings =
        Map.of(
            "command",
            Capstile.commandLine("mcp", "--agent", "a"),
            "form",
            Map.of("approve", true));

    try (McpClient client = McpClient.connect(settings, home)) {
      assertThat(text(client.callTool("s__test_elicitation", Map.of("message", "a"))))
          .contains("needs a person's approval");
    }
    assertThat(InProcessCli.run(home, "audit", "--events").out())
        .contains("approval_requested")
        .doesNotContain("operator_refused");
  }

  @ParameterizedTest
  @CsvSource({"false,s__test_elicitation", "true,s__test_input_required_result_multi_round"})
  void approvalAndEveryQuestionBelongToOneCall(boolean modern, String tool, @TempDir Path home)
      throws IOException {
    configure(home, CONFIGURATION);
    var form =
        Map.of("approve", true, "username", "blue", "email", "e", "name", "n", "color", "blue");
    var settings =
        Map.of(
            "command", Capstile.commandLine("mcp", "--agent", "a"), "modern", modern, "form", form);

    try (McpClient client = McpClient.connect(settings, home)) {
      JsonNode result = client.callTool(tool, modern ? Map.of() : Map.of("message", "a\u202Eb"));

      assertThat(text(result)).contains("blue");
      assertThat(client.shown())
          .contains(tool, modern ? "no arguments" : "\"message\": \"a\\u202eb\"");
    }
    assertThat(InProcessCli.audit(home))
        .map(entry -> entry.path("outcome").asString() + " " + entry.path("approver").asString())
        .containsExactly("success " + System.getProperty("user.name"));
  }

  private static void configure(Path home, String text) throws IOException {
    Path server = Checkout.file("e2e/src/test/node/fixture/main.js");
    Files.writeString(
        home.resolve("capstile.yaml"),
        text.replace("NODE", Json.write(Node.executable().toString()))
            .replace("SERVER", Json.write(server.toString())));
  }
}
