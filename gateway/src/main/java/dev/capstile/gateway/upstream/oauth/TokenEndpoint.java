package dev.capstile.gateway.upstream.oauth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenRevocationRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.PrivateKeyJWT;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import dev.capstile.gateway.issuer.IssuerAnswer;
import java.net.URI;
import java.security.PrivateKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Gets tokens from an issuer, and gives them back. */
final class TokenEndpoint {
  /** The issuer says that these tokens will never work again. */
  static final class GrantEnded extends SignInException {
    private static final long serialVersionUID = 1L;

    private GrantEnded(String message) {
      super(message);
    }
  }

  /** The issuer works but refuses, as when it has dropped the client. A login may mend that. */
  static final class Refused extends SignInException {
    private static final long serialVersionUID = 1L;

    /** The issuer's OAuth error code. */
    final String error;

    Refused(String error, String message) {
      super(message);
      this.error = error;
    }
  }

  /**
   * Enough for a slow request to reach its server. A short-lived token gets a quarter of its life.
   */
  private static final Duration RENEW_AHEAD = Duration.ofMinutes(1);

  /** The standard's code, and those that GitHub and some frameworks send in its place. */
  private static final Set<String> ENDED =
      Set.of("invalid_grant", "bad_refresh_token", "invalid_token");

  private final OAuthSettings server;
  private final OAuthHttp http;
  private final Supplier<Instant> now;

  TokenEndpoint(OAuthSettings server, OAuthHttp http, Supplier<Instant> now) {
    this.server = server;
    this.http = http;
    this.now = now;
  }

  HeldTokens exchange(TokenTerms terms, AuthorizationCodeGrant grant) throws SignInException {
    return request(terms, grant, false, null, now.get().toEpochMilli());
  }

  HeldTokens forClient(TokenTerms terms) throws SignInException {
    return request(terms, new ClientCredentialsGrant(), true, null, 0);
  }

  HeldTokens refresh(HeldTokens old) throws SignInException {
    // Entra ID wants the scopes again, and some other issuers refuse them here.
    boolean withScopes =
        OAuthUrls.target(old.terms().issuer().token()).host().startsWith("login.microsoftonline.");
    var grant = new RefreshTokenGrant(new RefreshToken(old.refresh()));
    return request(old.terms(), grant, withScopes, old.refresh(), old.signedInAt());
  }

  /** Whether the issuer has confirmed that the tokens no longer work. */
  boolean revoke(HeldTokens tokens) {
    URI endpoint = tokens.terms().issuer().revocation();
    if (endpoint == null) {
      return false;
    }
    var token =
        tokens.refresh() == null
            ? new BearerAccessToken(tokens.access())
            : new RefreshToken(tokens.refresh());
    try {
      ClientAuthentication proof = proof(tokens.terms());
      TokenRevocationRequest request =
          proof == null
              ? new TokenRevocationRequest(
                  endpoint, new ClientID(tokens.terms().client().id()), token)
              : new TokenRevocationRequest(endpoint, proof, token);
      return http.send(request.toHTTPRequest()).isSuccess();
    } catch (SignInException e) {
      return false;
    }
  }

  /** {@code refresh} stays in use unless the issuer sends another. */
  private HeldTokens request(
      TokenTerms terms,
      AuthorizationGrant grant,
      boolean withScopes,
      @Nullable String refresh,
      long signedInAt)
      throws SignInException {
    ClientAuthentication proof = proof(terms);
    TokenRequest.Builder request =
        proof == null
            ? new TokenRequest.Builder(
                terms.issuer().token(), new ClientID(terms.client().id()), grant)
            : new TokenRequest.Builder(terms.issuer().token(), proof, grant);
    request.customParameter("resource", terms.resource());
    if (withScopes && !terms.scopes().isEmpty()) {
      request.scope(Scope.parse(terms.scopes()));
    }
    long asked = now.get().toEpochMilli();
    JsonNode issued = parse(http.send(request.build().toHTTPRequest()));
    double seconds = Math.min(issued.path("expires_in").asDouble(0), Integer.MAX_VALUE);
    long life = (long) (seconds * 1000);
    long expiresAt = life > 0 ? asked + life : Long.MAX_VALUE;
    String next = text(issued, "refresh_token");
    return new HeldTokens(
        terms,
        text(issued, "access_token"),
        next.isBlank() ? refresh : next,
        signedInAt,
        expiresAt - Math.clamp(life / 4, 0, RENEW_AHEAD.toMillis()),
        expiresAt);
  }

  /**
   * The library refuses an answer with a null or a list where the standard has none. Issuers do
   * send those, and a refused answer would take the only good refresh token with it.
   */
  private static JsonNode parse(IssuerAnswer response) throws SignInException {
    JsonNode answer = response.json();
    if (!response.isSuccess() || answer.hasNonNull("error")) {
      String error = response.error();
      String message = "its issuer gave no token (" + error + ")";
      if (response.isOutage()) {
        throw new SignInException(message);
      }
      throw ENDED.contains(error) ? new GrantEnded(message) : new Refused(error, message);
    }
    if (!text(answer, "access_token").matches("[!-~]+")
        || text(answer, "token_type").equalsIgnoreCase("DPoP")) {
      throw new SignInException("the answer of its issuer holds no Bearer token");
    }
    return answer;
  }

  private static String text(JsonNode answer, String member) {
    return answer.path(member).stringValue("");
  }

  /** Null for a client that has neither a secret nor a key. */
  private @Nullable ClientAuthentication proof(TokenTerms terms) throws SignInException {
    OAuthClient client = terms.client();
    var id = new ClientID(client.id());
    boolean configured = client.id().equals(server.clientId());
    if (configured && server.privateKey() != null) {
      PrivateKey key = ClientKey.parse(server.privateKey()).orElseThrow();
      try {
        return new PrivateKeyJWT(
            id,
            URI.create(terms.issuer().name()),
            JWSAlgorithm.parse(ClientKey.algorithm(key)),
            key,
            null,
            null);
      } catch (JOSEException | IllegalArgumentException e) {
        throw new SignInException(
            "its private_key cannot sign; use RSA with 2048 bits or more, or P-256");
      }
    }
    String secret = configured ? server.clientSecret() : client.secret();
    if (secret == null) {
      return null;
    }
    return client.authMethod().equals(OAuthClient.POST)
        ? new ClientSecretPost(id, new Secret(secret))
        : new ClientSecretBasic(id, new Secret(secret));
  }
}
