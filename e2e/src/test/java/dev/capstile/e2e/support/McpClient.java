package dev.capstile.e2e.support;

import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The official TypeScript MCP client, connected to one server. */
public final class McpClient extends SdkClientProcess {
  private static final Path DRIVER = Checkout.file("e2e/src/test/node/mcp-client.js");

  private McpClient(RunningProcess driver) {
    super(driver);
  }

  /** Starts {@code server} for a legacy client, with {@code home} as its folder and its HOME. */
  public static McpClient start(List<String> server, Path home) {
    return connect(Map.of("command", server), home);
  }

  /** Connects with the settings that {@code mcp-client.js} describes. */
  public static McpClient connect(Map<String, ?> settings, Path home) {
    Node.installed("@modelcontextprotocol/client");
    Command command = Node.command(DRIVER, List.of(Json.write(settings)));
    return new McpClient(command.in(home).env("HOME", home.toString()).start());
  }

  /** The names in the server's list of tools. */
  public List<String> toolNames() {
    JsonNode tools = request("listTools", Map.of()).path("tools");
    return tools.valueStream().map(tool -> tool.path("name").asString()).toList();
  }

  /** The result of a tool, which the SDK has checked against the protocol. */
  public JsonNode callTool(String name, Map<String, ?> arguments) {
    return request("callTool", Map.of("name", name, "arguments", arguments));
  }

  /** Waits for the first report of a request's progress. */
  public JsonNode progress(int id) {
    return firstLine("progressOf", id);
  }

  /** Waits for the message of the first form that the client has shown. */
  public String shown() {
    Pattern line = Pattern.compile("(?md)^\\{\"shown\":.*\n");
    return Json.MAPPER.readTree(driver.awaitOnOut(line).group()).path("shown").asString();
  }

  /** Cancels a {@code callTool}, answered or not, and returns once the server has read that. */
  public void cancel(int id) {
    driver.sendLine(Json.write(Map.of("cancel", id)));
    request("listTools", Map.of());
  }

  /** The gate's answer within a tool's result. */
  public static JsonNode outcome(JsonNode result) {
    return result.path("_meta").path("dev.capstile/outcome");
  }

  /** The first text of a tool's result. */
  public static String text(JsonNode result) {
    return result.at("/content/0/text").asString("");
  }
}
