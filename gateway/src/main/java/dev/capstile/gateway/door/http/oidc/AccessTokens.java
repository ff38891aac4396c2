package dev.capstile.gateway.door.http.oidc;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.capstile.service.token.Issuer.Rejected;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells bearer access tokens from the other JWTs that an issuer signs with the same keys. Few
 * issuers set the header that RFC 9068 has for this, so the claims have to tell.
 */
final class AccessTokens {
  /** Where Keycloak, Cognito and ForgeRock state a token's kind. */
  private static final List<String> KIND = List.of("typ", "token_use", "tokenName");

  private static final List<String> ACCESS_KINDS = List.of("bearer", "access", "access_token");
  private static final List<String> OTHER_KINDS =
      List.of("id", "id_token", "refresh", "refresh_token", "offline", "logout");

  /** The hashes that tie an ID token to the rest of its response, and a logout token's events. */
  private static final List<String> NEVER_IN_ACCESS_TOKENS =
      List.of("at_hash", "c_hash", "s_hash", "events");

  /** Scopes, and what Auth0, Entra ID and Okta say of the client when there are none. */
  private static final List<String> ONLY_IN_ACCESS_TOKENS =
      List.of("scope", "scp", "gty", "azpacr", "appidacr", "cid");

  /** These describe a person's login. Some issuers copy them into access tokens. */
  private static final List<String> LOGIN = List.of("nonce", "auth_time", "amr");

  /** These describe the person or their session. Entra ID's barest ID token has only uti. */
  private static final List<String> PERSON =
      List.of("sid", "name", "nickname", "preferred_username", "email_verified", "uti");

  private static final List<String> CLIENT = List.of("azp", "client_id", "appid");

  private AccessTokens() {}

  /** Whom the token is for. A Cognito access token has no aud, and names only its client. */
  static List<String> serverCaller(JWTClaimsSet claims) {
    return claims.getAudience().isEmpty()
            && "access".equals(claims.getClaim("token_use"))
            && claims.getClaim("client_id") instanceof String client
        ? List.of(client)
        : claims.getAudience();
  }

  /** Rejects a token that is no access token, or that is valid only together with a key. */
  static void requireBearer(@Nullable JOSEObjectType type, JWTClaimsSet claims) throws Rejected {
    if (claims.getClaim("cnf") != null || values(claims, KIND).anyMatch("dpop"::equalsIgnoreCase)) {
      throw new Rejected(
          "sender_bound",
          "the token is bound to a key or certificate, which is not checked here; send a bearer token");
    }
    if (!isAccessToken(type, claims)) {
      throw new Rejected(
          "not_access_token", "this is an ID token or the like; send the access token");
    }
  }

  private static boolean isAccessToken(@Nullable JOSEObjectType type, JWTClaimsSet claims) {
    List<String> kinds = values(claims, KIND).map(kind -> kind.toLowerCase(Locale.ROOT)).toList();
    if (kinds.stream().anyMatch(OTHER_KINDS::contains) || hasAny(claims, NEVER_IN_ACCESS_TOKENS)) {
      return false;
    }
    if ((type != null && type.getType().toLowerCase(Locale.ROOT).endsWith("at+jwt"))
        || kinds.stream().anyMatch(ACCESS_KINDS::contains)
        || hasAny(claims, ONLY_IN_ACCESS_TOKENS)) {
      return true;
    }
    // An ID token is addressed to the client itself, so it names no client beside its audience.
    boolean addressedToClient =
        hasAny(claims, CLIENT)
            ? values(claims, List.of("azp")).anyMatch(claims.getAudience()::contains)
            : hasAny(claims, PERSON);
    return !addressedToClient && !hasAny(claims, LOGIN);
  }

  private static boolean hasAny(JWTClaimsSet claims, List<String> names) {
    return values(claims, names).findAny().isPresent();
  }

  private static Stream<String> values(JWTClaimsSet claims, List<String> names) {
    return names.stream().map(claims::getClaim).filter(Objects::nonNull).map(String::valueOf);
  }
}
