package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.contract.Trees;
import dev.capstile.gateway.mcp.Directory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.service.gate.ListedTool;
import dev.capstile.service.gate.ToolGate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a caller may use. Each list has one page, since some clients never ask for a second. */
record ListMethods(ToolGate gate, Directory directory) {

  ObjectNode tools(IncomingRequest incoming) throws RpcException {
    requireFirstPage(incoming);
    ObjectNode result = Trees.object();
    ArrayNode tools = result.putArray("tools");
    for (ListedTool tool : gate.toolsFor(incoming.identity())) {
      ObjectNode listed = tools.addObject().put("name", tool.name());
      listed.setAll(Trees.of(tool.definition()));
      // Clients reject the whole list if one tool lacks this.
      listed.putIfAbsent("inputSchema", Trees.object().put("type", "object"));
    }
    return result;
  }

  ObjectNode items(IncomingRequest incoming, Directory.Kind kind) throws RpcException {
    requireFirstPage(incoming);
    ObjectNode result = Trees.object();
    ArrayNode items = result.putArray(ListKind.of(kind).member);
    for (Directory.Item item : directory.list(kind)) {
      if (gate.couldAllow(incoming.identity(), item.use())) {
        items.add(item.definition());
      }
    }
    return result;
  }

  private static void requireFirstPage(IncomingRequest incoming) throws RpcException {
    JsonNode params = incoming.params();
    if (params.hasNonNull("cursor") && !"".equals(params.get("cursor").stringValue(null))) {
      throw new RpcException(RpcException.INVALID_PARAMS, "unknown cursor; the list has one page");
    }
  }
}
