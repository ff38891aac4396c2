package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MCP up to 2025-11-25: a handshake, a session, and requests in both directions. */
public final class StatefulEra implements Era {
  public static final int NO_SUCH_RESOURCE = -32002;

  StatefulEra() {}

  @Override
  public boolean has(String method) {
    return !method.equals(Mcp.DISCOVER) && !method.equals(Mcp.LISTEN);
  }

  @Override
  public JsonNode capabilities(JsonNode params, JsonNode ofSession) {
    return ofSession;
  }

  @Override
  public Supplier<@Nullable LogLevel> logLevel(
      JsonNode params, Supplier<@Nullable LogLevel> ofSession) {
    return ofSession;
  }

  @Override
  public ObjectNode request(ObjectNode params, JsonNode capabilities) {
    return StatelessEra.unwrapRequest(params);
  }

  @Override
  public ObjectNode result(String method, ObjectNode result) {
    StatelessEra.unwrapResult(method, result);
    dropNonObjectOutput(method, result);
    return result;
  }

  @Override
  public int errorCode(String method, int code) {
    return code;
  }

  @Override
  public int missingCapabilityCode() {
    return RpcException.METHOD_NOT_FOUND;
  }

  @Override
  public String probeMethod() {
    return Mcp.PING;
  }

  @Override
  public boolean asksInResults() {
    return false;
  }

  @Override
  public boolean canAskDuring(String method) {
    return true;
  }

  @Override
  public boolean hangUpCancels() {
    return false;
  }

  @Override
  public int httpStatus(RpcMessage answer) {
    return 200;
  }

  /** The revision that a server answers with: the one asked for, or else its newest. */
  public static String agreeOn(String asked) {
    return Mcp.REVISIONS.contains(asked) ? asked : Mcp.REVISIONS.getFirst();
  }

  /** Only one revision has JSON-RPC batches. */
  public static boolean hasBatches(String revision) {
    return revision.equals("2025-03-26");
  }

  /**
   * Here structured output must be an object, and clients reject a whole list or result that has
   * any other. The value stays readable as text.
   */
  private static void dropNonObjectOutput(String method, ObjectNode result) {
    if (method.equals(Mcp.LIST_TOOLS)) {
      for (JsonNode tool : result.path("tools")) {
        if (!tool.path("outputSchema").path("type").stringValue("").equals("object")) {
          ((ObjectNode) tool).remove("outputSchema");
        }
      }
    }
    JsonNode output = result.path("structuredContent");
    if (method.equals(Mcp.CALL_TOOL) && !output.isMissingNode() && !output.isObject()) {
      result.remove("structuredContent");
      if (result.path("content").isEmpty()) {
        ObjectNode text = JsonTrees.object().put("type", "text").put("text", output.toString());
        result.putArray("content").add(text);
      }
    }
  }
}
