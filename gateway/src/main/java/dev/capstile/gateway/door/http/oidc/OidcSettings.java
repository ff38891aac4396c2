package dev.capstile.gateway.door.http.oidc;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.service.http.HttpUrl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code oidc:} key of {@code serve:}.
 *
 * @param jwksUri null to find it by discovery
 * @param audiences a token must name one of them
 * @param scopes a token must hold all of them
 * @param workspace null to leave it to each call
 * @param groups null to take the claim {@code groups} of a token that has one
 */
public record OidcSettings(
    String issuer,
    @Nullable String jwksUri,
    List<String> audiences,
    List<String> algorithms,
    List<String> scopes,
    IdentityBinding agent,
    IdentityBinding actor,
    @Nullable IdentityBinding workspace,
    IdentityBinding.@Nullable Claim groups) {

  /** None takes a shared secret, for which a published key could be passed off. */
  static final List<String> ALGORITHMS =
      List.of(
          "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA",
          "Ed25519", "Ed448");

  /** Reads the key. Unless it names an audience, that is any of {@code ownNames}. */
  public static OidcSettings read(YamlNode oidc, List<String> ownNames) {
    oidc.allowOnly(
        "issuer",
        "jwks_uri",
        "audience",
        "algorithms",
        "scopes",
        "agent",
        "actor",
        "workspace",
        "groups");
    List<String> audiences = oidc.find("audience").isPresent() ? oidc.texts("audience") : ownNames;
    if (audiences.isEmpty() || audiences.stream().anyMatch(String::isBlank)) {
      throw oidc.origin().error("'oidc' needs an 'audience', or a 'url' under 'serve' to be that");
    }
    List<String> algorithms =
        oidc.names("algorithms").stream().map(OidcSettings::algorithm).toList();
    return new OidcSettings(
        url(oidc.require("issuer")),
        oidc.find("jwks_uri").map(OidcSettings::url).orElse(null),
        audiences,
        algorithms.isEmpty() ? ALGORITHMS : algorithms,
        oidc.names("scopes").stream().map(OidcSettings::scope).toList(),
        IdentityBinding.read(oidc.require("agent")),
        oidc.find("actor").map(IdentityBinding::read).orElse(IdentityBinding.SUBJECT),
        oidc.find("workspace").map(IdentityBinding::read).orElse(null),
        oidc.find("groups").map(IdentityBinding::readClaim).orElse(null));
  }

  /** Whether nobody on the way could change what this URL answers. */
  static boolean isProtected(String url) {
    return HttpUrl.parse(url).filter(it -> it.secure() || it.isLoopback()).isPresent();
  }

  static String url(YamlNode node) {
    String url = node.text();
    if (!isProtected(url)) {
      throw node.origin().error("this must be an https:// URL, or an http:// one on loopback");
    }
    return url;
  }

  private static String algorithm(YamlNode node) {
    String rule = "an algorithm must be one of " + String.join(", ", ALGORITHMS);
    return ALGORITHMS.stream()
        .filter(node.text()::equalsIgnoreCase)
        .findAny()
        .orElseThrow(() -> node.origin().error(rule));
  }

  static String scope(YamlNode node) {
    String scope = node.text();
    if (!scope.matches("[!-~&&[^\"\\\\]]+")) {
      throw node.origin().error("a scope is one word of ASCII; write several as a list");
    }
    return scope;
  }
}
