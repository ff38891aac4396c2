package dev.capstile.gateway.issuer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Fetches an issuer's documents, and sends the OAuth library's requests, through the gate's own
 * HTTP client. The message of an {@link IOException} is fit to show.
 *
 * @param timeout for one request
 */
public record IssuerClient(OutboundHttp http, Duration timeout) {
  /** Where an OpenID issuer publishes its discovery document. */
  public static final String OPENID_CONFIGURATION = "/.well-known/openid-configuration";

  /** Several hundred keys with their certificates. Any other answer is far smaller. */
  private static final int MAX_BYTES = 1 << 20;

  /** A server may send the reader of its metadata on to its issuer, and that to a region. */
  private static final int MAX_REDIRECTS = 3;

  /** Says where the reader of a document may be sent. */
  public interface RedirectCheck<E extends Exception> {
    /** Throws unless the redirect may be followed. */
    void check(HttpUrl from, HttpUrl to) throws E;
  }

  /** Fetches a public document. No credential is sent, so a redirect may lead to another host. */
  public <E extends Exception> IssuerAnswer get(HttpUrl url, String accept, RedirectCheck<E> check)
      throws IOException, E {
    HttpUrl at = url;
    for (int redirects = 0; ; redirects++) {
      IssuerAnswer answer = exchange(at, http.request("GET", at).header("Accept", accept));
      Optional<HttpUrl> next = answer.redirect();
      if (next.isEmpty() || redirects == MAX_REDIRECTS) {
        return answer;
      }
      check.check(at, next.get());
      at = next.get();
    }
  }

  /** Sends a request, and follows only a 307 or 308 within its origin. */
  public IssuerAnswer send(HTTPRequest request) throws IOException {
    return send(request, trip -> trip);
  }

  /** Sends a request, and follows no redirect. */
  public IssuerAnswer sendWithoutRedirects(HTTPRequest request) throws IOException {
    return send(request, RoundTrip::withoutRedirects);
  }

  private IssuerAnswer send(HTTPRequest request, UnaryOperator<RoundTrip> options)
      throws IOException {
    HttpUrl url = HttpUrl.parse(request.getURI().toString()).orElseThrow();
    RoundTrip trip = http.request(request.getMethod().name(), url);
    trip.header("Accept", "application/json");
    request.getHeaderMap().forEach((name, values) -> trip.header(name, String.join(", ", values)));
    if (request.getBody() != null) {
      trip.body(request.getHeaderValue("Content-Type"), request.getBody().getBytes(UTF_8));
    }
    return exchange(url, options.apply(trip));
  }

  private IssuerAnswer exchange(HttpUrl url, RoundTrip trip) throws IOException {
    try (trip) {
      HttpAnswer answer = trip.timeout(timeout).send();
      String body = new String(answer.readAll(MAX_BYTES), UTF_8);
      return new IssuerAnswer(url, answer.status(), answer.header("Location"), body);
    } catch (RequestFailure e) {
      throw new IOException(url.host() + " did not answer: " + e.reason(), e);
    } catch (IOException e) {
      throw new IOException("the answer of " + url.host() + " broke off, or is over 1 MiB", e);
    }
  }
}
