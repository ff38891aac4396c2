package dev.capstile.gateway.door.http.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.JSONObjectUtils;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.text.ParseException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The issuer's keys. Where they are comes from the configuration alone, never from a token. */
final class IssuerKeys implements JWKSetSource<SecurityContext> {
  private static final System.Logger LOG = System.getLogger(IssuerKeys.class.getName());

  /** How long a withdrawn key goes on working; issuers expect to be asked about this often. */
  static final Duration FRESH = Duration.ofMinutes(5);

  /** As long as most access tokens live, so an outage locks nobody out before their token does. */
  private static final Duration OUTAGE = Duration.ofHours(1);

  /** Allows two fetches, however many tokens name keys that do not exist. */
  private static final Duration PACE = Duration.ofSeconds(10);

  /** For one request: twenty times what a distant issuer takes. */
  static final Duration TIMEOUT = Duration.ofSeconds(6);

  /** Callers wait for another's fetch as long as its two requests can take. */
  private static final Duration WAIT = TIMEOUT.multipliedBy(2);

  private static final int MAX_REDIRECTS = 3;

  /** Several hundred keys with their certificates. */
  static final int MAX_BYTES = 1 << 20;

  private final String issuer;
  private final @Nullable String jwksUri;
  private final AtomicBoolean down = new AtomicBoolean();

  IssuerKeys(String issuer, @Nullable String jwksUri) {
    this.issuer = issuer;
    this.jwksUri = jwksUri;
  }

  /** These keys, fetched at first use, when they are stale, and when a token names a new one. */
  JWKSource<SecurityContext> cached() {
    return JWKSourceBuilder.create(this)
        .cache(FRESH.toMillis(), WAIT.toMillis())
        .refreshAheadCache(false)
        .rateLimited(PACE.toMillis())
        .outageTolerant(OUTAGE.toMillis())
        .build();
  }

  /** Whether the last fetch failed. */
  boolean areOutOfReach() {
    return down.get();
  }

  @Override
  public JWKSet getJWKSet(
      JWKSetCacheRefreshEvaluator evaluator, long now, @Nullable SecurityContext context)
      throws KeySourceException {
    try {
      JWKSet keys = JWKSet.parse(fetch(jwksUri == null ? discover() : jwksUri));
      down.set(false);
      return keys;
    } catch (IOException | ParseException | IllegalArgumentException e) {
      if (!down.getAndSet(true)) {
        LOG.log(Level.WARNING, () -> "cannot get the keys of " + issuer + ": " + e);
      }
      throw new JWKSetUnavailableException("the issuer's keys are out of reach", e);
    }
  }

  @Override
  public void close() {}

  /** The issuer's discovery document. */
  static Map<String, Object> metadata(String issuer) throws IOException, ParseException {
    Map<String, Object> metadata =
        JSONObjectUtils.parse(
            fetch(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration"));
    if (!issuer.equals(metadata.get("issuer"))) {
      throw new IOException("it calls itself " + metadata.get("issuer") + "; 'issuer' must match");
    }
    return metadata;
  }

  private String discover() throws IOException, ParseException {
    if (metadata(issuer).get("jwks_uri") instanceof String url && OidcSettings.isProtected(url)) {
      return url;
    }
    throw new IOException("its discovery document has no https:// jwks_uri");
  }

  /** These requests carry no credential, so they may follow a redirect to any protected URL. */
  private static String fetch(String address) throws IOException {
    HttpUrl url = HttpUrl.parse(address).orElseThrow();
    for (int redirects = 0; ; redirects++) {
      try (RoundTrip trip = OutboundHttp.SHARED.request("GET", url)) {
        HttpAnswer answer = trip.header("Accept", "application/json, */*").timeout(TIMEOUT).send();
        if (answer.status() == 200) {
          return new String(answer.readAll(MAX_BYTES), UTF_8);
        }
        String location = answer.header("Location");
        if (answer.status() / 100 != 3 || location == null || redirects == MAX_REDIRECTS) {
          throw new IOException("it answered with status " + answer.status());
        }
        boolean secure = url.secure();
        url =
            url.resolve(location)
                .filter(next -> next.secure() || (!secure && next.isLoopback()))
                .orElseThrow(() -> new IOException("it redirects to a URL that is not https://"));
      }
    }
  }
}
