package dev.capstile.gateway.door.http;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.web.WebRoute;
import io.helidon.http.DirectHandler;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.http.Method;
import io.helidon.http.ServerResponseHeaders;
import io.helidon.http.Status;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.http.DirectHandlers;
import io.helidon.webserver.http.Handler;
import io.helidon.webserver.http.HttpRouting;
import io.helidon.webserver.http.ServerRequest;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands the routes to Helidon, and sees that whatever misses them is refused: in JSON, or with a
 * page for a browser.
 */
record Routing(ServeSettings settings, ProtectedResource resource, ClientConnections connections) {
  private static final System.Logger LOG = System.getLogger(Routing.class.getName());

  HttpRouting.Builder of(List<Route> routes) {
    HttpRouting.Builder routing = HttpRouting.builder();
    Map<String, List<String>> allowed = new LinkedHashMap<>();
    Route.Handler notFound = null;
    for (Route route : routes) {
      if (route.path().equals(WebRoute.NO_ROUTE)) {
        notFound = route.handler();
        continue;
      }
      for (Method method : methodsOf(route)) {
        routing.route(method, route.path(), visiting(route.handler()));
        allowed.computeIfAbsent(route.path(), _ -> new ArrayList<>()).add(method.text());
      }
    }
    Route.Handler page = notFound;
    allowed.forEach(
        (path, methods) ->
            routing.any(path, refusing(wrongMethod(String.join(", ", methods)), page)));
    return routing.any(
        refusing(
            HttpReply.refusing(404, "unknown_route", "no such route; see /openapi.json"), page));
  }

  /** The answers to requests that are not sound HTTP, which reach no route. */
  static DirectHandlers forMalformed() {
    DirectHandlers.Builder handlers = DirectHandlers.builder();
    for (DirectHandler.EventType type : DirectHandler.EventType.values()) {
      handlers.addHandler(type, (_, _, status, _, _) -> malformed(status));
    }
    return handlers.build();
  }

  private static DirectHandler.TransportResponse malformed(Status status) {
    // Helidon takes a line that it cannot parse for a fault of its own.
    int code = status.code() == 500 ? 400 : status.code();
    HttpReply reply =
        HttpReply.refusing(
            code,
            (code == 413 ? Reason.TOO_LARGE : Reason.INVALID_ARGUMENTS).code(),
            "send well-formed HTTP/1.1, with at most 16 KiB of headers and no Content-Encoding");
    var headers = ServerResponseHeaders.create();
    reply.headers().forEach(headers::set);
    return DirectHandler.TransportResponse.builder()
        .status(reply.status())
        .headers(headers)
        .entity(reply.content())
        .build();
  }

  private static List<Method> methodsOf(Route route) {
    return route.method().equals(Method.GET)
        ? List.of(Method.GET, Method.HEAD)
        : List.of(route.method());
  }

  static HttpReply wrongMethod(String allowed) {
    return HttpReply.refusing(405, "method_not_allowed", "this route takes " + allowed)
        .with(HeaderValues.create(HeaderNames.ALLOW, allowed));
  }

  private Handler refusing(HttpReply reply, Route.@Nullable Handler page) {
    return visiting(
        http -> {
          if (page != null && asksForPage(http.request())) {
            page.handle(http);
          } else {
            http.send(reply);
          }
        });
  }

  /** Some HTTP clients ask for HTML by default, so the addresses of the APIs never get a page. */
  private static boolean asksForPage(ServerRequest request) {
    return request.prologue().method().equals(Method.GET)
        && request.headers().first(HeaderNames.ACCEPT).orElse("").startsWith("text/html")
        && !request.path().path().matches("/(v1|mcp|\\.well-known)(/.*)?");
  }

  private Handler visiting(Route.Handler handler) {
    return (request, response) -> {
      var http = new HttpRequestContext(request, response);
      // Clients that keep their connections busy must make way for those who wait for one.
      if (connections.isCrowded()) {
        http.makeLast();
      }
      response.beforeSend(
          () -> {
            if (response.status().code() == 401) {
              response.header(resource.unauthenticated(request));
            }
          });
      try {
        settings
            .site()
            .refusal(request, settings.listen())
            .ifPresentOrElse(http::send, () -> answer(http, handler));
        http.finish();
      } catch (RuntimeException e) {
        throw new CloseConnectionException("the connection is of no more use", e);
      }
    };
  }

  private static void answer(HttpRequestContext http, Route.Handler handler) {
    try {
      handler.handle(http);
    } catch (Refusal refusal) {
      http.send(HttpReply.refusing(refusal));
    } catch (RuntimeException | Error e) {
      if (http.isAnswered()) {
        throw e;
      }
      LOG.log(Level.ERROR, "internal error in an HTTP request", e);
      http.send(HttpReply.internalError());
    }
  }
}
