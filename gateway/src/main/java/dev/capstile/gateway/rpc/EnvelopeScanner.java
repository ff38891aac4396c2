package dev.capstile.gateway.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.OverBudget;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * Finds the id of a message that cannot be parsed, in constant memory, so that the right request
 * fails. The id often comes last, after the part that a parser would choke on. It also finds out
 * whether a result reports a success, so that a write is known to have run.
 */
final class EnvelopeScanner {
  /** Far longer than a UUID, the longest id in use. */
  private static final int MAX_TOKEN = 1024;

  private final ByteArrayOutputStream token = new ByteArrayOutputStream();
  private String key = "";
  private JsonNode id = NullNode.getInstance();
  private int ids;
  private long depth;
  private boolean inString;
  private boolean escaped;
  private boolean hasMethod;
  private boolean hasEnvelope;
  private boolean hasError;
  private boolean complete;

  /** Scans the members of {@code result} in the same way; null until that begins. */
  private @Nullable EnvelopeScanner result;

  private boolean inResult;
  private boolean isError;
  private boolean isInterim;

  /** Takes the next part of the message. */
  void scan(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      scan(bytes[i]);
    }
  }

  /** What has been scanned, as a message with this problem. */
  RpcMessage.Unreadable unreadable(RpcException problem) {
    JsonNode certainId = ids == 1 ? id : NullNode.getInstance();
    return new RpcMessage.Unreadable(problem.answering(certainId), hasEnvelope && !hasMethod);
  }

  /** What has been scanned, as a message for which there was no room. */
  RpcMessage.Unreadable tooLarge(OverBudget why) {
    RpcMessage.Unreadable input =
        unreadable(new RpcException(RpcException.INVALID_REQUEST, why.refusing("the message")));
    RpcResponse answer =
        complete && !hasError && result != null && result.complete && !result.isInterim
            ? new RpcResponse.TooLarge(why.about("its result"), result.isError)
            : new RpcResponse.Missing(why.about("its answer"));
    return new RpcMessage.Unreadable(input.error(), input.reply(), answer);
  }

  private void scan(byte next) {
    if (inResult && result != null) {
      result.scanMember(next);
    }
    scanMember(next);
    if (result == null && key.equals("\"result\"")) {
      result = new EnvelopeScanner();
      inResult = true;
    }
  }

  private void scanMember(byte next) {
    if (inString) {
      inString = escaped || next != '"';
      escaped = !escaped && next == '\\';
      keep(next);
    } else if (next == '{' || next == '[') {
      depth++;
    } else if (next == '}' || next == ']') {
      if (depth-- == 1) {
        complete = next == '}';
        endValue();
      }
    } else if (depth == 1 && next == ':') {
      endKey();
    } else if (depth == 1 && next == ',') {
      endValue();
    } else {
      inString = next == '"';
      keep(next);
    }
  }

  private void keep(byte next) {
    if (depth == 1 && token.size() < MAX_TOKEN) {
      token.write(next);
    }
  }

  private void endKey() {
    key = token.toString(UTF_8).strip();
    token.reset();
    switch (key) {
      case "\"id\"" -> ids++;
      case "\"method\"" -> hasMethod = true;
      case "\"jsonrpc\"", "\"result\"", "\"error\"" -> hasEnvelope = true;
      default -> {}
    }
  }

  private void endValue() {
    if (key.equals("\"id\"") && ids == 1 && token.size() < MAX_TOKEN) {
      id = tokenAsId();
    }
    String value = token.toString(UTF_8).strip();
    switch (key) {
      case "\"error\"" -> hasError = !value.equals("null");
      case "\"isError\"" -> isError = value.equals("true");
      case "\"resultType\"" -> isInterim = !value.equals("\"complete\"");
      default -> {}
    }
    inResult = false;
    key = "";
    token.reset();
  }

  private JsonNode tokenAsId() {
    try {
      JsonNode value = Json.MAPPER.readTree(token.toByteArray());
      return MessageCodec.isId(value) ? value : NullNode.getInstance();
    } catch (JacksonException | NumberFormatException e) {
      return NullNode.getInstance();
    }
  }
}
