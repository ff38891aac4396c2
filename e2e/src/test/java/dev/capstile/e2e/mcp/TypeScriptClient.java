package dev.capstile.e2e.mcp;

import dev.capstile.e2e.support.McpClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The TypeScript SDK of either era. */
record TypeScriptClient(McpClient client) implements OfficialClient {

  static TypeScriptClient connect(GatewayAddress address, boolean modern, Path home) {
    Map<String, ?> settings =
        switch (address) {
          case GatewayAddress.Stdio(var command) -> Map.of("modern", modern, "command", command);
          case GatewayAddress.Http(var url, var token) ->
              Map.of("modern", modern, "url", url.toString(), "token", token);
        };
    return new TypeScriptClient(McpClient.connect(settings, home));
  }

  @Override
  public List<String> toolNames() {
    return client.toolNames();
  }

  @Override
  public JsonNode callTool(String name, Map<String, Object> arguments) {
    return client.callTool(name, arguments);
  }

  @Override
  public double firstProgress(String name, Map<String, Object> arguments) {
    int id = client.send("callTool", Map.of("name", name, "arguments", arguments));
    client.result(id);
    return client.progress(id).path("progress").asDouble();
  }

  @Override
  public JsonNode readResource(String uri) {
    return refusable("readResource", Map.of("uri", uri));
  }

  @Override
  public JsonNode getPrompt(String name) {
    return refusable("getPrompt", Map.of("name", name));
  }

  private JsonNode refusable(String method, Map<String, ?> params) {
    JsonNode answer = client.answer(client.send(method, params));
    if (answer.has("error")) {
      throw new Refused(answer.at("/error/message").asString());
    }
    return answer.path("result");
  }

  @Override
  public void close() {
    client.close();
  }
}
