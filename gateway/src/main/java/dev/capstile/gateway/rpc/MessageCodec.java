package dev.capstile.gateway.rpc;

import static dev.capstile.gateway.rpc.RpcException.INVALID_REQUEST;
import static dev.capstile.gateway.rpc.RpcException.PARSE_ERROR;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonBytes;
import dev.capstile.internal.json.LargeJson;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.text.Utf8;
import java.nio.charset.CharacterCodingException;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Messages as bytes, whatever carries them. */
public final class MessageCodec {
  /** Clients batch a handful of calls. All of a batch runs at once, and its answers are held. */
  private static final int MAX_BATCH = 64;

  /** The parts of a tool's result that can be large. The gate passes them on without looking. */
  private static final Set<String> PASSED_ON =
      Set.of("/result/content", "/result/structuredContent");

  private interface Parser<E extends Exception> {
    JsonNode parse() throws E;
  }

  private MessageCodec() {}

  /** Reads one message; never throws for what the bytes hold. */
  public static RpcMessage read(byte[] bytes) {
    return read(bytes, () -> Json.MAPPER.readTree(text(bytes)));
  }

  /** The same for a large message, whose values are paid for from {@code memory}. */
  static RpcMessage readLarge(byte[] bytes, MemoryBudget.Reservation memory) throws OverBudget {
    return read(bytes, () -> LargeJson.tree(bytes, PASSED_ON::contains, memory));
  }

  /** The same, of JSON that has been parsed. */
  public static RpcMessage read(JsonNode json) {
    try {
      return json.isArray() ? batch(json) : member(json);
    } catch (RpcException problem) {
      return new RpcMessage.Unreadable(problem.answering(NullNode.getInstance()), false);
    }
  }

  /** One message, with no line break in it. */
  public static byte[] write(RpcMessage message) {
    return JsonBytes.of(value(message));
  }

  /** The same, with a line end. */
  static byte[] writeLine(RpcMessage message) {
    byte[] line = JsonBytes.of(value(message), 1);
    line[line.length - 1] = '\n';
    return line;
  }

  /** Given bytes, Jackson would guess at other encodings and accept overlong forms. */
  private static String text(byte[] bytes) {
    try {
      return Utf8.decode(bytes);
    } catch (CharacterCodingException e) {
      throw JacksonIOException.construct(e);
    }
  }

  private static Object value(RpcMessage message) {
    return message instanceof RpcMessage.Batch(var messages)
        ? messages.stream().map(MessageCodec::json).toList()
        : json(message);
  }

  private static ObjectNode json(RpcMessage message) {
    ObjectNode json = Json.MAPPER.createObjectNode().put("jsonrpc", "2.0");
    switch (message) {
      case RpcMessage.Request(var id, var method, var params) ->
          putCall(json.set("id", id), method, params);
      case RpcMessage.Notification(var method, var params) -> putCall(json, method, params);
      case RpcMessage.Result(var id, var value) -> json.set("id", id).set("result", value);
      case RpcMessage.Failure(var id, var code, var text, var data) ->
          putUnlessMissing(
              json.set("id", id).putObject("error").put("code", code).put("message", text),
              "data",
              data);
      case RpcMessage.Batch _, RpcMessage.Unreadable _ ->
          throw new IllegalArgumentException("not a message");
    }
    return json;
  }

  static boolean isId(JsonNode id) {
    return id.isString() || id.isNumber();
  }

  private static void putCall(ObjectNode json, String method, JsonNode params) {
    putUnlessMissing(json.put("method", method), "params", params);
  }

  private static void putUnlessMissing(ObjectNode json, String name, JsonNode value) {
    if (!value.isMissingNode()) {
      json.set(name, value);
    }
  }

  private static <E extends Exception> RpcMessage read(byte[] bytes, Parser<E> parser) throws E {
    try {
      JsonNode json = tree(parser);
      return json.isArray() ? batch(json) : message(json);
    } catch (RpcException problem) {
      var envelope = new EnvelopeScanner();
      envelope.scan(bytes, 0, bytes.length);
      return envelope.unreadable(problem);
    }
  }

  private static <E extends Exception> JsonNode tree(Parser<E> parser) throws RpcException, E {
    try {
      return parser.parse();
    } catch (JacksonException e) {
      throw new RpcException(PARSE_ERROR, "the message " + fault(e));
    } catch (NumberFormatException e) {
      throw new RpcException(PARSE_ERROR, "the message holds a number that is out of range");
    }
  }

  /** Jackson's own words may quote the content, so they only choose among ours. */
  private static String fault(JacksonException e) {
    String detail = String.valueOf(e.getOriginalMessage());
    if (e.getCause() instanceof CharacterCodingException) {
      return "is not valid UTF-8";
    }
    if (e instanceof StreamConstraintsException) {
      return detail.contains("nesting")
          ? "is nested more than " + Json.MAX_DEPTH + " deep"
          : "holds a number or a key that is too long";
    }
    return detail.startsWith("Duplicate") ? "has a duplicate key" : "is not valid JSON";
  }

  private static RpcMessage batch(JsonNode json) throws RpcException {
    require(
        !json.isEmpty() && json.size() <= MAX_BATCH,
        "a batch must hold 1 to " + MAX_BATCH + " messages");
    return new RpcMessage.Batch(json.valueStream().map(MessageCodec::member).toList());
  }

  private static RpcMessage member(JsonNode json) {
    try {
      return message(json);
    } catch (RpcException problem) {
      JsonNode id = isId(json.path("id")) ? json.path("id") : NullNode.getInstance();
      return new RpcMessage.Unreadable(
          problem.answering(id), json.has("id") && !json.has("method"));
    }
  }

  private static RpcMessage message(JsonNode json) throws RpcException {
    require(json.isObject(), "a message must be a JSON object");
    require("2.0".equals(json.path("jsonrpc").stringValue(null)), "jsonrpc must be \"2.0\"");
    return json.has("method") ? call(json) : reply(json);
  }

  private static RpcMessage call(JsonNode json) throws RpcException {
    require(json.path("method").isString(), "method must be a string");
    String method = json.path("method").stringValue();
    JsonNode params = json.hasNonNull("params") ? json.path("params") : MissingNode.getInstance();
    require(params.isContainer() || params.isMissingNode(), "params must be an object or an array");
    if (!json.has("id")) {
      return new RpcMessage.Notification(method, params);
    }
    require(isId(json.path("id")), "id must be a string or a number");
    return new RpcMessage.Request(json.path("id"), method, params);
  }

  private static RpcMessage reply(JsonNode json) throws RpcException {
    if (!json.hasNonNull("error")) {
      require(json.has("result"), "a message needs a method, a result or an error");
      return new RpcMessage.Result(json.path("id"), json.path("result"));
    }
    JsonNode error = json.path("error");
    require(!json.hasNonNull("result"), "a reply cannot have both a result and an error");
    require(error.path("code").isInt(), "an error needs an integer code");
    return new RpcMessage.Failure(
        json.path("id"),
        error.path("code").intValue(),
        error.path("message").stringValue(""),
        error.path("data"));
  }

  private static void require(boolean holds, String rule) throws RpcException {
    if (!holds) {
      throw new RpcException(INVALID_REQUEST, rule);
    }
  }
}
