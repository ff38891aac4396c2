package dev.capstile.e2e.doors;

import dev.capstile.call.Call;
import dev.capstile.e2e.support.McpClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The official client in front of {@code /mcp}, in the era that {@link McpDoorClient} leaves out.
 */
final class McpHttpDoorClient implements DoorClient {
  private final Path folder;
  private final HttpDoorClient http;
  private final McpClient client;

  McpHttpDoorClient(Path folder) {
    this.folder = folder;
    this.http = new HttpDoorClient(folder);
    this.client = connect(http.token);
  }

  @Override
  public JsonNode call(Call call, ExpectedOutcome expected) {
    return McpDoorClient.call(client, call, expected);
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected)
      throws IOException, InterruptedException {
    try (McpClient run = connect(http.startRun(task))) {
      return McpDoorClient.call(run, call, expected);
    }
  }

  @Override
  public void close() {
    try (http) {
      client.close();
    }
  }

  private McpClient connect(String token) {
    String url = http.served.address() + "/mcp";
    return McpClient.connect(Map.of("url", url, "token", token, "modern", true), folder);
  }
}
