package dev.capstile.app.init;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns what a client's entry says about OAuth into a server's {@code oauth} key. */
final class ImportedSignIn {
  private ImportedSignIn() {}

  /** Empty if the entry does not mention a sign-in; an empty map if discovery is enough. */
  static Optional<Map<String, Object>> of(ServerEntry entry, ValueConverter values) {
    if (entry
        .text("authProviderType")
        .filter(type -> !type.equals("dynamic_discovery"))
        .isPresent()) {
      throw new ServerSkipped("it signs in with the client's own Google credentials");
    }
    if (!entry.hasAny("oauth", "auth", "authProviderType", "oauth_resource", "scopes")) {
      return Optional.empty();
    }
    ServerEntry given = entry.object("oauth", "auth").orElse(entry);
    if (given.text("enabled").filter("false"::equals).isPresent()
        && entry.object("oauth").isPresent()) {
      return Optional.empty();
    }
    Map<String, Object> keys = new LinkedHashMap<>();
    given
        .text("clientId", "client_id", "CLIENT_ID")
        .filter(id -> !id.isBlank())
        .ifPresent(id -> keys.put("client_id", values.whole("client_id", id, _ -> false)));
    if (!keys.isEmpty()) {
      given
          .text("clientSecret", "client_secret", "CLIENT_SECRET")
          .filter(secret -> !secret.isBlank())
          .ifPresent(
              secret ->
                  keys.put("client_secret", values.whole("client_secret", secret, _ -> true)));
      // A client that someone registered by hand accepts only the redirect that they gave it.
      given
          .text("redirectUri")
          .or(
              () ->
                  given.text("callbackPort").map(port -> "http://localhost:" + port + "/callback"))
          .filter(
              url -> url.matches("http://(localhost|127\\.0\\.0\\.1):[1-9]\\d{0,4}(/[\\w/.-]*)?"))
          .ifPresent(url -> keys.put("redirect_uri", url));
    }
    List<String> scopes =
        Stream.of(given, entry)
            .flatMap(part -> part.words("scopes", "scope").stream())
            .distinct()
            .map(scope -> values.translate("scopes", scope, _ -> false))
            .toList();
    if (!scopes.isEmpty()) {
      keys.put("scopes", scopes);
    }
    return Optional.of(keys);
  }
}
