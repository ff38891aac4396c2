package dev.capstile.insight.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A webhook's other end, on loopback. */
final class WebhookReceiver implements AutoCloseable {
  record Post(Map<String, List<String>> headers, String body) {
    JsonNode json() {
      return Json.MAPPER.readTree(body);
    }

    String id() {
      return headers.get("webhook-id").getFirst();
    }
  }

  final List<Post> posts = new CopyOnWriteArrayList<>();
  volatile int status = 204;
  volatile Map<String, String> answerHeaders = Map.of();
  private final HttpServer server;

  WebhookReceiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          Map<String, List<String>> headers = new HashMap<>();
          exchange
              .getRequestHeaders()
              .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
          posts.add(new Post(headers, new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          answerHeaders.forEach(exchange.getResponseHeaders()::add);
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook/SECRET";
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
