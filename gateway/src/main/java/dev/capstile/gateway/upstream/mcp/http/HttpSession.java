package dev.capstile.gateway.upstream.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.rpc.MessageCodec;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.oauth.SignInException;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.RoundTrip;
import dev.capstile.service.http.StickyCookies;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes the requests to one server: with a handshake's headers, or with those of their bodies. */
final class HttpSession {
  private static final String VISIBLE = "[!-~]+";
  private static final String ANSWERS = "application/json, " + McpHeaders.EVENT_STREAM;

  /** Its id is text, so it is never that of another request. */
  private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":\"session\",\"method\":\"ping\"}";

  /** A server that has just refused a request refuses a ping as quickly. */
  private static final Duration PING_WITHIN = Duration.ofSeconds(5);

  private final HttpService service;
  private final Function<String, JsonNode> schemas;
  private final Authorizer authorizer;
  private final AtomicReference<@Nullable HttpAnswer> streamRefusal = new AtomicReference<>();
  private final StickyCookies cookies = new StickyCookies();
  private volatile @Nullable HttpUrl endpoint;
  private volatile @Nullable String id;
  private volatile @Nullable String version;
  private volatile boolean over;

  HttpSession(HttpService service, Function<String, JsonNode> schemas, Authorizer authorizer) {
    this.service = service;
    this.schemas = schemas;
    this.authorizer = authorizer;
  }

  /** Takes in the answer to {@code initialize}. */
  void begin(HttpAnswer response, JsonNode result) {
    id = visible(response.header(McpHeaders.SESSION));
    version = visible(result.path("protocolVersion").stringValue(null));
  }

  /** Changes to HTTP+SSE. False if its {@code endpoint} event names another origin. */
  boolean postTo(String reference) {
    endpoint = service.url().resolveInOrigin(reference).orElse(null);
    return sharesOneStream();
  }

  /** Whether every answer comes on the {@link SharedEventStream}. */
  boolean sharesOneStream() {
    return endpoint != null;
  }

  boolean isStateful() {
    return version != null || sharesOneStream();
  }

  /** Whether a ping gets this status too, so that the session and not the request is at fault. */
  boolean refusesPingWith(int status) {
    try (RoundTrip ping = post(headers(ANSWERS, tokenIfAny()), PING.getBytes(UTF_8))) {
      return ping.timeout(PING_WITHIN).send().status() == status;
    } catch (IOException e) {
      return false;
    }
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

  Authorizer authorizer() {
    return authorizer;
  }

  /** A server of HTTP+SSE may ask for a token only when its stream is opened. */
  void noteStreamRefusal(HttpAnswer refusal) {
    streamRefusal.set(refusal);
  }

  Optional<HttpAnswer> takeStreamRefusal() {
    return Optional.ofNullable(streamRefusal.getAndSet(null));
  }

  RoundTrip post(RpcMessage message) {
    return post(message, tokenIfAny());
  }

  RoundTrip post(RpcMessage message, Map<String, String> token) {
    Map<String, String> headers = headers(ANSWERS, token);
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
    return post(headers, MessageCodec.write(message));
  }

  RoundTrip get(StreamCursor cursor) {
    Map<String, String> headers = headers(McpHeaders.EVENT_STREAM, tokenIfAny());
    headers.putAll(cursor.headers());
    return trip("GET", service.url(), headers);
  }

  RoundTrip delete() {
    return trip("DELETE", service.url(), headers("*/*", tokenIfAny()));
  }

  static boolean isEventStream(HttpAnswer response) {
    String type = McpHeaders.EVENT_STREAM;
    return response.status() == 200
        && String.valueOf(response.header("Content-Type"))
            .regionMatches(true, 0, type, 0, type.length());
  }

  private RoundTrip post(Map<String, String> headers, byte[] message) {
    HttpUrl named = endpoint;
    return trip("POST", named == null ? service.url() : named, headers)
        .body(service.contentType(), message);
  }

  private RoundTrip trip(String method, HttpUrl url, Map<String, String> headers) {
    RoundTrip trip = service.trip(method, url).cookies(cookies);
    headers.forEach(trip::header);
    return trip;
  }

  /** For what has no caller to tell of a failure. The next request finds it out. */
  private Map<String, String> tokenIfAny() {
    try {
      return authorizer.attempt().headers();
    } catch (SignInException e) {
      return Map.of();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Map.of();
    }
  }

  private Map<String, String> headers(String accept, Map<String, String> token) {
    Map<String, String> headers = new LinkedHashMap<>(token);
    headers.put("Accept", accept);
    headers.compute(McpHeaders.SESSION, (_, _) -> id);
    headers.compute(McpHeaders.VERSION, (_, _) -> version);
    return headers;
  }

  private static @Nullable String visible(@Nullable String value) {
    return value != null && value.matches(VISIBLE) ? value : null;
  }
}
