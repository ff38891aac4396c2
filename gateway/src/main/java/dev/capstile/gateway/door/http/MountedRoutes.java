package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.call.Refusal;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import io.helidon.common.uri.UriQuery;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.http.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serves the operators' routes. They take no place among the calls in flight, since the calls that
 * fill those places may be waiting for an operator.
 */
final class MountedRoutes {
  /** Each reads the ledger. More would only take processors and connections from the calls. */
  private static final int AT_ONCE = 4;

  /** A secret, an id and a line of text, with every character escaped. */
  private static final int MAX_FORM_BYTES = 8 << 10;

  private final Semaphore turns = new Semaphore(AT_ONCE, true);
  private final CallsInFlight inFlight;
  private final AllowedOrigins site;

  MountedRoutes(CallsInFlight inFlight, AllowedOrigins site) {
    this.inFlight = inFlight;
    this.site = site;
  }

  List<Route> of(List<WebRoute> routes) {
    return routes.stream()
        .map(
            route ->
                new Route(Method.create(route.method()), route.path(), http -> answer(http, route)))
        .toList();
  }

  private void answer(HttpRequestContext http, WebRoute route) throws Refusal {
    var request =
        new Arrived(
            http, site.base(http.request()), route.method().equals("POST") ? body(http) : "");
    WebResponse response;
    turns.acquireUninterruptibly();
    try {
      response = route.handler().handle(request);
    } finally {
      turns.release();
    }
    HttpReply reply = HttpReply.written(response.status(), response.body().getBytes(UTF_8));
    response
        .with("Content-Type", response.contentType())
        .headers()
        .forEach((name, value) -> reply.with(HeaderValues.create(name, value)));
    http.send(reply);
  }

  private String body(HttpRequestContext http) throws Refusal {
    try (CallsInFlight.Share share = inFlight.new Share(http.peer())) {
      return new String(new BodyReader(MAX_FORM_BYTES).receive(http, share), UTF_8);
    }
  }

  private record Arrived(HttpRequestContext http, String origin, String body)
      implements WebRequest {
    @Override
    public boolean isSecure() {
      return origin.startsWith("https:");
    }

    @Override
    public Set<String> queryNames() {
      return Set.copyOf(http.request().query().names());
    }

    @Override
    public String peer() {
      return http.peer();
    }

    @Override
    public @Nullable String bearer() {
      return AuthenticatedRoutes.token(http);
    }

    @Override
    public Optional<String> header(String name) {
      return http.request().headers().first(HeaderNames.create(name));
    }

    @Override
    public List<String> cookies(String name) {
      return http.request().headers().cookies().all(name, List::of);
    }

    @Override
    public String parameter(String name) {
      UriQuery fields =
          http.request().prologue().method().equals(Method.POST)
              ? UriQuery.create(body)
              : http.request().query();
      return Stream.of(http.request().path().pathParameters(), fields)
          .flatMap(source -> source.all(name, List::of).stream())
          .findFirst()
          .orElse("");
    }
  }
}
