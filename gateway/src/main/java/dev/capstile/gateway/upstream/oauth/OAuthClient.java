package dev.capstile.gateway.upstream.oauth;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.client.ClientRegistrationRequest;
import dev.capstile.gateway.issuer.IssuerAnswer;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The gate as one issuer knows it.
 *
 * @param secret the one that registration gave; a configured one is never stored
 * @param authMethod how it sends a secret, or {@code none}
 */
record OAuthClient(String id, @Nullable String secret, String authMethod) {
  static final String NONE = "none";
  static final String BASIC = "client_secret_basic";
  static final String POST = "client_secret_post";

  /** The client that the configuration names, if this issuer can know it. */
  static Optional<OAuthClient> configured(OAuthSettings server, IssuerMetadata issuer) {
    String id = server.clientId();
    if (id == null
        || (id.startsWith("https://")
            && server.secrets().isEmpty()
            && !issuer.takesUrlAsClient()
            && issuer.registration() != null)) {
      return Optional.empty();
    }
    return Optional.of(new OAuthClient(id, null, secretMethod(issuer)));
  }

  /** Registers a new client, with no secret if the issuer allows that. */
  static OAuthClient register(
      IssuerMetadata issuer, URI redirect, List<String> scopes, OAuthHttp http)
      throws SignInException {
    // The next login would listen on another port, which many issuers take for another URI.
    String also = redirect.getPath().equals(SignInLinks.CALLBACK) ? "" : " and that 'redirect_uri'";
    String advice =
        "; create a client there with the redirect URI %s, and give its 'client_id'%s under 'oauth'"
            .formatted(redirect, also);
    if (issuer.registration() == null) {
      throw new SignInException("its issuer does not let clients register themselves" + advice);
    }
    boolean takesPublic = issuer.authMethods().isEmpty() || issuer.authMethods().contains(NONE);
    String asked = takesPublic ? NONE : secretMethod(issuer);
    var metadata = new ClientMetadata();
    metadata.setName("Capstile");
    metadata.setRedirectionURI(redirect);
    metadata.setGrantTypes(Set.of(GrantType.AUTHORIZATION_CODE, GrantType.REFRESH_TOKEN));
    metadata.setResponseTypes(Set.of(ResponseType.CODE));
    metadata.setTokenEndpointAuthMethod(new ClientAuthenticationMethod(asked));
    metadata.setCustomField("application_type", OAuthUrls.isLoopback(redirect) ? "native" : "web");
    // Some issuers grant only the scopes that a client has registered, and others refuse them here.
    metadata.setScope(scopes.isEmpty() ? null : Scope.parse(scopes));
    var request = new ClientRegistrationRequest(issuer.registration(), metadata, null);
    IssuerAnswer response = http.send(request.toHTTPRequest());
    if (response.status() == 400 && !scopes.isEmpty()) {
      metadata.setScope(null);
      response = http.send(request.toHTTPRequest());
    }
    JsonNode answer = response.json();
    String id = answer.path("client_id").stringValue("");
    if (!response.isSuccess() || id.isBlank()) {
      throw new SignInException(
          "its issuer refused to register a client (" + response.error() + ")" + advice);
    }
    String secret = answer.path("client_secret").stringValue("");
    String method = answer.path("token_endpoint_auth_method").stringValue("");
    if (secret.isBlank() || (method.equals(NONE) && takesPublic)) {
      return new OAuthClient(id, null, NONE);
    }
    return new OAuthClient(
        id, secret, List.of(BASIC, POST).contains(method) ? method : secretMethod(issuer));
  }

  @Override
  public String toString() {
    return "client " + id;
  }

  private static String secretMethod(IssuerMetadata issuer) {
    return issuer.authMethods().isEmpty() || issuer.authMethods().contains(BASIC) ? BASIC : POST;
  }
}
