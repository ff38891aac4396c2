package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.Transaction;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One sign-in to a server: that of one actor, or the one that all callers share. */
final class ServerAccount {
  /** More than any issuer's consent page could show. */
  private static final int MAX_WANTED_SCOPES = 100;

  private final ServerSignIn server;
  private final SignInStore store;
  private final String id;
  private final String wantedId;

  ServerAccount(ServerSignIn server, String id) {
    this.server = server;
    this.store = server.store();
    this.id = id;
    this.wantedId = store.id("wanted scopes", id);
  }

  /** The tokens as the ledger has them, so that a logout holds at once in every process. */
  Optional<HeldTokens> stored() {
    return masked(store.find(id, HeldTokens.class));
  }

  /** The tokens to send, renewed first if they are about to expire. */
  Optional<HeldTokens> current() throws SignInException, InterruptedException {
    HeldTokens tokens = stored().orElse(null);
    long now = store.now().toEpochMilli();
    if (!canRenew(tokens) || (tokens != null && now < tokens.renewAt())) {
      return Optional.ofNullable(tokens);
    }
    try {
      return renew(tokens);
    } catch (SignInException e) {
      if (tokens == null || store.now().toEpochMilli() >= tokens.expiresAt()) {
        throw e;
      }
      return Optional.of(tokens);
    }
  }

  boolean canRenew(@Nullable HeldTokens tokens) {
    return server.settings().clientCredentials() || (tokens != null && tokens.refresh() != null);
  }

  /** The tokens that follow these; empty if the sign-in has ended. */
  Optional<HeldTokens> renew(@Nullable HeldTokens stale)
      throws SignInException, InterruptedException {
    TokenRenewal.Source source =
        server.settings().clientCredentials()
            ? () -> server.issuer().tokensForClient(wantedScopes())
            : () -> server.issuer().tokens().refresh(requireNonNull(stale));
    return masked(server.renewal().renew(id, stale, source));
  }

  /**
   * Notes scopes that the server has asked for, so that the next sign-in asks the issuer for them.
   */
  void want(List<String> scopes) {
    List<String> wanted = IssuerAccess.union(wantedScopes(), scopes);
    if (!wantedScopes().containsAll(scopes) && wanted.size() <= MAX_WANTED_SCOPES) {
      store.journal().run(commit -> store.put(commit, wantedId, wanted, null));
    }
  }

  /**
   * Begins a sign-in that loses no scope of the present one, unless the configuration lists them.
   */
  CodeFlow begin(URI redirect, boolean shared) throws SignInException {
    List<String> held =
        stored()
            .filter(_ -> server.settings().scopes().isEmpty())
            .map(tokens -> tokens.terms().scopes())
            .orElse(List.of())
            .stream()
            .filter(scope -> !scope.equals(CodeFlow.OFFLINE_ACCESS))
            .toList();
    return server.issuer().begin(redirect, shared, IssuerAccess.union(held, wantedScopes()));
  }

  void save(Transaction commit, HeldTokens tokens) {
    store.putTokens(commit, id, tokens);
  }

  /** Removes all that is kept of it, and returns the tokens that it had. */
  Optional<HeldTokens> forget(Transaction commit) {
    commit.signIns().remove(wantedId);
    return store.take(commit, id, HeldTokens.class);
  }

  private List<String> wantedScopes() {
    return store.find(wantedId, String[].class).map(List::of).orElse(List.of());
  }

  private Optional<HeldTokens> masked(Optional<HeldTokens> tokens) {
    tokens.ifPresent(held -> server.credentials().rotate(id, held.secrets()));
    return tokens;
  }
}
