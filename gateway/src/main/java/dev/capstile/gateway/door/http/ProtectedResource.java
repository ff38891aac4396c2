package dev.capstile.gateway.door.http;

import dev.capstile.gateway.door.http.oidc.OidcSettings;
import dev.capstile.internal.call.Refusal;
import io.helidon.http.Header;
import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.http.Method;
import io.helidon.webserver.http.ServerRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client where to get a token (RFC 9728). With no issuer there is nowhere, and to say
 * anything would send MCP clients into a login that cannot succeed.
 */
final class ProtectedResource {
  private static final String METADATA = "/.well-known/oauth-protected-resource";
  private static final String MCP = McpRoutes.PATH;

  private final AllowedOrigins site;
  private final @Nullable OidcSettings oidc;

  ProtectedResource(ServeSettings settings) {
    this.site = settings.site();
    this.oidc = settings.oidc();
  }

  /** The resources of a door at this URL, each of which a token may name as its audience. */
  static List<String> names(String url) {
    return List.of(url, url + "/", url + MCP);
  }

  List<Route> routes() {
    return Stream.of("", MCP)
        .map(
            path -> new Route(Method.GET, METADATA + path, http -> http.send(metadata(http, path))))
        .toList();
  }

  /** For a 401. */
  Header unauthenticated(ServerRequest request) {
    boolean presented = request.headers().contains(HeaderNames.AUTHORIZATION);
    return challenge(request, presented ? ", error=\"invalid_token\"" : "");
  }

  /** The answer to a failed login, which is a 403 only if a sound token lacks a scope. */
  HttpReply refusing(ServerRequest request, Refusal refusal) {
    HttpReply reply = HttpReply.refusing(refusal);
    return reply.status().code() == 403
        ? reply.with(challenge(request, ", error=\"insufficient_scope\""))
        : reply;
  }

  private Header challenge(ServerRequest request, String error) {
    var challenge = new StringBuilder("Bearer realm=\"capstile\"").append(error);
    if (oidc != null) {
      String path = request.path().path().equals(MCP) ? MCP : "";
      challenge.append(", resource_metadata=\"" + site.base(request) + METADATA + path + "\"");
      if (!oidc.scopes().isEmpty()) {
        challenge.append(", scope=\"" + String.join(" ", oidc.scopes()) + "\"");
      }
    }
    return HeaderValues.create(HeaderNames.WWW_AUTHENTICATE, challenge.toString());
  }

  private HttpReply metadata(HttpRequestContext http, String path) {
    if (oidc == null) {
      return HttpReply.refusing(
          404, "unknown_route", "no issuer is configured; 'capstile token create' makes a token");
    }
    Map<String, Object> metadata = new LinkedHashMap<>();
    metadata.put("resource", site.base(http.request()) + path);
    metadata.put("resource_name", "Capstile");
    metadata.put("authorization_servers", List.of(oidc.issuer()));
    metadata.put("bearer_methods_supported", List.of("header"));
    if (!oidc.scopes().isEmpty()) {
      metadata.put("scopes_supported", oidc.scopes());
    }
    return HttpReply.ok(metadata);
  }
}
