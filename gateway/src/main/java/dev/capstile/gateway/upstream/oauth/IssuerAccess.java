package dev.capstile.gateway.upstream.oauth;

import dev.capstile.internal.text.FieldText;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Settles with whom, as which client and for which scopes the gate signs in to one server. */
final class IssuerAccess {
  /**
   * Spares the issuer a client for each link, while a client that it has dropped is soon replaced.
   */
  private static final Duration SHARED_CLIENT_TIME = Duration.ofHours(1);

  private final OAuthSettings settings;
  private final OAuthHttp http;
  private final SignInStore store;

  IssuerAccess(OAuthSettings settings, OAuthHttp http, SignInStore store) {
    this.settings = settings;
    this.http = http;
    this.store = store;
  }

  TokenEndpoint tokens() {
    return new TokenEndpoint(settings, http, store::now);
  }

  /** Gets a token with the client's own credentials, for its usual scopes and {@code more}. */
  HeldTokens tokensForClient(List<String> more) throws SignInException {
    IssuerDiscovery.Found found = discover();
    OAuthClient client = OAuthClient.configured(settings, found.issuer()).orElseThrow();
    return tokens()
        .forClient(
            new TokenTerms(found.issuer(), client, found.resource(), union(found.scopes(), more)));
  }

  /**
   * Begins a person's sign-in, for the usual scopes and {@code more}.
   *
   * @param shared whether other sign-ins come back to the same {@code redirect}
   * @param offline whether to add {@code offline_access} if the issuer lists it
   */
  CodeFlow begin(URI redirect, boolean shared, List<String> more, boolean offline)
      throws SignInException {
    IssuerDiscovery.Found found = discover();
    IssuerMetadata issuer = found.issuer();
    if (issuer.authorization() == null || !issuer.hasPkce()) {
      throw new SignInException("its issuer does not offer a sign-in with PKCE (S256)");
    }
    List<String> scopes =
        union(
            union(found.scopes(), more),
            offline && issuer.hasOfflineAccess() ? List.of(CodeFlow.OFFLINE_ACCESS) : List.of());
    return CodeFlow.begin(
        new TokenTerms(issuer, client(issuer, redirect, scopes, shared), found.resource(), scopes),
        redirect);
  }

  static List<String> union(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }

  private OAuthClient client(
      IssuerMetadata issuer, URI redirect, List<String> scopes, boolean shared)
      throws SignInException {
    String id = store.id("client", issuer.name(), redirect.toString(), String.join(" ", scopes));
    Optional<OAuthClient> known =
        OAuthClient.configured(settings, issuer).or(() -> store.find(id, OAuthClient.class));
    if (known.isPresent()) {
      return known.get();
    }
    OAuthClient client = OAuthClient.register(issuer, redirect, scopes, http);
    if (shared) {
      store.journal().run(commit -> store.put(commit, id, client, SHARED_CLIENT_TIME));
    }
    return client;
  }

  /**
   * A configured secret goes only to the first issuer, or a server could name itself and get it.
   */
  private IssuerDiscovery.Found discover() throws SignInException {
    IssuerDiscovery.Found found = new IssuerDiscovery(settings, http).find();
    if (!settings.secrets().isEmpty()) {
      String id = store.id("issuer");
      String name = found.issuer().name();
      Optional<String> first = store.find(id, String.class);
      if (first.isEmpty()) {
        store.journal().run(commit -> store.put(commit, id, name, null));
      } else if (!first.get().equals(name)) {
        throw new SignInException(
            "its issuer has changed from %s to %s; if the client's secret belongs there, set that as 'issuer' under 'oauth'"
                .formatted(FieldText.clip(first.get()), FieldText.clip(name)));
      }
    }
    return found;
  }
}
