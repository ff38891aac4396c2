package dev.capstile.gateway.door.http.oidc;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.store.OperatorRole;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sign_in:} key of {@code serve:}.
 *
 * @param clientSecret null for a public client
 * @param actor gives the operator's name, which must be what calls have as their actor
 * @param roles the groups that have each role
 */
public record ConsoleSignInSettings(
    String issuer,
    String clientId,
    @Nullable String clientSecret,
    List<String> scopes,
    IdentityBinding.Claim actor,
    IdentityBinding.Claim groups,
    Map<OperatorRole, List<String>> roles) {

  /** Reads the key. The issuer and the claims are those of {@code oidc} unless it names its own. */
  public static ConsoleSignInSettings read(YamlNode node, @Nullable OidcSettings oidc) {
    node.allowOnly("issuer", "client_id", "client_secret", "scopes", "actor", "groups", "roles");
    IdentityBinding.Claim actor =
        oidc != null && oidc.actor() instanceof IdentityBinding.Claim claim
            ? claim
            : IdentityBinding.SUBJECT;
    IdentityBinding.Claim groups =
        requireNonNullElse(oidc == null ? null : oidc.groups(), IdentityBinding.GROUPS);
    List<String> scopes =
        node.find("scopes").isEmpty()
            ? List.of("profile", "email")
            : node.names("scopes").stream().map(OidcSettings::scope).toList();
    return new ConsoleSignInSettings(
        oidc == null || node.find("issuer").isPresent()
            ? OidcSettings.url(node.require("issuer"))
            : oidc.issuer(),
        filled(node.require("client_id")),
        node.find("client_secret").map(ConsoleSignInSettings::filled).orElse(null),
        Stream.concat(Stream.of("openid"), scopes.stream()).distinct().toList(),
        node.find("actor").map(IdentityBinding::readClaim).orElse(actor),
        node.find("groups").map(IdentityBinding::readClaim).orElse(groups),
        roles(node.require("roles")));
  }

  /** The highest role that one of these groups has; empty if none has any. */
  Optional<OperatorRole> roleOf(List<String> held) {
    return roles.entrySet().stream()
        .filter(role -> !Collections.disjoint(role.getValue(), held))
        .map(Map.Entry::getKey)
        .max(Comparator.naturalOrder());
  }

  /** Leaves out the secret. */
  @Override
  public String toString() {
    return clientId + " at " + issuer;
  }

  private static String filled(YamlNode node) {
    if (node.text().isBlank()) {
      throw node.origin().error("this must not be blank");
    }
    return node.text();
  }

  private static Map<OperatorRole, List<String>> roles(YamlNode node) {
    node.allowOnly("viewer", "approver", "admin");
    Map<OperatorRole, List<String>> roles = new EnumMap<>(OperatorRole.class);
    for (OperatorRole role : OperatorRole.values()) {
      roles.put(role, node.texts(role.code()));
    }
    if (roles.values().stream().allMatch(List::isEmpty)) {
      throw node.origin()
          .error("nobody could sign in; give a role to a group, like {approver: [finance]}");
    }
    return roles;
  }
}
