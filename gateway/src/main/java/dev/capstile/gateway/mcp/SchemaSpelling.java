package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Spells a tool's schemas in one way. Servers build some lists from sets, whose order varies. */
public final class SchemaSpelling {
  private static final List<String> UNORDERED =
      List.of("required", "enum", "type", "examples", "allOf", "anyOf", "oneOf");

  private SchemaSpelling() {}

  /** A tool's definition for comparing; any other value as it is. */
  public static @Nullable Object normalized(@Nullable Object definition) {
    if (!(definition instanceof Map<?, ?>)) {
      return definition;
    }
    ObjectNode tool = JsonTrees.of(Json.asObject(definition));
    Subschemas.visit(tool.path("inputSchema"), SchemaSpelling::normalize);
    Subschemas.visit(tool.path("outputSchema"), SchemaSpelling::normalize);
    return JsonTrees.toMap(tool);
  }

  /** Whether two definitions of a tool mean the same. */
  public static boolean same(@Nullable Object one, @Nullable Object other) {
    return CanonicalJson.of(normalized(one)).equals(CanonicalJson.of(normalized(other)));
  }

  private static void normalize(ObjectNode schema) {
    UNORDERED.forEach(key -> sort(schema.path(key)));
    schema.path("dependentRequired").forEach(SchemaSpelling::sort);
    if (schema.get("type") instanceof ArrayNode types && types.size() == 1) {
      schema.set("type", types.get(0));
    }
    for (String key : List.of("required", "properties")) {
      if (schema.path(key).isContainer() && schema.path(key).isEmpty()) {
        schema.remove(key);
      }
    }
  }

  private static void sort(JsonNode value) {
    if (value instanceof ArrayNode list) {
      List<JsonNode> sorted =
          list.valueStream().sorted(Comparator.comparing(SchemaSpelling::text)).toList();
      list.removeAll().addAll(sorted);
    }
  }

  private static String text(JsonNode value) {
    return CanonicalJson.of(Json.MAPPER.treeToValue(value, Object.class));
  }
}
