package dev.capstile.gateway.door.http;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.text.ResourceText;
import dev.capstile.service.gate.Gate;
import io.helidon.http.Method;
import java.util.List;
import java.util.Map;

/** The routes that need no token, and tell nothing of this installation. */
final class PublicRoutes {
  private PublicRoutes() {}

  static List<Route> of(CallsInFlight inFlight, Gate gate) {
    HttpReply healthy = HttpReply.ok(Map.of("status", "ok"));
    HttpReply description = HttpReply.ok(description());
    return List.of(
        new Route(
            Method.GET,
            "/healthz",
            http -> {
              inFlight.requireOpen();
              http.send(healthy);
            }),
        new Route(
            Method.GET,
            "/readyz",
            http -> {
              inFlight.requireOpen();
              gate.requireReady();
              http.send(healthy);
            }),
        new Route(Method.GET, "/openapi.json", http -> http.send(description)));
  }

  private static Object description() {
    return Json.MAPPER.readTree(ResourceText.of(PublicRoutes.class, "openapi.json"));
  }
}
