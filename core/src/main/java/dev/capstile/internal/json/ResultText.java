package dev.capstile.internal.json;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool's result as a person wants to read it. */
public final class ResultText {
  private ResultText() {}

  /** Text as it is, other values as indented JSON, and an MCP result block by block. */
  public static List<String> parts(Object result, boolean mcpResult) {
    if (!mcpResult) {
      return List.of(plain(result));
    }
    Map<String, @Nullable Object> answer = Json.asObject(result);
    if (answer.get("content") instanceof List<?> blocks && !blocks.isEmpty()) {
      return blocks.stream().map(block -> block(Json.asObject(block))).toList();
    }
    if (answer.get("content") instanceof RawJson blocks) {
      return List.of(blocks.toString());
    }
    Object structured = answer.get("structuredContent");
    return structured == null ? List.of() : List.of(plain(structured));
  }

  private static String block(Map<String, @Nullable Object> block) {
    if (block.get("text") instanceof String text) {
      return text;
    }
    if (Json.asObject(block.get("resource")).get("text") instanceof String text) {
      return text;
    }
    return "[" + block.get("type") + " content; --json prints it]";
  }

  private static String plain(Object value) {
    return value instanceof String text
        ? text
        : Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }
}
