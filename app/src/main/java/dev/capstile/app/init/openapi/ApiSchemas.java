package dev.capstile.app.init.openapi;

import dev.capstile.gateway.contract.JsonTrees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes a document's schemas stand alone, and small enough for a model. What is left out only ever
 * lets more arguments pass, which the API then judges.
 */
record ApiSchemas(ApiDocument document) {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_CHARACTERS = 8_000;
  private static final int MAX_DESCRIPTION = 300;
  private static final List<String> COPIED =
      List.of(
          "type",
          "enum",
          "const",
          "default",
          "minimum",
          "maximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems");
  private static final List<String> FORMATS = List.of("date", "date-time", "uuid");

  /** The schema, to as great a depth as fits. */
  ObjectNode of(JsonNode schema) {
    ObjectNode fitting = convert(schema, 1);
    for (int depth = 2; depth <= MAX_DEPTH; depth++) {
      ObjectNode deeper = convert(schema, depth);
      if (deeper.equals(fitting) || deeper.toString().length() > MAX_CHARACTERS) {
        break;
      }
      fitting = deeper;
    }
    return fitting;
  }

  /** A multipart form with only its fields of text, if it is of use without the others. */
  ObjectNode withoutFiles(JsonNode form) {
    ObjectNode schema = merged(form, MAX_DEPTH);
    ObjectNode fields = schema.withObjectProperty("properties");
    int all = fields.size();
    fields.removeIf(field -> !isText(field) && !isText(merged(field, MAX_DEPTH).path("items")));
    JsonNode required = schema.path("required");
    if (fields.isEmpty()
        || (fields.size() < all && required.isEmpty())
        || !required.valueStream().allMatch(name -> fields.has(name.asString("")))) {
      throw new UnsupportedApiPart("it needs an upload");
    }
    return schema;
  }

  /** Gives {@code schema} the description of {@code source}, if that has one. */
  static void describe(ObjectNode schema, JsonNode source) {
    String text = source.path("description").stringValue("").strip();
    if (!text.isEmpty()) {
      schema.put("description", shorten(text, MAX_DESCRIPTION));
    }
  }

  static String shorten(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length)) + "…";
  }

  private boolean isText(JsonNode field) {
    JsonNode schema = merged(field, MAX_DEPTH);
    return schema.path("type").stringValue("").matches("string|integer|number|boolean")
        && !schema.path("format").stringValue("").matches("binary|base64|byte")
        && !schema.has("contentMediaType")
        && !schema.has("contentEncoding");
  }

  private ObjectNode convert(JsonNode given, int depth) {
    JsonNode source = merged(given, MAX_DEPTH);
    ObjectNode schema = JsonTrees.object();
    COPIED.stream()
        .filter(source::hasNonNull)
        .forEach(key -> schema.set(key, source.get(key).deepCopy()));
    describe(schema, source);
    if (FORMATS.contains(source.path("format").stringValue(""))) {
      schema.set("format", source.get("format"));
    }
    if (depth > 0) {
      members(source, schema, depth - 1);
      if (source.path("items").isObject()) {
        schema.set("items", convert(source.path("items"), depth - 1));
      }
      // Branches that were cut short overlap, so that oneOf would refuse what fits two.
      source
          .path(source.has("oneOf") ? "oneOf" : "anyOf")
          .forEach(branch -> schema.withArrayProperty("anyOf").add(convert(branch, depth - 1)));
    }
    if (source.path("nullable").asBoolean(false)) {
      allowNull(schema);
    }
    return schema;
  }

  private void members(JsonNode source, ObjectNode schema, int depth) {
    Set<String> required = new LinkedHashSet<>();
    source.path("required").forEach(name -> required.add(name.asString("")));
    for (var property : source.path("properties").properties()) {
      if (merged(property.getValue(), MAX_DEPTH).path("readOnly").asBoolean(false)) {
        required.remove(property.getKey());
      } else {
        schema
            .withObjectProperty("properties")
            .set(property.getKey(), convert(property.getValue(), depth));
      }
    }
    required.forEach(name -> schema.withArrayProperty("required").add(name));
    JsonNode others = source.path("additionalProperties");
    if (others.isObject() || others.booleanValue(false) || source.has("patternProperties")) {
      schema.set(
          "additionalProperties",
          convert(source.has("patternProperties") ? JsonTrees.object() : others, depth));
    }
  }

  /** One schema for a reference and for the parts of an {@code allOf}. */
  private ObjectNode merged(JsonNode source, int depth) {
    List<JsonNode> parts = new ArrayList<>();
    if (depth > 0) {
      if (source.has("$ref")) {
        parts.add(merged(document.follow(source), depth - 1));
      }
      source.path("allOf").forEach(part -> parts.add(merged(part, depth - 1)));
    }
    parts.add(JsonTrees.shallowCopy(source).without(List.of("$ref", "allOf")));
    ObjectNode whole = JsonTrees.object();
    parts.forEach(
        part ->
            part.forEachEntry(
                (key, value) -> {
                  switch (value) {
                    case ObjectNode more when key.equals("properties") ->
                        whole.withObjectProperty(key).setAll(more);
                    case ArrayNode more when key.equals("required") ->
                        whole.withArrayProperty(key).addAll(more);
                    default -> whole.set(key, value);
                  }
                }));
    return whole;
  }

  private static void allowNull(ObjectNode schema) {
    if (schema.path("type").isString()) {
      String type = schema.path("type").stringValue();
      schema.putArray("type").add(type).add("null");
    }
    if (schema.get("enum") instanceof ArrayNode choices
        && choices.valueStream().noneMatch(JsonNode::isNull)) {
      choices.addNull();
    }
    if (schema.get("anyOf") instanceof ArrayNode branches) {
      branches.addObject().put("type", "null");
    }
  }
}
