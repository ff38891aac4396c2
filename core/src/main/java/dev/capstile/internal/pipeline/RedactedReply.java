package dev.capstile.internal.pipeline;

import dev.capstile.internal.json.FieldMask;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a mapping's {@code redact} fields out of a tool's reply, before anything keeps it. */
final class RedactedReply {
  private static final String CONTENT = "content";
  private static final String TEXT = "text";
  private static final Set<String> OWN_MEMBERS =
      Set.of("structuredContent", "isError", "resultType", "_meta");

  /** MCP's own words and Base64, which may hold a value by chance and would break without it. */
  private static final Set<String> NOT_TEXT =
      Set.of("resultType", "type", "mimeType", "data", "blob");

  private final GatedTool tool;
  private final FieldMask mask;

  private RedactedReply(GatedTool tool) {
    this.tool = tool;
    this.mask = new FieldMask(tool.mapping().redacted());
  }

  static ToolReply of(GatedTool tool, ToolReply reply) {
    return tool.mapping().redacted().isEmpty() ? reply : new RedactedReply(tool).redact(reply);
  }

  /** A result is masked before its message, which may repeat a value. */
  private ToolReply redact(ToolReply reply) {
    return switch (reply) {
      case ToolReply.Done(var result) -> new ToolReply.Done(result(result));
      case ToolReply.Failed(var message, var result) -> {
        Object kept = result(result);
        yield new ToolReply.Failed(mask.text(message), kept);
      }
      case ToolReply.NotReached(var message, var result) -> {
        Object kept = result(result);
        yield new ToolReply.NotReached(mask.text(message), kept);
      }
      case ToolReply.Lost(var message, var late) ->
          new ToolReply.Lost(
              mask.text(message), late == null ? null : late.thenApply(answer -> of(tool, answer)));
    };
  }

  /** The first round only finds the values, since a copy may come before its field. */
  private @Nullable Object result(@Nullable Object result) {
    masked(result);
    return masked(result);
  }

  private @Nullable Object masked(@Nullable Object result) {
    if (result instanceof String text) {
      return mask.text(text);
    }
    return tool.mcpResults() && result instanceof Map<?, ?>
        ? mcpResult(Json.asObject(result))
        : mask.value(result);
  }

  /** MCP's own members keep their values, even if a field has the same name as one of them. */
  private Object mcpResult(Map<String, @Nullable Object> result) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    result.forEach(
        (name, member) -> {
          if (name.equals(CONTENT) && member instanceof List<?> blocks) {
            kept.put(name, blocks.stream().map(this::block).toList());
          } else if (OWN_MEMBERS.contains(name)) {
            kept.put(name, member(name, member));
          } else {
            kept.putAll(Json.asObject(mask.value(Collections.singletonMap(name, member))));
          }
        });
    return kept;
  }

  private @Nullable Object member(String name, @Nullable Object value) {
    return NOT_TEXT.contains(name) && value instanceof String ? value : mask.value(value);
  }

  private Object block(@Nullable Object block) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>(Json.asObject(block));
    kept.replaceAll(
        (name, member) -> {
          if (name.equals(TEXT) && member instanceof String text) {
            return mask.text(text);
          }
          return name.equals("resource") ? block(member) : member(name, member);
        });
    return kept;
  }
}
