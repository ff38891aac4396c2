package dev.capstile.gateway.door.http;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.Logins;
import io.helidon.http.HeaderName;
import io.helidon.http.HeaderNames;
import io.helidon.http.Method;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What stands before every route that needs a token: the limits, and who is calling. */
record AuthenticatedRoutes(
    Gate gate,
    Logins logins,
    CallsInFlight inFlight,
    BodyReader bodyReader,
    ProtectedResource resource) {
  private static final String SCHEME = "Bearer ";
  private static final HeaderName ACTOR = HeaderNames.create("x-capstile-actor-id");

  /** A route's own work. Only a POST has a body. */
  interface Handler {
    void handle(HttpRequestContext http, Identity caller, JsonNode body) throws Refusal;
  }

  /** A route whose handler runs for known callers only, as one of the calls in flight. */
  Route guard(Method method, String path, Handler handler) {
    boolean hasBody = method.equals(Method.POST);
    return new Route(method, path, http -> admit(http, hasBody, handler));
  }

  /** Who is calling. Empty if that is not known, and then the request has been answered. */
  Optional<Identity> login(HttpRequestContext http) {
    try {
      return Optional.of(logins.authenticate(token(http), http.peer()));
    } catch (Refusal refusal) {
      http.send(resource.refusing(http.request(), refusal));
      return Optional.empty();
    }
  }

  private void admit(HttpRequestContext http, boolean hasBody, Handler handler) throws Refusal {
    inFlight.requireRoom();
    Identity caller = login(http).orElse(null);
    if (caller == null) {
      return;
    }
    try (CallsInFlight.Share share = inFlight.new Share(caller.caller())) {
      JsonNode body;
      try {
        body = hasBody ? bodyReader.read(http, share) : MissingNode.getInstance();
      } catch (Refusal unreadable) {
        http.send(refuse(caller, unreadable));
        return;
      }
      // Only now, so that a client who stalls in its body keeps nobody from a place.
      share.takePlace(CallerKey.of(caller, claimedActor(http, body)));
      handler.handle(http, caller, body);
    }
  }

  private static @Nullable String claimedActor(HttpRequestContext http, JsonNode body) {
    return body.path(Field.ACTOR_ID.jsonName())
        .stringValue(http.request().headers().first(ACTOR).orElse(null));
  }

  /** Overload is not the caller's doing, and to record it would add to it. */
  private HttpReply refuse(Identity caller, Refusal refusal) {
    return refusal.toOutcome("").reason() == Reason.OVERLOADED
        ? HttpReply.refusing(refusal)
        : HttpReply.of(gate.refuse(Door.HTTP, caller, "", refusal));
  }

  /** Null unless the request has exactly one, so that no two readers can see different callers. */
  static @Nullable String token(HttpRequestContext http) {
    List<String> values = http.request().headers().all(HeaderNames.AUTHORIZATION, List::of);
    if (values.isEmpty() || Collections.frequency(values, values.getFirst()) < values.size()) {
      return null;
    }
    String value = values.getFirst();
    return value.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        ? value.substring(SCHEME.length()).strip()
        : null;
  }
}
