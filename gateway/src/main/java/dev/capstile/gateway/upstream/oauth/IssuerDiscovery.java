package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.issuer.IssuerClient;
import dev.capstile.internal.text.FieldText;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds out who issues a server's tokens, in the order that the MCP specification gives. */
final class IssuerDiscovery {
  /**
   * What was found.
   *
   * @param resource the server's name for itself, which every request to the issuer carries
   * @param scopes those to ask for: the configured ones, or else those that the server names
   */
  record Found(IssuerMetadata issuer, String resource, List<String> scopes) {}

  private static final String RESOURCE = "/.well-known/oauth-protected-resource";
  private static final String OAUTH = "/.well-known/oauth-authorization-server";
  private static final String OPENID = IssuerClient.OPENID_CONFIGURATION;

  private final OAuthSettings server;
  private final OAuthHttp http;
  private final String origin;

  IssuerDiscovery(OAuthSettings server, OAuthHttp http) {
    this.server = server;
    this.http = http;
    this.origin = OAuthUrls.origin(server.url());
  }

  Found find() throws SignInException {
    OAuthHttp.Probe probe = http.probe();
    BearerChallenge challenge = probe.challenge();
    JsonNode described = resourceMetadata(challenge).orElse(JsonTrees.object());
    List<String> supported =
        IssuerMetadata.texts(described.path("scopes_supported")).stream()
            .filter(OAuthSettings.SCOPE.asMatchPredicate())
            .toList();
    List<String> scopes =
        Stream.of(server.scopes(), challenge.scopes(), supported)
            .filter(list -> !list.isEmpty())
            .findFirst()
            .orElse(List.of());
    String resource = resource(described);
    String named =
        requireNonNullElse(
            server.issuer(), described.path("authorization_servers").path(0).stringValue(""));
    Optional<IssuerMetadata> issuer = issuerMetadata(named.isEmpty() ? origin : named);
    if (issuer.isEmpty() && !named.isEmpty()) {
      throw new SignInException("its issuer " + FieldText.clip(named) + " publishes no metadata");
    }
    if (issuer.isEmpty() && probe.status() != 401) {
      throw new SignInException(
          "it offers no sign-in, and answers a request with no token with status "
              + probe.status());
    }
    return new Found(issuer.orElseGet(() -> IssuerMetadata.assumedAt(origin)), resource, scopes);
  }

  private Optional<JsonNode> resourceMetadata(BearerChallenge challenge) throws SignInException {
    List<String> wellKnown =
        List.of(origin + RESOURCE + OAuthUrls.path(server.url()), origin + RESOURCE);
    return first(
        Stream.concat(challenge.metadataUrl().stream(), wellKnown.stream()).toList(), "resource");
  }

  /** A server that could name any resource could obtain the token for another server. */
  private String resource(JsonNode described) throws SignInException {
    String named = described.path("resource").stringValue(origin + server.url().getRawPath());
    String path = OAuthUrls.path(server.url()) + "/";
    if (OAuthUrls.parse(named)
        .filter(
            url ->
                OAuthUrls.origin(url).equals(origin) && path.startsWith(OAuthUrls.path(url) + "/"))
        .isEmpty()) {
      throw new SignInException(
          "its metadata is for the resource " + FieldText.clip(named) + ", which is not its url");
    }
    return named;
  }

  private Optional<IssuerMetadata> issuerMetadata(String name) throws SignInException {
    URI url = OAuthUrls.requireSafe(name, server);
    String root = OAuthUrls.origin(url);
    String path = OAuthUrls.path(url);
    Optional<JsonNode> found =
        first(List.of(root + OAUTH + path, root + OPENID + path, root + path + OPENID), "issuer");
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String own = found.get().path("issuer").stringValue("");
    // With no path, a final slash is the same URL, and libraries add and drop it.
    if (!own.equals(name) && !(path.isEmpty() && List.of(root, root + "/").contains(own))) {
      throw new SignInException(
          "the metadata of its issuer %s names another issuer, %s; if you trust that one, set it as 'issuer' under 'oauth'"
              .formatted(FieldText.clip(name), FieldText.clip(own)));
    }
    return Optional.of(IssuerMetadata.of(found.get(), server));
  }

  /** The first document that has this member, since some servers answer every path with JSON. */
  private Optional<JsonNode> first(List<String> urls, String member) throws SignInException {
    for (String url : new LinkedHashSet<>(urls)) {
      Optional<JsonNode> document =
          http.document(OAuthUrls.requireSafe(url, server)).filter(json -> json.has(member));
      if (document.isPresent()) {
        return document;
      }
    }
    return Optional.empty();
  }
}
