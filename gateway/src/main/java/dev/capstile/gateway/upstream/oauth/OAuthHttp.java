package dev.capstile.gateway.upstream.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.internal.json.Json;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Sends the OAuth library's requests through the gate's own HTTP client, each at most once. */
final class OAuthHttp {
  /** Several times what a busy issuer takes. An answer that comes later may hold a lost token. */
  static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** The largest issuers' metadata is some tens of kilobytes. */
  private static final int MAX_BODY = 1 << 20;

  /** Asks for nothing that has an effect or opens a session. */
  private static final String PROBE = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"tools/list\"}";

  /** A server may send the reader of its metadata on to its issuer, and that to a region. */
  private static final int MAX_REDIRECTS = 3;

  private final OAuthSettings settings;
  private final HttpService server;

  OAuthHttp(OAuthSettings settings, HttpService server) {
    this.settings = settings;
    this.server = server;
  }

  /** The server's answer to a request with no token. One of HTTP+SSE takes only a GET there. */
  HTTPResponse probe() throws SignInException {
    HTTPResponse posted =
        probe(server.trip("POST", server.url()).body("application/json", PROBE.getBytes(UTF_8)));
    return List.of(404, 405).contains(posted.getStatusCode())
        ? probe(server.trip("GET", server.url()))
        : posted;
  }

  /** The JSON object at this URL; empty if something else is there. */
  Optional<JsonNode> document(URI url) throws SignInException {
    return document(url, MAX_REDIRECTS);
  }

  /** None of the server's configured headers go with it. */
  HTTPResponse send(HTTPRequest request) throws SignInException {
    HttpUrl url = OAuthUrls.target(request.getURI());
    RoundTrip trip = server.client().request(request.getMethod().name(), url);
    trip.header("Accept", "application/json");
    request.getHeaderMap().forEach((name, values) -> trip.header(name, String.join(", ", values)));
    if (request.getBody() != null) {
      trip.body(request.getHeaderValue("Content-Type"), request.getBody().getBytes(UTF_8));
    }
    return exchange(url.host(), trip, true);
  }

  /** The body if it is a JSON object, and otherwise an empty one. */
  static JsonNode json(HTTPResponse response) {
    try {
      JsonNode body = Json.MAPPER.readTree(requireNonNullElse(response.getBody(), ""));
      return body.isObject() ? body : JsonTrees.object();
    } catch (JacksonException e) {
      return JsonTrees.object();
    }
  }

  /** An answer's OAuth error code, or else its status. Its other words might quote a secret. */
  static String error(HTTPResponse response) {
    String code = json(response).path("error").stringValue("");
    return code.matches("[a-z_]{1,40}") ? code : "status " + response.getStatusCode();
  }

  private Optional<JsonNode> document(URI url, int redirects) throws SignInException {
    HTTPResponse response = send(new HTTPRequest(HTTPRequest.Method.GET, url));
    int status = response.getStatusCode();
    if (status >= 500 || status == 429) {
      throw new SignInException(OAuthUrls.origin(url) + " answered with status " + status);
    }
    Optional<HttpUrl> moved =
        Optional.ofNullable(response.getHeaderValue("Location"))
            .flatMap(OAuthUrls.target(url)::resolve);
    if (status / 100 == 3 && moved.isPresent() && redirects > 0) {
      return document(OAuthUrls.requireSafe(moved.get().text(), settings), redirects - 1);
    }
    return Optional.of(json(response))
        .filter(json -> response.indicatesSuccess() && !json.isEmpty());
  }

  private static HTTPResponse probe(RoundTrip trip) throws SignInException {
    return exchange(
        "the server", trip.header("Accept", "application/json, text/event-stream"), false);
  }

  private static HTTPResponse exchange(String who, RoundTrip trip, boolean withBody)
      throws SignInException {
    try (trip) {
      HttpAnswer answer = trip.timeout(TIMEOUT).send();
      var response = new HTTPResponse(answer.status());
      response.setWWWAuthenticate(String.join(", ", answer.headers("WWW-Authenticate")));
      response.setHeader("Location", answer.headers("Location").toArray(String[]::new));
      if (withBody) {
        response.setHeader("Content-Type", "application/json");
        response.setBody(new String(answer.readAll(MAX_BODY), UTF_8));
      }
      return response;
    } catch (RequestFailure e) {
      throw new SignInException(who + " did not answer: " + e.reason());
    } catch (IOException e) {
      throw new SignInException("the answer of " + who + " broke off, or is over 1 MiB");
    }
  }
}
