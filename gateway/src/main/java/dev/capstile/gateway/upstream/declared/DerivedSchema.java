package dev.capstile.gateway.upstream.declared;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.upstream.template.TemplateSlot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells a model the arguments of a tool that has no {@code input_schema}. No call must pass it. */
final class DerivedSchema {
  private DerivedSchema() {}

  /** Empty if nothing names an argument. {@code needed} are those that the tool's needs read. */
  static Map<String, @Nullable Object> of(RequestFactory requests, List<String> needed) {
    ObjectNode schema = JsonTrees.object().put("type", "object");
    requests.textSlots().forEach(slot -> add(schema, slot, true));
    requests.valueSlots().forEach(slot -> add(schema, slot, false));
    if (!schema.has("properties")) {
      return Map.of();
    }
    needed.forEach(schema.withObjectProperty("properties")::withObjectProperty);
    if (requests.sent().others()) {
      schema.put("additionalProperties", true);
    }
    return JsonTrees.toMap(schema);
  }

  private static void add(ObjectNode schema, TemplateSlot slot, boolean isText) {
    if (slot.field() != null) {
      return;
    }
    ObjectNode place = schema;
    for (String key : slot.keys()) {
      place.put("type", "object");
      if (!slot.optional() && slot.fallback() == null) {
        ArrayNode required = place.withArrayProperty("required");
        if (required.valueStream().noneMatch(name -> name.stringValue().equals(key))) {
          required.add(key);
        }
      }
      place = place.withObjectProperty("properties").withObjectProperty(key);
    }
    if (slot.fallback() != null) {
      place.put("default", slot.fallback());
    }
    if (slot.each()) {
      place = place.put("type", "array").withObjectProperty("items");
    }
    if (isText && !place.has("type")) {
      place.put("type", "string");
      if (slot.fallback() != null) {
        place.put("minLength", 1);
      }
    }
  }
}
