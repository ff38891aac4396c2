package dev.capstile.gateway.upstream.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.capstile.internal.text.FieldText;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One visit to an issuer's pages: the authorization code flow with PKCE, between its two halves.
 */
record CodeFlow(TokenTerms terms, URI redirect, String state, String verifier) {
  /** Time to find a password and a second factor. */
  static final Duration TIME = Duration.ofMinutes(10);

  static final String OFFLINE_ACCESS = "offline_access";

  /** The parameters that an issuer may add to the redirect. */
  private static final List<String> PARAMETERS = List.of("code", "state", "iss", "error");

  static CodeFlow begin(TokenTerms terms, URI redirect) {
    return new CodeFlow(terms, redirect, new State().getValue(), new CodeVerifier().getValue());
  }

  /** The address that the person opens. */
  URI address() {
    var request =
        new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(terms.client().id()))
            .endpointURI(terms.issuer().authorization())
            .redirectionURI(redirect)
            .state(new State(state))
            .codeChallenge(new CodeVerifier(verifier), CodeChallengeMethod.S256)
            .resource(URI.create(terms.resource()));
    if (!terms.scopes().isEmpty()) {
      request.scope(Scope.parse(terms.scopes()));
    }
    if (terms.scopes().contains(OFFLINE_ACCESS)) {
      // Without this, an OpenID provider ignores that scope.
      request.customParameter("prompt", "consent");
    }
    return request.build().toURI();
  }

  /**
   * Checks the redirect and exchanges its code.
   *
   * @param parameter the redirect's parameter of a name; empty if it has none
   */
  HeldTokens finish(Function<String, String> parameter, TokenEndpoint endpoint)
      throws SignInException {
    String issuer = parameter.apply("iss");
    if (issuer.isEmpty() ? terms.issuer().namesItself() : !issuer.equals(terms.issuer().name())) {
      throw new SignInException("the answer does not name the issuer that was asked");
    }
    Map<String, List<String>> given = new HashMap<>();
    PARAMETERS.stream()
        .filter(name -> !parameter.apply(name).isBlank())
        .forEach(name -> given.put(name, List.of(parameter.apply(name))));
    try {
      AuthorizationResponse response = AuthorizationResponse.parse(redirect, given);
      if (!new State(state).equals(response.getState())) {
        throw new SignInException("the answer belongs to another sign-in");
      }
      if (!response.indicatesSuccess()) {
        String why = parameter.apply("error") + " " + parameter.apply("error_description");
        throw new TokenEndpoint.Refused(
            parameter.apply("error"), "its issuer refused: " + FieldText.clip(why.strip()));
      }
      var code = response.toSuccessResponse().getAuthorizationCode();
      if (code != null) {
        return endpoint.exchange(
            terms, new AuthorizationCodeGrant(code, redirect, new CodeVerifier(verifier)));
      }
    } catch (ParseException | IllegalArgumentException _) {
      // Its message may quote the code.
    }
    throw new SignInException("the answer of its issuer holds no code");
  }

  @Override
  public String toString() {
    return "a sign-in at " + terms.issuer().name();
  }
}
