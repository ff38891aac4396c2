package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.MendedItem;
import dev.capstile.gateway.mcp.MendedTool;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.ListedTool;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a caller may use. Each list has one page, since some clients never ask for a second. */
record ListMethods(Gate gate, ContentDirectory directory) {

  ObjectNode tools(McpRequest incoming) throws RpcException {
    requireFirstPage(incoming);
    ObjectNode result = JsonTrees.object();
    ArrayNode tools = result.putArray("tools");
    for (ListedTool tool : gate.toolsFor(incoming.identity())) {
      ObjectNode listed = JsonTrees.object().put("name", tool.name());
      listed.setAll(JsonTrees.of(tool.definition()));
      tools.add(MendedTool.of(listed));
    }
    return result;
  }

  ObjectNode items(McpRequest incoming, ContentDirectory.Kind kind) throws RpcException {
    requireFirstPage(incoming);
    ObjectNode result = JsonTrees.object();
    ArrayNode items = result.putArray(ListKind.of(kind).member);
    for (ContentDirectory.Item item : directory.list(kind)) {
      if (gate.couldAllow(incoming.identity(), item.use())) {
        items.add(
            item.definition() instanceof ObjectNode listed
                ? MendedItem.of(listed)
                : item.definition());
      }
    }
    return result;
  }

  private static void requireFirstPage(McpRequest incoming) throws RpcException {
    JsonNode params = incoming.params();
    if (params.hasNonNull("cursor") && !"".equals(params.get("cursor").stringValue(null))) {
      throw new RpcException(RpcException.INVALID_PARAMS, "unknown cursor; the list has one page");
    }
  }
}
