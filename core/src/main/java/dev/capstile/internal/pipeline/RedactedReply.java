package dev.capstile.internal.pipeline;

import dev.capstile.internal.json.FieldMask;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a mapping's {@code redact} fields out of a tool's reply, before anything keeps it. */
final class RedactedReply {
  private static final String CONTENT = "content";
  private static final String TEXT = "text";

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

  private @Nullable Object result(@Nullable Object result) {
    if (result instanceof String text) {
      return mask.text(text);
    }
    return tool.mcpResults() && result instanceof Map<?, ?>
        ? mcpResult(Json.asObject(result))
        : mask.value(result);
  }

  /** MCP's own members keep their values, even if a field has the same name as one of them. */
  private Object mcpResult(Map<String, @Nullable Object> result) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>(result);
    kept.replaceAll(
        (name, member) ->
            name.equals(CONTENT) && member instanceof List<?> ? member : mask.value(member));
    if (result.get(CONTENT) instanceof List<?> given) {
      List<@Nullable Object> blocks = new ArrayList<>(given);
      // JSON first, so that its values are known when the plain text is searched.
      for (boolean json : List.of(true, false)) {
        blocks.replaceAll(block -> holdsJson(block) == json ? block(block) : block);
      }
      kept.put(CONTENT, blocks);
    }
    return kept;
  }

  private static boolean holdsJson(@Nullable Object block) {
    return Stream.of(TEXT, "resource.text")
        .anyMatch(
            name -> Json.at(block, name) instanceof String text && FieldMask.startsAsJson(text));
  }

  private Object block(@Nullable Object block) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>(Json.asObject(block));
    kept.replaceAll(
        (name, member) -> {
          if (name.equals(TEXT) && member instanceof String text) {
            return mask.text(text);
          }
          return name.equals("resource") ? block(member) : mask.value(member);
        });
    return kept;
  }
}
