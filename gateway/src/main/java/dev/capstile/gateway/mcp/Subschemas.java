package dev.capstile.gateway.mcp;

import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Walks a JSON Schema, and leaves alone what is data in it, such as a {@code default}. */
final class Subschemas {
  /** The keywords whose value is a map of schemas. */
  static final List<String> BY_NAME =
      List.of("properties", "patternProperties", "dependentSchemas", "$defs", "definitions");

  private static final List<String> ONE_OR_A_LIST =
      List.of(
          "items",
          "prefixItems",
          "additionalItems",
          "contains",
          "additionalProperties",
          "unevaluatedProperties",
          "unevaluatedItems",
          "propertyNames",
          "allOf",
          "anyOf",
          "oneOf",
          "not",
          "if",
          "then",
          "else");

  private Subschemas() {}

  /** Visits each schema inside this one before the schema that holds it. */
  static void visit(JsonNode schema, Consumer<ObjectNode> visitor) {
    if (schema instanceof ObjectNode object) {
      BY_NAME.forEach(key -> object.path(key).forEach(inner -> visit(inner, visitor)));
      ONE_OR_A_LIST.forEach(key -> visit(object.path(key), visitor));
      visitor.accept(object);
    } else {
      schema.forEach(inner -> visit(inner, visitor));
    }
  }
}
