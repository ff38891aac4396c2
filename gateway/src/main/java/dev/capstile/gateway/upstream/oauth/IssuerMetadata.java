package dev.capstile.gateway.upstream.oauth;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the gate needs to know of an authorization server. Its URLs have been checked.
 *
 * @param authMethods how its token endpoint lets clients prove themselves
 * @param namesItself whether it promises to add {@code iss} to a redirect
 * @param takesUrlAsClient whether a client's id may be the URL of its metadata
 */
record IssuerMetadata(
    String name,
    @Nullable URI authorization,
    URI token,
    @Nullable URI registration,
    @Nullable URI revocation,
    List<String> authMethods,
    boolean hasPkce,
    boolean hasOfflineAccess,
    boolean namesItself,
    boolean takesUrlAsClient) {

  static IssuerMetadata of(JsonNode json, OAuthSettings server) throws SignInException {
    return new IssuerMetadata(
        json.path("issuer").stringValue(""),
        url(json.path("authorization_endpoint"), server),
        OAuthUrls.requireSafe(json.path("token_endpoint").stringValue(""), server),
        url(json.path("registration_endpoint"), server),
        url(json.path("revocation_endpoint"), server),
        texts(json.path("token_endpoint_auth_methods_supported")),
        texts(json.path("code_challenge_methods_supported")).contains("S256"),
        texts(json.path("scopes_supported")).contains("offline_access"),
        json.path("authorization_response_iss_parameter_supported").booleanValue(false),
        json.path("client_id_metadata_document_supported").booleanValue(false));
  }

  /** The endpoints that MCP 2025-03-26 gives a server which publishes no metadata. */
  static IssuerMetadata assumedAt(String origin) {
    return new IssuerMetadata(
        origin,
        URI.create(origin + "/authorize"),
        URI.create(origin + "/token"),
        URI.create(origin + "/register"),
        null,
        List.of(),
        true,
        false,
        false,
        false);
  }

  static List<String> texts(JsonNode list) {
    return list.valueStream().filter(JsonNode::isString).map(JsonNode::stringValue).toList();
  }

  private static @Nullable URI url(JsonNode text, OAuthSettings server) throws SignInException {
    return text.stringValue("").isEmpty()
        ? null
        : OAuthUrls.requireSafe(text.stringValue(), server);
  }
}
