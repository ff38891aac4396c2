package dev.capstile.app.cli.acp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcHandler;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** An ACP agent that answers a prompt with one tool call. Like real ones, it adds no context. */
final class ScriptedAgent implements RpcHandler {
  static final String TOOL = "notes__append";

  private static final String CALL =
      """
      {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {
        "name": "%s", "arguments": {"text": "hello"},
        "_meta": {"io.modelcontextprotocol/protocolVersion": "%s",
                  "io.modelcontextprotocol/clientCapabilities": {}}}}
      """
          .formatted(TOOL, StatelessEra.REVISION);

  private volatile JsonNode server = MissingNode.getInstance();

  @Override
  public JsonNode answer(RpcMessage.Request request, DeliveryReceipt receipt) throws RpcException {
    return switch (request.method()) {
      case "initialize" -> {
        ObjectNode offer = JsonTrees.object().put("protocolVersion", 1);
        offer.putObject("agentCapabilities").putObject("mcpCapabilities").put("http", true);
        yield offer;
      }
      case "session/new" -> {
        server = request.params().path("mcpServers").path(0);
        yield JsonTrees.object().put("sessionId", Ids.next("session"));
      }
      case "session/prompt" ->
          JsonTrees.object()
              .put("stopReason", "end_turn")
              .set("_meta", callTool().path("result").path("_meta"));
      default -> throw RpcException.methodNotFound();
    };
  }

  @Override
  public void notice(RpcMessage.Notification notification) {}

  @Override
  public boolean shouldAnswer(RpcMessage.Unreadable input) {
    return true;
  }

  private JsonNode callTool() throws RpcException {
    HttpRequest.Builder post =
        HttpRequest.newBuilder(URI.create(server.path("url").stringValue()))
            .headers(
                "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
            .headers(
                "MCP-Protocol-Version",
                StatelessEra.REVISION,
                "Mcp-Method",
                Mcp.CALL_TOOL,
                "Mcp-Name",
                TOOL)
            .POST(HttpRequest.BodyPublishers.ofString(CALL));
    server
        .path("headers")
        .forEach(
            header ->
                post.header(header.path("name").stringValue(), header.path("value").stringValue()));
    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      return Json.MAPPER.readTree(
          client.sendAsync(post.build(), HttpResponse.BodyHandlers.ofString()).join().body());
    } catch (RuntimeException e) {
      throw new RpcException(
          RpcException.INTERNAL_ERROR, "the tool call failed: " + e.getMessage());
    }
  }
}
