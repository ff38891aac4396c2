package dev.capstile.gateway.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.ToolReply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A server that has only the older HTTP+SSE transport, behind a balancer that sets a cookie. */
@Timeout(60)
class SseServerTest {
  @TempDir Path folder;
  private final List<HttpExchange> streams = new CopyOnWriteArrayList<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private volatile String origin = "";
  private HttpServer http;
  private ScriptedServers servers;

  @BeforeEach
  void start() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/sse", this::open);
    http.createContext("/messages", this::receive);
    http.start();
    servers = new ScriptedServers(folder);
  }

  @AfterEach
  void stop() {
    servers.close();
    http.stop(0);
  }

  @Test
  void itsToolsWorkAndACallWhoseStreamBreaksIsInDoubtAndNotRepeated() throws Exception {
    configure();

    assertThat(servers.call("a", "s__write", null)).isInstanceOf(ToolReply.Done.class);
    assertThat(servers.call("a", "s__crash", null)).isInstanceOf(ToolReply.Lost.class);
    assertThat(servers.call("a", "s__write", null)).isInstanceOf(ToolReply.Done.class);
    assertThat(calls).containsExactly("write node=1", "crash node=1", "write node=2");
  }

  @Test
  void anEndpointOnAnotherOriginIsSentNothing() throws Exception {
    try (var other = new RawServer()) {
      origin = other.url();
      configure();

      assertThat(servers.upstreams.outages()).containsKey("s");
      assertThat(other.connections).isEmpty();
    }
  }

  private void configure() throws IOException {
    servers
        .configure("s: {url: 'http://localhost:" + http.getAddress().getPort() + "/sse'}")
        .list();
  }

  private void open(HttpExchange exchange) throws IOException {
    if (!exchange.getRequestMethod().equals("GET")) {
      exchange.sendResponseHeaders(405, -1);
      exchange.close();
      return;
    }
    streams.add(exchange);
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
    exchange.getResponseHeaders().set("Set-Cookie", "node=" + streams.size() + "; Path=/");
    exchange.sendResponseHeaders(200, 0);
    emit(exchange, ": hello\r\n\r\nevent: endpoint", origin + "/messages?" + (streams.size() - 1));
  }

  private void receive(HttpExchange exchange) throws IOException {
    JsonNode message = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
    HttpExchange stream = streams.get(Integer.parseInt(exchange.getRequestURI().getQuery()));
    String tool = message.at("/params/name").asString("");
    if (!tool.isEmpty()) {
      calls.add(tool + " " + exchange.getRequestHeaders().getFirst("Cookie"));
    }
    exchange.sendResponseHeaders(202, -1);
    exchange.close();
    String result =
        switch (message.path("method").asString()) {
          case "initialize" -> "{'protocolVersion':'2024-11-05','capabilities':{'tools':{}}}";
          case "tools/list" -> "{'tools':[{'name':'write'},{'name':'crash'}]}";
          default -> "{'content':[]}";
        };
    if (tool.equals("crash")) {
      stream.close();
    } else if (message.has("id")) {
      String answer = "{'jsonrpc':'2.0','id':%s,'result':%s}".formatted(message.get("id"), result);
      emit(stream, "event: message", answer.replace('\'', '"'));
    }
  }

  private static void emit(HttpExchange stream, String head, String data) throws IOException {
    stream.getResponseBody().write((head + "\r\ndata: " + data + "\r\n\r\n").getBytes(UTF_8));
    stream.getResponseBody().flush();
  }
}
