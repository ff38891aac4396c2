package dev.capstile.gateway.door.http.oidc;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.text.GroupNames;
import dev.capstile.service.token.IssuedToken;
import dev.capstile.service.token.Issuer;
import dev.capstile.service.token.Issuer.Rejected;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an issuer's JWT into an identity, which holds nothing of the token's text. */
public final class OidcIssuer implements Issuer {
  /** How far the issuer's clock may run ahead, as most verifiers allow. Expiry gets no grace. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  private final OidcSettings settings;
  private final SignatureCheck signatures;
  private final Clock clock;

  /** Asks the issuer nothing until a token comes, so one that is down delays no start. */
  public OidcIssuer(OidcSettings settings, Clock clock) {
    this.settings = settings;
    this.signatures =
        new SignatureCheck(settings.issuer(), settings.jwksUri(), settings.algorithms());
    this.clock = clock;
  }

  @Override
  public Identity verify(String text) throws Rejected, Refusal {
    SignedJWT jwt;
    JWTClaimsSet claims;
    try {
      jwt = SignedJWT.parse(text);
      claims = jwt.getJWTClaimsSet();
    } catch (ParseException | RuntimeException e) {
      // The parser throws more than it declares, and its messages quote the token.
      throw new Rejected("malformed", "this is not a signed JWT, or not all of one");
    }
    // Before the signature, so that other issuers' tokens cause no fetch.
    if (!settings.issuer().equals(claims.getIssuer())) {
      throw new Rejected("wrong_issuer", "the token is from another issuer");
    }
    signatures.check(jwt);
    if (Collections.disjoint(AccessTokens.serverCaller(claims), settings.audiences())) {
      throw new Rejected("wrong_audience", "the token is for another audience");
    }
    AccessTokens.requireBearer(jwt.getHeader().getType(), claims);
    Instant expiry = requireCurrent(claims);
    requireScopes(claims);
    return identity(claims, expiry);
  }

  private Instant requireCurrent(JWTClaimsSet claims) throws Rejected {
    Instant now = clock.instant();
    if (claims.getExpirationTime() == null) {
      throw new Rejected("malformed", "the token has no expiry");
    }
    Instant expiry = claims.getExpirationTime().toInstant();
    if (!now.isBefore(expiry)) {
      throw new Rejected("expired", "the token has expired");
    }
    if (claims.getNotBeforeTime() != null
        && claims.getNotBeforeTime().toInstant().isAfter(now.plus(SKEW))) {
      throw new Rejected("not_yet_valid", "the token is not valid yet");
    }
    return expiry;
  }

  /** Issuers differ in the claim's name, and in whether it is a list or words with spaces. */
  private void requireScopes(JWTClaimsSet claims) throws Rejected {
    List<String> held =
        Stream.of("scope", "scp")
            .flatMap(name -> Stream.ofNullable(claims.getClaim(name)))
            .flatMap(claim -> claim instanceof List<?> list ? list.stream() : Stream.of(claim))
            .flatMap(words -> Stream.of(String.valueOf(words).split(" ")))
            .toList();
    List<String> missing =
        settings.scopes().stream().filter(it -> !holds(held, it, claims)).toList();
    if (!missing.isEmpty()) {
      String message = "the token lacks the scope " + String.join(", ", missing);
      throw new Rejected("insufficient_scope", new Refusal(Reason.NO_CAPABILITY, message));
    }
  }

  /**
   * A client asks Entra ID for {@code api://APP/read}, and the token's {@code scp} says {@code
   * read}; the audience has shown which app is meant. {@code .default} asks for no one scope.
   */
  private static boolean holds(List<String> held, String scope, JWTClaimsSet claims) {
    if (held.contains(scope)) {
      return true;
    }
    String name = scope.substring(scope.lastIndexOf('/') + 1);
    boolean fromEntra = claims.getClaim("tid") != null || claims.getClaim("scp") instanceof String;
    return fromEntra && (held.contains(name) || name.equals(".default"));
  }

  private Identity identity(JWTClaimsSet claims, Instant expiry) throws Rejected {
    String agent = bound("agent", settings.agent(), claims);
    String actor = bound("actor", settings.actor(), claims);
    String workspace =
        settings.workspace() == null ? null : bound("workspace", settings.workspace(), claims);
    List<String> holder =
        Stream.of(settings.issuer(), claims.getSubject(), agent, actor, workspace)
            .map(part -> requireNonNullElse(part, ""))
            .toList();
    return new Identity(agent, Map.of(), new IssuedToken(holder, expiry, clock))
        .bind(Field.ACTOR_ID, actor)
        .bind(Field.WORKSPACE_ID, workspace)
        .inGroups(groups(claims.getClaims()));
  }

  /**
   * Null where they are not known, so that a deny which reads them holds. Issuers leave out the
   * claim of a person in no group, so a configured claim that is absent means none.
   */
  private @Nullable List<String> groups(Map<String, Object> claims) {
    IdentityBinding.Claim claim = requireNonNullElse(settings.groups(), IdentityBinding.GROUPS);
    List<String> found = claim.allIn(claims);
    if (found == null) {
      return settings.groups() == null || claim.isTooLargeFor(claims) ? null : List.of();
    }
    try {
      return GroupNames.check(found);
    } catch (IllegalArgumentException unusable) {
      return null;
    }
  }

  private static String bound(String name, IdentityBinding binding, JWTClaimsSet claims)
      throws Rejected {
    return binding
        .in(claims.getClaims())
        .orElseThrow(
            () -> new Rejected("unmapped", "the token's claims do not give exactly one " + name));
  }
}
