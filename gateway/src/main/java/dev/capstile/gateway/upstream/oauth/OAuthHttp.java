package dev.capstile.gateway.upstream.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.capstile.gateway.issuer.IssuerAnswer;
import dev.capstile.gateway.issuer.IssuerClient;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The requests of one server's sign-in, each sent at most once. */
final class OAuthHttp {
  /** Several times what a busy issuer takes. An answer that comes later may hold a lost token. */
  static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** Asks for nothing that has an effect or opens a session. */
  private static final String PROBE = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"tools/list\"}";

  /** How a server answers a request with no token. */
  record Probe(int status, BearerChallenge challenge) {}

  private final OAuthSettings settings;
  private final HttpService server;

  OAuthHttp(OAuthSettings settings, HttpService server) {
    this.settings = settings;
    this.server = server;
  }

  /** A server of HTTP+SSE takes only a GET at its URL. */
  Probe probe() throws SignInException {
    Probe posted =
        probe(server.trip("POST", server.url()).body("application/json", PROBE.getBytes(UTF_8)));
    return List.of(404, 405).contains(posted.status())
        ? probe(server.trip("GET", server.url()))
        : posted;
  }

  /** The JSON object at this URL; empty if something else is there. */
  Optional<JsonNode> document(URI url) throws SignInException {
    IssuerAnswer answer;
    try {
      answer =
          issuer()
              .get(
                  OAuthUrls.target(url),
                  "application/json",
                  (_, to) -> OAuthUrls.requireSafe(to.text(), settings));
    } catch (IOException e) {
      throw new SignInException(requireNonNull(e.getMessage()));
    }
    if (answer.isOutage()) {
      throw new SignInException(answer.url() + " answered with status " + answer.status());
    }
    return Optional.of(answer.json()).filter(json -> answer.isSuccess() && !json.isEmpty());
  }

  /** None of the server's configured headers go with it. */
  IssuerAnswer send(HTTPRequest request) throws SignInException {
    try {
      return issuer().send(request);
    } catch (IOException e) {
      throw new SignInException(requireNonNull(e.getMessage()));
    }
  }

  private IssuerClient issuer() {
    return new IssuerClient(server.client(), TIMEOUT);
  }

  private static Probe probe(RoundTrip trip) throws SignInException {
    try (trip) {
      HttpAnswer answer =
          trip.header("Accept", "application/json, text/event-stream").timeout(TIMEOUT).send();
      return new Probe(
          answer.status(),
          BearerChallenge.parse(String.join(", ", answer.headers("WWW-Authenticate")))
              .orElse(BearerChallenge.NONE));
    } catch (RequestFailure e) {
      throw new SignInException("the server did not answer: " + e.reason());
    }
  }
}
