package dev.capstile.gateway.upstream.oauth;

import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a server's entry says about signing in to it.
 *
 * @param declared whether it has the key {@code oauth}; without it, the server's first 401 decides
 * @param hasHeaders whether it has headers, which may hold a credential of another kind
 * @param privateKey in PEM
 * @param issuer null to take the one that the server names
 * @param redirectUri where {@code capstile login} listens; null for a free port
 */
public record OAuthSettings(
    String server,
    URI url,
    boolean declared,
    boolean hasHeaders,
    @Nullable String clientId,
    @Nullable String clientSecret,
    @Nullable String privateKey,
    @Nullable String issuer,
    @Nullable URI redirectUri,
    List<String> scopes,
    boolean clientCredentials,
    boolean perActor) {

  static final Pattern SCOPE = Pattern.compile("[!-~&&[^\"\\\\]]{1,256}");
  private static final String CLIENT_CREDENTIALS = "client_credentials";

  /** Reads an entry whose URL has been checked. Empty if it sets {@code Authorization} itself. */
  public static Optional<OAuthSettings> read(String name, YamlNode entry, SecretSettings secrets) {
    Set<String> headers = entry.entries("headers").keySet();
    Optional<YamlNode> given = entry.find("oauth");
    if (headers.stream().anyMatch("Authorization"::equalsIgnoreCase)) {
      if (given.isPresent()) {
        throw given.get().origin().error("give either 'oauth' or an Authorization header");
      }
      return Optional.empty();
    }
    YamlNode oauth = given.orElseGet(() -> Yaml.literal(name, Map.of(), Path.of("")));
    oauth.allowOnly(
        "client_id",
        "client_secret",
        "private_key",
        "issuer",
        "redirect_uri",
        "scopes",
        "grant",
        "per_actor");
    var settings =
        new OAuthSettings(
            name,
            URI.create(URI.create(entry.require("url").text().strip()).toASCIIString()),
            given.isPresent(),
            !headers.isEmpty(),
            oauth.find("client_id").map(node -> filled(node, node.text())).orElse(null),
            oauth.find("client_secret").map(node -> filled(node, secrets.read(node))).orElse(null),
            oauth.find("private_key").map(node -> privateKey(node, secrets)).orElse(null),
            oauth.find("issuer").map(OAuthSettings::issuer).orElse(null),
            oauth.find("redirect_uri").map(OAuthSettings::redirectUri).orElse(null),
            oauth.names("scopes").stream().flatMap(OAuthSettings::scopes).distinct().toList(),
            oauth.find("grant").map(OAuthSettings::grant).orElse("").equals(CLIENT_CREDENTIALS),
            oauth.find("per_actor").map(YamlNode::bool).orElse(false));
    settings.check(oauth);
    return Optional.of(settings);
  }

  /** The secret and the key, whichever is given. */
  List<String> secrets() {
    return Stream.of(clientSecret, privateKey).filter(Objects::nonNull).toList();
  }

  @Override
  public String toString() {
    return "the sign-in to " + server;
  }

  private void check(YamlNode oauth) {
    if (secrets().size() > 1) {
      throw oauth.origin().error("give either 'client_secret' or 'private_key'");
    }
    if (clientId == null && !secrets().isEmpty()) {
      throw oauth.origin().error("a 'client_secret' or 'private_key' needs its 'client_id'");
    }
    if (clientCredentials && secrets().isEmpty()) {
      throw oauth
          .origin()
          .error("client_credentials needs a 'client_id', and a 'client_secret' or 'private_key'");
    }
    if (clientCredentials && perActor) {
      throw oauth
          .origin()
          .error("with client_credentials nobody signs in, so leave out 'per_actor'");
    }
  }

  private static String grant(YamlNode node) {
    return node.oneOf(List.of("authorization_code", CLIENT_CREDENTIALS), grant -> grant);
  }

  private static String filled(YamlNode node, String value) {
    if (value.isBlank()) {
      String problem =
          node.variables()
              .firstEmpty()
              .map("this needs the environment variable %s, which is empty"::formatted)
              .orElse("this is empty");
      throw node.origin().error(problem + "; give it a value, or leave it out");
    }
    return value.strip();
  }

  private static String privateKey(YamlNode node, SecretSettings secrets) {
    String pem = secrets.read(node);
    if (ClientKey.parse(pem).isEmpty()) {
      throw node.origin()
          .error(
              "this must be an RSA or EC key that starts with -----BEGIN PRIVATE KEY-----; `openssl pkey -in FILE` converts others");
    }
    return pem;
  }

  private static String issuer(YamlNode node) {
    return OAuthUrls.parse(node.text().strip())
        .filter(url -> OAuthUrls.isHttps(url) || OAuthUrls.isLoopback(url))
        .orElseThrow(
            () ->
                node.origin().error("this must be an https:// URL, or an http:// one on loopback"))
        .toString();
  }

  private static URI redirectUri(YamlNode node) {
    return OAuthUrls.parse(node.text().strip())
        .filter(url -> OAuthUrls.isLoopback(url) && !OAuthUrls.isHttps(url) && url.getPort() > 0)
        .orElseThrow(
            () ->
                node.origin()
                    .error(
                        "this must be a loopback URL with a port, like http://127.0.0.1:8765/callback"));
  }

  /** Issuers' manuals write several scopes in one text, with spaces between them. */
  private static Stream<String> scopes(YamlNode node) {
    List<String> scopes = List.of(node.text().strip().split("\\s+"));
    if (!scopes.stream().allMatch(SCOPE.asMatchPredicate())) {
      throw node.origin().error("a scope is one word of ASCII");
    }
    return scopes.stream();
  }
}
