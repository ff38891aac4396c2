package dev.capstile.gateway.door.http.oidc;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.text.ParseException;
import java.time.Duration;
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

  /** Callers wait for another's fetch as long as its two requests can take. */
  private static final Duration WAIT = IssuerEndpoints.TIMEOUT.multipliedBy(2);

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
      JWKSet keys = JWKSet.parse(IssuerEndpoints.fetch(address()));
      down.set(false);
      return keys;
    } catch (IOException | ParseException | IllegalArgumentException e) {
      if (!down.getAndSet(true)) {
        LOG.log(Level.WARNING, () -> "cannot get the keys of " + issuer + ": " + e.getMessage());
      }
      throw new JWKSetUnavailableException("the issuer's keys are out of reach", e);
    }
  }

  @Override
  public void close() {}

  /** Discovered anew for each fetch, since a key may be missing because the keys have moved. */
  private String address() throws IOException {
    return jwksUri == null ? new IssuerEndpoints(issuer).named("jwks_uri").toString() : jwksUri;
  }
}
