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
    ObjectNode tool = listed.deepCopy();
    keepIf(tool, JsonNode::isString, "title", "description");
    keepIf(tool, JsonNode::isObject, INPUT, OUTPUT, "annotations", "execution", "_meta");
    keepIf(
        tool,
        icons ->
            icons.isArray() && icons.valueStream().allMatch(icon -> icon.path("src").isString()),
        "icons");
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
    Subschemas.visit(tool.withObjectProperty(INPUT).put("type", "object"), MendedTool::mend);
    if (tool.get(OUTPUT) instanceof ObjectNode output) {
      Subschemas.visit(output, MendedTool::mend);
      if (!output.path("type").stringValue("").equals("object") || !refersOnlyToItself(output)) {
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

  /** A client compiles each output schema as it lists the tools. */
  private static boolean refersOnlyToItself(ObjectNode schema) {
    return schema.findValues("$ref").stream()
        .filter(JsonNode::isString)
        .map(JsonNode::stringValue)
        .allMatch(ref -> ref.matches("#(/.*)?") && !schema.at(ref.substring(1)).isMissingNode());
  }

  private static void keepIf(ObjectNode holder, Predicate<JsonNode> fits, String... keys) {
    for (String key : keys) {
      if (!fits.test(holder.path(key))) {
        holder.remove(key);
      }
    }
  }
}
