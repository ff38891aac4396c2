package dev.capstile.gateway.upstream.mcp.http;

import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.rpc.MessageCodec;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.http.RoundTrip;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes the requests to one server: with a handshake's headers, or with those of their bodies. */
final class HttpSession {
  private static final String VISIBLE = "[!-~]+";

  private final HttpService service;
  private final Function<String, JsonNode> schemas;
  private volatile @Nullable String id;
  private volatile @Nullable String version;
  private volatile boolean over;

  HttpSession(HttpService service, Function<String, JsonNode> schemas) {
    this.service = service;
    this.schemas = schemas;
  }

  /** Takes in the answer to {@code initialize}. */
  void begin(RoundTrip.Response response, JsonNode result) {
    id = visible(response.header(McpHeaders.SESSION));
    version = visible(result.path("protocolVersion").stringValue(null));
  }

  boolean isStateful() {
    return version != null;
  }

  boolean hasId() {
    return id != null;
  }

  boolean isOver() {
    return over;
  }

  /** The server no longer knows this session. */
  void lose() {
    over = true;
  }

  RoundTrip post(RpcMessage message) {
    Map<String, String> headers = headers("application/json, " + McpHeaders.EVENT_STREAM);
    if (message instanceof RpcMessage.Request request
        && !McpHeaders.version(request.params()).isMissingNode()
        && !isStateful()) {
      McpHeaders.repeating(request.method(), request.params(), schemas)
          .forEach(
              (name, value) -> {
                if (McpHeaders.isRepeated(value)) {
                  headers.put(name, McpHeaders.encode(value));
                }
              });
    }
    return service.trip("POST", headers, MessageCodec.write(message));
  }

  RoundTrip get(StreamCursor cursor) {
    Map<String, String> headers = headers(McpHeaders.EVENT_STREAM);
    headers.putAll(cursor.headers());
    return service.trip("GET", headers, null);
  }

  RoundTrip delete() {
    return service.trip("DELETE", headers("*/*"), null);
  }

  static boolean isEventStream(RoundTrip.Response response) {
    String type = McpHeaders.EVENT_STREAM;
    return response.status() == 200
        && String.valueOf(response.header("Content-Type"))
            .regionMatches(true, 0, type, 0, type.length());
  }

  private Map<String, String> headers(String accept) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Accept", accept);
    headers.compute(McpHeaders.SESSION, (_, _) -> id);
    headers.compute(McpHeaders.VERSION, (_, _) -> version);
    return headers;
  }

  private static @Nullable String visible(@Nullable String value) {
    return value != null && value.matches(VISIBLE) ? value : null;
  }
}
