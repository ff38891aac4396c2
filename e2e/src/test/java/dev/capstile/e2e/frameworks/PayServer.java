package dev.capstile.e2e.frameworks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** An MCP server over HTTP with one tool, {@code pay}, whose first call goes wrong. */
final class PayServer implements AutoCloseable {
  /** What the first call is answered with. */
  enum Trouble {
    SILENCE(""),
    UNAUTHORIZED(""),
    TOOL_ERROR(
        "'result':{'isError':true,'content':[{'type':'text','text':'Unexpected status code: 401'}]}"),
    INTERNAL_ERROR("'error':{'code':-32603,'message':'broke'}"),
    BAD_RESULT("'error':{'code':-32602,'message':'Invalid tools/call result: no content'}"),
    BAD_ARGUMENTS("'error':{'code':-32602,'message':'no such order'}"),
    SIGN_IN(
        "'error':{'code':-32042,'message':'Sign in.','data':{'elicitations':[{'url':'https://shop.example/login'}]}}");

    private final String member;

    Trouble(String member) {
      this.member = member;
    }
  }

  final AtomicInteger calls = new AtomicInteger();
  private final Trouble trouble;
  private final HttpServer http;
  private final List<AutoCloseable> clients = new ArrayList<>();

  PayServer(Trouble trouble) throws IOException {
    this.trouble = trouble;
    http = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    http.createContext("/", this::serve);
    http.start();
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  /** How long a client should wait. It is short only where the test waits for it to pass. */
  Duration timeout() {
    return Duration.ofSeconds(trouble == Trouble.SILENCE ? 5 : 60);
  }

  void closeWith(AutoCloseable client) {
    clients.add(client);
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable client : clients) {
      client.close();
    }
    http.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
    switch (request.path("method").asString("")) {
      case "" -> status(exchange, 405);
      case "initialize" ->
          answer(
              exchange,
              request,
              "'result':{'protocolVersion':'2025-06-18','capabilities':{'tools':{}},'serverInfo':{'name':'s','version':'1'}}");
      case "tools/list" ->
          answer(
              exchange,
              request,
              "'result':{'tools':[{'name':'pay','inputSchema':{'type':'object','properties':{}}}]}");
      case "tools/call" -> pay(exchange, request);
      default -> status(exchange, request.has("id") ? 400 : 202);
    }
  }

  private void pay(HttpExchange exchange, JsonNode request) throws IOException {
    if (calls.incrementAndGet() > 1) {
      answer(exchange, request, "'result':{'content':[{'type':'text','text':'paid'}]}");
    } else if (trouble == Trouble.UNAUTHORIZED) {
      status(exchange, 401);
    } else if (trouble != Trouble.SILENCE) {
      answer(exchange, request, trouble.member);
    }
  }

  private static void status(HttpExchange exchange, int status) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, -1);
    }
  }

  private static void answer(HttpExchange exchange, JsonNode request, String member)
      throws IOException {
    String body = "{'jsonrpc':'2.0','id':%s,%s}".formatted(request.path("id"), member);
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
    }
  }
}
