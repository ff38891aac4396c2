package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.RawJson;
import dev.capstile.internal.pipeline.CallResult;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * An outcome as an MCP tool result. What the gate says itself is {@code isError} with text alone:
 * the one form that clients accept whatever the tool's output schema is, and show to the model.
 */
final class ToolResults {
  private ToolResults() {}

  static ObjectNode of(CallResult ended) {
    Outcome outcome = ended.outcome();
    Object given = OutcomeJson.result(outcome);
    boolean mcpResult = given != null && ended.mcpResult();
    ObjectNode fromTool = mcpResult ? JsonTrees.of(Json.asObject(given)) : wrapped(given);
    ObjectNode result =
        switch (outcome) {
          case Outcome.Success _ -> {
            String noBody = OutcomeJson.message(outcome);
            yield noBody == null ? fromTool : fromGate(noBody, fromTool);
          }
          case Outcome.Failure failure ->
              mcpResult ? fromTool : fromGate(failure.message(), fromTool);
          case Outcome.Replayed replayed when given != null && ended.outdated() ->
              fromGate(replayed.message(), fromTool);
          case Outcome.Replayed replayed ->
              given == null ? replayWithoutBody(replayed) : replay(replayed, fromTool);
          case Outcome.DryRun _, Outcome.Blocked _, Outcome.Pending _, Outcome.Unknown _ ->
              fromGate(requireNonNull(OutcomeJson.message(outcome)), fromTool);
        };
    return ServerResults.stamped(result, outcome);
  }

  private static ObjectNode wrapped(@Nullable Object value) {
    ObjectNode result = JsonTrees.object();
    ArrayNode content = content(result);
    if (value != null) {
      content.add(text(value instanceof String string ? string : Json.write(value)));
    }
    return result;
  }

  private static ObjectNode fromGate(String message, ObjectNode fromTool) {
    ObjectNode result = wrapped(message).put("isError", true);
    RawJson blocks = rawContent(fromTool);
    if (blocks != null) {
      return result.putPOJO("content", RawJson.concat(content(result), blocks));
    }
    ArrayNode content = content(result).addAll(content(fromTool));
    if (content(fromTool).isEmpty() && fromTool.hasNonNull("structuredContent")) {
      content.add(text(Json.write(fromTool.get("structuredContent"))));
    }
    return result;
  }

  /** A model takes {@code isError} for a failure, and would try another way unless it is told. */
  private static ObjectNode replayWithoutBody(Outcome.Replayed replayed) {
    String verdict = replayed.failed() ? "" : " That call succeeded, so there is nothing to retry.";
    return fromGate(replayed.message() + verdict, JsonTrees.object());
  }

  /** The stored result stays whole and first, so it still meets the tool's output schema. */
  private static ObjectNode replay(Outcome.Replayed replayed, ObjectNode first) {
    ObjectNode note = text(replayed.message());
    RawJson blocks = rawContent(first);
    if (blocks != null) {
      first.putPOJO("content", RawJson.concat(blocks, List.of(note)));
    } else {
      content(first).add(note);
    }
    return replayed.failed() ? first.put("isError", true) : first;
  }

  /** The content, if it has so many blocks that it was kept as text. */
  private static @Nullable RawJson rawContent(ObjectNode result) {
    return result.get("content") instanceof POJONode node
            && node.getPojo() instanceof RawJson raw
            && raw.isArray()
        ? raw
        : null;
  }

  private static ArrayNode content(ObjectNode result) {
    return result.get("content") instanceof ArrayNode items ? items : result.putArray("content");
  }

  private static ObjectNode text(String text) {
    return JsonTrees.object().put("type", "text").put("text", text);
  }
}
