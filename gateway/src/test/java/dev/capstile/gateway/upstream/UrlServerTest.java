package dev.capstile.gateway.upstream;

import static dev.capstile.gateway.upstream.ScriptedServers.result;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.ToolReply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A legacy server over HTTP, whose sessions expire. */
@Timeout(60)
@Tag("process")
class UrlServerTest {
  @TempDir Path folder;
  private final AtomicInteger session = new AtomicInteger(1);
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private volatile HttpHandler expiry = exchange -> send(exchange, 404, "");
  private volatile Tool tool =
      (exchange, request) ->
          answer(
              exchange,
              request,
              "{\"word\":\"" + exchange.getRequestHeaders().getFirst("X-Word") + "\"}");
  private HttpServer http;
  private ScriptedServers servers;

  private interface Tool {
    void answer(HttpExchange exchange, JsonNode request) throws IOException;
  }

  @BeforeEach
  void start() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::serve);
    http.start();
    servers = new ScriptedServers(folder);
    configure("one");
  }

  @AfterEach
  void stop() {
    servers.close();
    http.stop(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          404 | ''
          400 | ''
          400 | <h1>Bad Request</h1>
          410 | ''
          400 | Bad Request: No valid session ID provided
          400 | {"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"Bad Request"}}
          401 | Unauthorized: Session not found
          """)
  void aCallThatFindsItsSessionExpiredRunsOnceOnANewOne(int status, String body) throws Exception {
    expiry = exchange -> send(exchange, status, body);

    session.incrementAndGet();
    assertThat(servers.call("a", "s__read", null)).isInstanceOf(ToolReply.Done.class);
    session.incrementAndGet();
    assertThat(servers.call("a", "s__write", null)).isInstanceOf(ToolReply.Done.class);

    assertThat(calls).containsExactly("read", "write");
  }

  @ParameterizedTest
  @CsvSource({
    "401, -32001, Unauthorized, NotReached",
    "403, -32603, Forbidden, NotReached",
    "429, -32000, Slow down, NotReached",
    "200, -32600, Invalid request, NotReached",
    "200, -32601, No such method, NotReached",
    "200, -32602, Unknown tool, NotReached",
    "400, -32020, Header mismatch, NotReached",
    "200, 7, Out of stock, Failed",
    "200, -32602, Invalid tools/call result: no content, Lost",
    "200, -32602, Output validation error: no total, Lost",
    "200, -32001, Request timed out, Lost",
    "400, -32000, The bank did not answer, Lost",
    "404, -32603, Session not found, Lost"
  })
  void anErrorFreesAWriteOnlyIfItProvesThatNothingRan(
      int status, int code, String text, String kind) throws Exception {
    failWith(status, "\"code\":%d,\"message\":\"%s\"".formatted(code, text));

    ToolReply reply = servers.call("a", "s__write", null);

    assertThat(reply.getClass().getSimpleName()).isEqualTo(kind);
    assertThat(reply.toString()).contains(text);
    assertThat(calls).containsExactly("write");
  }

  @Test
  void aToolThatAskedAQuestionHasBegunWhateverErrorFollows() throws Exception {
    tool =
        (exchange, request) -> {
          exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
          send(
              exchange,
              200,
              """
              data: {"jsonrpc":"2.0","id":"q","method":"sampling/createMessage","params":{}}

              data: {"jsonrpc":"2.0","id":%s,"error":{"code":-32600,"message":"refused"}}

              """
                  .formatted(request.path("id")));
        };

    assertThat(servers.call("a", "s__write", null)).isInstanceOf(ToolReply.Failed.class);
  }

  @Test
  void aRequestToSignInNamesItsUrlInAFormThatTheCallerCanUse() throws Exception {
    String url = "https://shop.example/login?state=7";
    failWith(
        200,
        """
        "code":-32042,"message":"Sign in.","data":{"elicitations":[{"mode":"url","url":"%s"}]}"""
            .formatted(url));

    var opensUrls = StubClient.of(Era.STATEFUL, "{\"elicitation\":{\"url\":{}}}", "{}");
    for (StubClient client :
        Arrays.asList(null, StubClient.of(Era.STATEFUL, "{}", "{}"), opensUrls)) {
      var reply = (ToolReply.NotReached) servers.call("a", "s__write", client);
      JsonNode error = Json.MAPPER.valueToTree(reply.result()).path(Mcp.ERROR_KEY);

      assertThat(reply.message()).contains(url);
      assertThat(error.at("/data/elicitations/0/url").asString()).isEqualTo(url);
      assertThat(error.path("message").asString().contains(url))
          .isEqualTo(!opensUrls.equals(client));
    }
  }

  @Test
  void anEditedHeaderTakesEffect() throws Exception {
    configure("two");

    assertThat(result(servers.call("a", "s__read", null)).path("word").asString()).isEqualTo("two");
  }

  private void configure(String key) throws IOException {
    servers
        .configure(
            """
            s:
              url: http://127.0.0.1:%d/mcp
              headers: {X-Word: %s}
              tools: {read: {effect: read, needs: [s.read]}}
            """
                .formatted(http.getAddress().getPort(), key))
        .list();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode message = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
      String method = message.path("method").asString("");
      String id = exchange.getRequestHeaders().getFirst("Mcp-Session-Id");
      if (method.equals(Mcp.INITIALIZE)) {
        exchange.getResponseHeaders().set("Mcp-Session-Id", session.toString());
        answer(
            exchange,
            message,
            "{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{\"tools\":{}}}");
      } else if (id == null) {
        exchange.sendResponseHeaders(400, -1);
      } else if (!session.toString().equals(id)) {
        expiry.handle(exchange);
      } else if (method.equals(Mcp.LIST_TOOLS)) {
        answer(exchange, message, "{\"tools\":[{\"name\":\"read\"},{\"name\":\"write\"}]}");
      } else if (method.equals(Mcp.CALL_TOOL)) {
        calls.add(message.at("/params/name").asString());
        tool.answer(exchange, message);
      } else {
        exchange.sendResponseHeaders(method.isEmpty() ? 405 : 202, -1);
      }
    }
  }

  private static void answer(HttpExchange exchange, JsonNode request, String result)
      throws IOException {
    String body =
        "{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":%s}".formatted(request.path("id"), result);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    send(exchange, 200, body);
  }

  private void failWith(int status, String members) {
    tool =
        (exchange, request) ->
            send(
                exchange,
                status,
                "{\"jsonrpc\":\"2.0\",\"id\":%s,\"error\":{%s}}"
                    .formatted(request.path("id"), members));
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
  }
}
