package dev.capstile.e2e.doors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.gateway.contract.CallJson;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The official client in front of {@code capstile mcp}. */
final class McpDoorClient implements DoorClient {
  private final Path folder;
  private final McpClient client;

  McpDoorClient(Path folder) {
    this(folder, List.of());
  }

  private McpDoorClient(Path folder, List<String> flags) {
    var command =
        new ArrayList<>(Capstile.commandLine("mcp", "--agent", AGENT, "--workspace", WORKSPACE));
    command.addAll(flags);
    this.folder = folder;
    this.client = McpClient.start(command, folder);
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected) {
    try (var run = new McpDoorClient(folder, List.of("--task", task))) {
      return run.call(call, expected);
    }
  }

  @Override
  public JsonNode call(Call call, ExpectedOutcome expected) {
    return call(client, call, expected);
  }

  static JsonNode call(McpClient client, Call call, ExpectedOutcome expected) {
    return answer(client.request("callTool", params(call, CallJson.fields(call))), call, expected);
  }

  static Map<String, ?> params(Call call, JsonNode fields) {
    var meta = Map.of("dev.capstile/call", fields);
    return Map.of("name", call.toolName(), "arguments", call.args(), "_meta", meta);
  }

  static JsonNode answer(JsonNode result, Call call, ExpectedOutcome expected) {
    var answer = (ObjectNode) McpClient.outcome(result);

    // The texts are the gate's message, which a model sees nowhere else, and the tool's result.
    var texts = new ArrayList<>(result.path("content").findValuesAsString("text"));
    if (answer.has("message")) {
      assertThat(texts.removeIf(text -> text.startsWith(answer.get("message").asString())))
          .as("%s", result)
          .isTrue();
    }
    texts.forEach(text -> answer.set("result", Json.MAPPER.readTree(text)));
    boolean toolsOwnSuccess = expected.exitCode() == 0 && answer.has("result") && !call.dryRun();
    assertThat(result.path("isError").asBoolean()).as("%s", result).isEqualTo(!toolsOwnSuccess);
    return answer;
  }

  @Override
  public void close() {
    client.close();
  }
}
