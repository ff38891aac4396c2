package dev.capstile.gateway.mcp;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The TypeScript SDK compiles each output schema as it lists the tools, and stops at a bad one. */
final class OutputSchemas {
  private static final List<String> TYPES =
      List.of("array", "boolean", "integer", "null", "number", "object", "string");

  private static final Pattern ESCAPE_OF_A_CHARACTER =
      Pattern.compile("\\\\[\\^$\\\\.*+?()\\[\\]{}|/]");
  private static final Pattern CHARACTER_CLASS = Pattern.compile("\\[[^\\]]{0,200}+]");

  /** Python's and Go's groups, flags and escapes, and a range that starts with a class. */
  private static final Pattern NOT_JAVASCRIPT =
      Pattern.compile(
          "\\(\\?[^:=!<]|\\\\[^bBcdDfknpPrsStuvwWx\\d-]|\\[[^\\]]{0,200}\\\\[dsw]-[^\\]]");

  private OutputSchemas() {}

  /** False for the mistakes that servers are known to make. */
  static boolean compiles(ObjectNode root) {
    List<ObjectNode> schemas = new ArrayList<>();
    Subschemas.visit(root, schemas::add);
    return root.path("type").stringValue("").equals("object")
        && schemas.stream()
            .allMatch(
                schema -> schema.propertyNames().stream().allMatch(key -> fits(key, schema, root)));
  }

  private static boolean fits(String keyword, ObjectNode schema, ObjectNode root) {
    JsonNode value = schema.path(keyword);
    String text = value.stringValue("");
    return switch (keyword) {
      case "$ref" -> text.matches("#(/.*)?") && !root.at(text.substring(1)).isMissingNode();
      case "type" ->
          TYPES.contains(text)
              || (value.isArray()
                  && value.valueStream().allMatch(type -> TYPES.contains(type.stringValue(""))));
      case "enum" -> value.isArray() && !value.isEmpty();
      case "pattern" -> value.isString() && isJavaScript(text);
      case "format" -> value.isString();
      case "items", "additionalProperties" -> value.isContainer() || value.isBoolean();
      case "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems" ->
          value.isNumber();
      case "nullable" -> schema.has("type");
      case "id" -> false;
      default -> true;
    };
  }

  private static boolean isJavaScript(String pattern) {
    String plain = ESCAPE_OF_A_CHARACTER.matcher(pattern).replaceAll("x");
    return !NOT_JAVASCRIPT.matcher(plain).find()
        && !CHARACTER_CLASS.matcher(plain).replaceAll("x").contains("\\-");
  }
}
