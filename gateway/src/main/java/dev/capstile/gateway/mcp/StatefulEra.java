package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What only the revisions with a handshake have, or lack. */
public final class StatefulEra {
  private StatefulEra() {}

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
  static void dropShapelessOutput(String method, ObjectNode result) {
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
