package dev.capstile.gateway.door.http.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.capstile.internal.json.Json;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** An issuer's endpoints as its discovery document names them, and the requests to them. */
final class IssuerEndpoints {
  private record Discovered(Map<String, Object> metadata, Instant at) {}

  private final String issuer;
  private volatile @Nullable Discovered last;

  IssuerEndpoints(String issuer) {
    this.issuer = issuer;
  }

  /** The discovery document, which is kept as long as the keys are. */
  Map<String, Object> metadata() throws IOException {
    Discovered known = last;
    if (known == null || Instant.now().isAfter(known.at().plus(IssuerKeys.FRESH))) {
      try {
        known = new Discovered(IssuerKeys.metadata(issuer), Instant.now());
      } catch (ParseException e) {
        throw new IOException("its discovery document is not JSON", e);
      }
      last = known;
    }
    return known.metadata();
  }

  /** An endpoint, such as {@code token_endpoint}. */
  URI named(String name) throws IOException {
    if (metadata().get(name) instanceof String url && OidcSettings.isProtected(url)) {
      return URI.create(url.strip());
    }
    throw new IOException("its discovery document has no https:// " + name);
  }

  /** Sends the OAuth library's request through the gate's own client, and reads a JSON object. */
  static Map<String, @Nullable Object> send(HTTPRequest request) throws IOException {
    HttpUrl url = HttpUrl.parse(request.getURI().toString()).orElseThrow();
    try (RoundTrip trip = OutboundHttp.SHARED.request(request.getMethod().name(), url)) {
      request
          .getHeaderMap()
          .forEach((name, values) -> trip.header(name, String.join(", ", values)));
      if (request.getBody() != null) {
        trip.body(request.getHeaderValue("Content-Type"), request.getBody().getBytes(UTF_8));
      }
      HttpAnswer answer =
          trip.header("Accept", "application/json")
              .withoutRedirects()
              .timeout(IssuerKeys.TIMEOUT)
              .send();
      if (answer.status() >= 500) {
        throw new IOException("it answered with status " + answer.status());
      }
      return Json.asObject(Json.parse(new String(answer.readAll(IssuerKeys.MAX_BYTES), UTF_8)));
    } catch (JacksonException quotesTheAnswer) {
      return Map.of();
    }
  }
}
