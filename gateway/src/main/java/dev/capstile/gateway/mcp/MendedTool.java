package dev.capstile.gateway.mcp;

import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives a tool's definition the shape that MCP demands. Clients reject a whole list for one. */
public final class MendedTool {
  private static final String INPUT = "inputSchema";
  private static final String OUTPUT = "outputSchema";

  private MendedTool() {}

  /** A copy, which is equal unless something was wrong. */
  public static ObjectNode of(ObjectNode listed) {
    ObjectNode tool = MendedItem.of(listed);
    keepIf(tool, JsonNode::isString, "title", "description");
    keepIf(tool, JsonNode::isObject, INPUT, OUTPUT, "annotations", "execution", "_meta");
    if (tool.get("annotations") instanceof ObjectNode hints) {
      keepIf(hints, JsonNode::isString, "title");
      keepIf(
          hints,
          JsonNode::isBoolean,
          "readOnlyHint",
          "destructiveHint",
          "idempotentHint",
          "openWorldHint");
    }
    if (tool.get("execution") instanceof ObjectNode execution) {
      keepIf(
          execution,
          it -> it.stringValue("").matches("required|optional|forbidden"),
          "taskSupport");
    }
    Subschemas.visit(tool.withObjectProperty(INPUT).put("type", "object"), MendedTool::mend);
    if (tool.get(OUTPUT) instanceof ObjectNode output) {
      Subschemas.visit(output, MendedTool::mend);
      if (!OutputSchemas.compiles(output)) {
        tool.remove(OUTPUT);
      }
    }
    return tool;
  }

  private static void mend(ObjectNode schema) {
    Subschemas.BY_NAME.forEach(key -> keepIf(schema, JsonNode::isObject, key));
    keepIf(schema, JsonNode::isArray, "required");
    if (schema.get("required") instanceof ArrayNode names) {
      names.removeIf(name -> !name.isString());
    }
    if (schema.get("properties") instanceof ObjectNode properties) {
      properties.removeIf(property -> property.isBoolean() && !property.booleanValue());
      for (String name : List.copyOf(properties.propertyNames())) {
        if (!properties.path(name).isObject()) {
          properties.putObject(name);
        }
      }
    }
  }

  private static void keepIf(ObjectNode holder, Predicate<JsonNode> fits, String... keys) {
    for (String key : keys) {
      if (!fits.test(holder.path(key))) {
        holder.remove(key);
      }
    }
  }
}
