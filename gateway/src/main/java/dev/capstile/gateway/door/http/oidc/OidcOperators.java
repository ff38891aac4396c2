package dev.capstile.gateway.door.http.oidc;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.validators.IDTokenClaimsVerifier;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.issuer.IssuerAnswer;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.operations.Operator;
import dev.capstile.service.token.Issuer.Rejected;
import dev.capstile.service.token.OperatorIssuer;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Signs operators in by OpenID Connect's code flow, with PKCE. No token is kept. */
public final class OidcOperators implements OperatorIssuer {
  private static final System.Logger LOG = System.getLogger(OidcOperators.class.getName());

  /** How far the issuer's clock may be off, as most verifiers allow. */
  private static final int SKEW_SECONDS = 60;

  private final ConsoleSignInSettings settings;
  private final JsonHash keyed;
  private final ClientID client;
  private final IssuerEndpoints endpoints;
  private final SignatureCheck signatures;

  /** {@code keyed} hashes with a key that all nodes share and no browser has. */
  public OidcOperators(ConsoleSignInSettings settings, JsonHash keyed) {
    this.settings = settings;
    this.keyed = keyed;
    this.client = new ClientID(settings.clientId());
    this.endpoints = new IssuerEndpoints(settings.issuer());
    this.signatures = new SignatureCheck(settings.issuer(), null, OidcSettings.ALGORITHMS);
  }

  @Override
  public String begin(Attempt attempt) throws Refusal {
    try {
      return new AuthenticationRequest.Builder(
              ResponseType.CODE,
              Scope.parse(settings.scopes()),
              client,
              URI.create(attempt.callback()))
          .endpointURI(endpoints.named("authorization_endpoint"))
          .state(new State(derived("state", attempt)))
          .nonce(new Nonce(derived("nonce", attempt)))
          .codeChallenge(new CodeVerifier(derived("verifier", attempt)), CodeChallengeMethod.S256)
          .build()
          .toURI()
          .toString();
    } catch (IOException e) {
      throw outOfReach(e);
    }
  }

  @Override
  public Operator finish(Attempt attempt, String state, String code) throws Rejected, Refusal {
    if (!derived("state", attempt).equals(state)) {
      throw new Rejected("wrong_state", "the sign-in began in another browser, or too long ago");
    }
    if (code.isBlank()) {
      throw new Rejected("refused", "the issuer did not sign you in");
    }
    try {
      IssuerAnswer tokens = redeem(attempt, code);
      Map<String, Object> claims = new HashMap<>(verified(tokens, attempt).getClaims());
      if (settings.groups().allIn(claims) == null || settings.actor().allIn(claims) == null) {
        addUserInfo(claims, tokens);
      }
      return operator(claims);
    } catch (IOException e) {
      throw outOfReach(e);
    }
  }

  /** Anyone can make a seed, and the ledger's key keeps what follows from it unknown to them. */
  private String derived(String purpose, Attempt attempt) {
    return keyed.of(List.of("console sign-in", purpose, attempt.seed()));
  }

  private IssuerAnswer redeem(Attempt attempt, String code) throws IOException {
    var grant =
        new AuthorizationCodeGrant(
            new AuthorizationCode(code),
            URI.create(attempt.callback()),
            new CodeVerifier(derived("verifier", attempt)));
    URI endpoint = endpoints.named("token_endpoint");
    TokenRequest.Builder request;
    if (settings.clientSecret() == null) {
      request = new TokenRequest.Builder(endpoint, client, grant);
    } else {
      var secret = new Secret(settings.clientSecret());
      boolean inBody =
          endpoints.metadata().get("token_endpoint_auth_methods_supported")
                  instanceof List<?> methods
              && !methods.contains("client_secret_basic");
      request =
          new TokenRequest.Builder(
              endpoint,
              inBody ? new ClientSecretPost(client, secret) : new ClientSecretBasic(client, secret),
              grant);
    }
    return IssuerEndpoints.send(request.build().toHTTPRequest());
  }

  private JWTClaimsSet verified(IssuerAnswer tokens, Attempt attempt) throws Rejected, Refusal {
    String text = tokens.json().path("id_token").stringValue(null);
    if (text == null) {
      String error = tokens.errorCode().map(code -> " (" + code + ")").orElse("");
      throw new Rejected("refused", "the issuer gave no ID token" + error);
    }
    try {
      SignedJWT jwt = SignedJWT.parse(text);
      signatures.check(jwt);
      new IDTokenClaimsVerifier(
              new Issuer(settings.issuer()),
              client,
              new Nonce(derived("nonce", attempt)),
              SKEW_SECONDS)
          .verify(jwt.getJWTClaimsSet(), null);
      return jwt.getJWTClaimsSet();
    } catch (ParseException | BadJWTException quotesTheToken) {
      throw new Rejected(
          "bad_id_token", "the ID token is malformed, has expired, or is not for this sign-in");
    }
  }

  /** Some issuers keep the ID token small, and give the groups only here. */
  private void addUserInfo(Map<String, Object> claims, IssuerAnswer tokens) throws IOException {
    String token = tokens.json().path("access_token").stringValue("");
    if (endpoints.metadata().containsKey("userinfo_endpoint") && !token.isBlank()) {
      var request =
          new UserInfoRequest(endpoints.named("userinfo_endpoint"), new BearerAccessToken(token));
      Map<String, @Nullable Object> more =
          JsonTrees.toMap(IssuerEndpoints.send(request.toHTTPRequest()).json());
      if (Objects.equals(more.get("sub"), claims.get("sub"))) {
        more.forEach((name, value) -> claims.computeIfAbsent(name, _ -> value));
      }
    }
  }

  private Operator operator(Map<String, Object> claims) throws Rejected {
    String claim = settings.actor().name();
    boolean unverified =
        claim.equals("email") && String.valueOf(claims.get("email_verified")).equals("false");
    String name =
        settings
            .actor()
            .in(claims)
            .filter(_ -> !unverified)
            .orElseThrow(
                () ->
                    new Rejected("unmapped", "the issuer vouches for no '" + claim + "' of yours"));
    List<String> groups = requireNonNullElse(settings.groups().allIn(claims), List.of());
    String noRole =
        settings.groups().isTooLargeFor(claims)
            ? "you are in more groups than the issuer puts in a token"
            : "none of your groups in the claim '" + settings.groups().name() + "' has a role here";
    return new Operator(
        name, settings.roleOf(groups).orElseThrow(() -> new Rejected("no_role", noRole)), groups);
  }

  private Refusal outOfReach(IOException cause) {
    LOG.log(
        System.Logger.Level.WARNING,
        () -> "cannot sign an operator in at " + settings.issuer() + ": " + cause.getMessage());
    return new Refusal(Reason.ISSUER_UNAVAILABLE, "the issuer is out of reach");
  }
}
