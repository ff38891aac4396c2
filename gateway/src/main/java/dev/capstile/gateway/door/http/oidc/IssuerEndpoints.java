package dev.capstile.gateway.door.http.oidc;

import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.capstile.gateway.issuer.IssuerAnswer;
import dev.capstile.gateway.issuer.IssuerClient;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An issuer's endpoints as its discovery document names them, and the requests to them. */
final class IssuerEndpoints {
  /** For one request: twenty times what a distant issuer takes. */
  static final Duration TIMEOUT = Duration.ofSeconds(6);

  private static final IssuerClient CLIENT = new IssuerClient(OutboundHttp.SHARED, TIMEOUT);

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
      known = new Discovered(discover(), Instant.now());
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

  /** Sends a request of the OAuth library. */
  static IssuerAnswer send(HTTPRequest request) throws IOException {
    IssuerAnswer answer = CLIENT.sendWithoutRedirects(request);
    if (answer.status() >= 500) {
      throw new IOException("it answered with status " + answer.status());
    }
    return answer;
  }

  /** The text of a public document, such as the keys. */
  static String fetch(String address) throws IOException {
    IssuerAnswer answer =
        CLIENT.get(
            HttpUrl.parse(address).orElseThrow(),
            "application/json, */*",
            IssuerEndpoints::requireProtected);
    if (answer.status() != 200) {
      throw new IOException("it answered with status " + answer.status());
    }
    return answer.body();
  }

  private Map<String, Object> discover() throws IOException {
    Map<String, Object> metadata;
    try {
      metadata =
          JSONObjectUtils.parse(
              fetch(issuer.replaceFirst("/$", "") + IssuerClient.OPENID_CONFIGURATION));
    } catch (ParseException e) {
      throw new IOException("its discovery document is not JSON", e);
    }
    if (!issuer.equals(metadata.get("issuer"))) {
      throw new IOException("it calls itself " + metadata.get("issuer") + "; 'issuer' must match");
    }
    return metadata;
  }

  private static void requireProtected(HttpUrl from, HttpUrl to) throws IOException {
    if (!to.secure() && (from.secure() || !to.isLoopback())) {
      throw new IOException("it redirects to a URL that is not https://");
    }
  }
}
