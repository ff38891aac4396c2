package dev.capstile.e2e.mcp;

import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A modern {@code tools/call} with no SDK, for ids and sizes that an SDK would not let through. */
record BareCall(long id, String tool, Map<String, ?> arguments) {
  private static final String REVISION = "2026-07-28";
  private static final String METHOD = "tools/call";

  ObjectNode message() {
    Map<String, ?> meta =
        Map.of(
            "io.modelcontextprotocol/protocolVersion",
            REVISION,
            "io.modelcontextprotocol/clientCapabilities",
            Map.of());
    Map<String, ?> params = Map.of("name", tool, "arguments", arguments, "_meta", meta);
    return Json.MAPPER.valueToTree(
        Map.of("jsonrpc", "2.0", "id", id, "method", METHOD, "params", params));
  }

  /** Writes the call to {@code capstile mcp}, and returns the response. */
  JsonNode sendTo(RunningProcess gateway) {
    gateway.sendLine(message().toString());
    return nextResponse(gateway);
  }

  /** Posts the call to {@code /mcp}, and returns the response, which may have come as an event. */
  JsonNode postTo(ServeProcess gateway, String token) throws IOException, InterruptedException {
    Map<String, String> headers =
        Map.of(
            "Accept", "application/json, text/event-stream",
            "MCP-Protocol-Version", REVISION,
            "Mcp-Method", METHOD,
            "Mcp-Name", tool);
    Stream<String> lines = gateway.post("/mcp", token, headers, message()).body().lines();
    return firstResponse(
        lines.map(line -> line.replaceFirst("^data: ?", "")).filter(line -> line.startsWith("{")));
  }

  static JsonNode nextResponse(RunningProcess gateway) {
    return firstResponse(Stream.generate(gateway::nextLine));
  }

  private static JsonNode firstResponse(Stream<String> messages) {
    return messages
        .map(Json.MAPPER::readTree)
        .filter(one -> one.has("id"))
        .findFirst()
        .orElseThrow();
  }
}
