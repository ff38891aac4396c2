package dev.capstile.gateway.upstream.oauth;

import dev.capstile.internal.store.Store;
import java.net.URI;
import java.util.List;

/**
 * The sign-in of a stored fixture. A real one is tied to its server's port, which no later run has,
 * so this one is stored directly, for a server that is never contacted.
 */
public final class FixtureSignIn {
  public static final String REFRESH_TOKEN = "a refresh token of the fixture";

  private static final String URL = "https://tracker.example/mcp";

  private FixtureSignIn() {}

  public static void save(Store ledger) {
    var client = new OAuthClient("gate", null, OAuthClient.NONE);
    var terms =
        new TokenTerms(
            IssuerMetadata.assumedAt("https://tracker.example"), client, URL, List.of("read"));
    var tokens = new HeldTokens(terms, "an access token", REFRESH_TOKEN, 1, 2, 3);
    SignInStore store = storeIn(ledger);
    ledger.journal().run(commit -> store.putTokens(commit, store.id("tokens", "ann"), tokens));
  }

  public static String storedRefreshToken(Store ledger) {
    SignInStore store = storeIn(ledger);
    return store.find(store.id("tokens", "ann"), HeldTokens.class).orElseThrow().refresh();
  }

  private static SignInStore storeIn(Store ledger) {
    return new SignInStore(
        ledger,
        new OAuthSettings(
            "tracker",
            URI.create(URL),
            true,
            false,
            null,
            null,
            null,
            null,
            null,
            List.of(),
            false,
            true));
  }
}
