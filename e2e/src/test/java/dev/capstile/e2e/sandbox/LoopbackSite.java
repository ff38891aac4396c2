package dev.capstile.e2e.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server on loopback with fixed pages, which remembers what it was asked for. */
final class LoopbackSite implements AutoCloseable {
  final Map<String, byte[]> pages = new ConcurrentHashMap<>(Map.of("/", "served".getBytes(UTF_8)));
  final List<String> asked = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  /** A client in a sandbox uses the proxy for any address but 127.0.0.1. */
  LoopbackSite(String address) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(address), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            asked.add(exchange.getRequestURI().getPath());
            byte[] page = pages.get(exchange.getRequestURI().getPath());
            String accepted = String.valueOf(exchange.getRequestHeaders().getFirst("Accept"));
            exchange
                .getResponseHeaders()
                .set("Content-Type", accepted.contains("html") ? "text/html" : "application/json");
            exchange.sendResponseHeaders(page == null ? 404 : 200, page == null ? -1 : page.length);
            exchange.getResponseBody().write(page == null ? new byte[0] : page);
          }
        });
    server.start();
  }

  String url() {
    return "http://" + server.getAddress().getHostString() + ":" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
