package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.service.gate.Gate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Holds a stateless request's headers against its body, so that no proxy sees another request. */
final class HeaderCheck {
  /**
   * A tool as the gate holds it, and its schema as a tree, which is too slow to make for each call.
   */
  private record Schema(Map<String, @Nullable Object> source, JsonNode tree) {}

  private final Gate gate;
  private final Map<String, Schema> schemas = new ConcurrentHashMap<>();

  HeaderCheck(Gate gate) {
    this.gate = gate;
  }

  void require(McpHttpRequest http, RpcMessage.Request request) throws HttpRejection {
    try {
      JsonNode version = McpHeaders.version(request.params());
      if (version.isString()) {
        require(http, McpHeaders.VERSION, version);
      }
      StatelessEra.require(request.params());
      for (var header :
          McpHeaders.repeating(request.method(), request.params(), this::schema).entrySet()) {
        require(http, header.getKey(), header.getValue());
      }
    } catch (RpcException e) {
      throw new HttpRejection(400, e);
    }
  }

  private static void require(McpHttpRequest http, String name, JsonNode value)
      throws RpcException {
    String header = http.header(name);
    if (header == null ? McpHeaders.isRepeated(value) : !McpHeaders.says(name, header, value)) {
      throw new RpcException(
          StatelessEra.HEADER_MISMATCH,
          "the header " + name + (header == null ? " is missing" : " does not match the body"));
    }
  }

  private JsonNode schema(String tool) {
    Map<String, @Nullable Object> source = gate.definition(tool).orElse(null);
    if (source == null) {
      return MissingNode.getInstance();
    }
    Schema known = schemas.get(tool);
    if (known == null || !known.source().equals(source)) {
      known = new Schema(source, JsonTrees.of(source).path("inputSchema"));
      schemas.put(tool, known);
    }
    return known.tree();
  }
}
