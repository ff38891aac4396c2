package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.FieldText;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One sign-in to a server: that of one actor, or the one that all callers share. */
final class ServerAccount {
  /** More than any issuer's consent page could show. */
  private static final int MAX_WANTED_SCOPES = 100;

  private final ServerSignIn server;
  private final SignInStore store;
  private final String id;
  private final String wantedId;
  private final String noOfflineId;

  ServerAccount(ServerSignIn server, String id) {
    this.server = server;
    this.store = server.store();
    this.id = id;
    this.wantedId = store.id("wanted scopes", id);
    this.noOfflineId =
        store.id("no offline access", id, String.join(" ", server.settings().scopes()));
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
            ? this::tokensForClient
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
    boolean offline = store.find(noOfflineId, Boolean.class).isEmpty();
    return server
        .issuer()
        .begin(redirect, shared, IssuerAccess.union(held, wantedScopes()), offline);
  }

  /** The tokens for a sign-in's redirect, whose parameters are given by name. */
  HeldTokens finish(CodeFlow flow, Function<String, String> parameter) throws SignInException {
    try {
      return flow.finish(parameter, server.issuer().tokens());
    } catch (TokenEndpoint.Refused e) {
      // Keycloak says not_allowed to a person who lacks the role for offline access.
      boolean blamesOffline =
          e.error.equals("not_allowed")
              || (e.error.equals("invalid_scope") && wantedScopes().isEmpty());
      throw blamesOffline && flow.terms().scopes().contains(CodeFlow.OFFLINE_ACCESS)
          ? dropOfflineAccess(e)
          : dropWantedScopes(e);
    }
  }

  void save(Transaction commit, HeldTokens tokens) {
    store.putTokens(commit, id, tokens);
  }

  /** Removes all that is kept of it, and returns the tokens that it had. */
  Optional<HeldTokens> forget(Transaction commit) {
    commit.signIns().remove(wantedId);
    return store.take(commit, id, HeldTokens.class);
  }

  private HeldTokens tokensForClient() throws SignInException {
    try {
      return server.issuer().tokensForClient(wantedScopes());
    } catch (TokenEndpoint.Refused e) {
      throw dropWantedScopes(e);
    }
  }

  /** A scope that one call wanted, and the issuer will not give, must not fail every later try. */
  private TokenEndpoint.Refused dropWantedScopes(TokenEndpoint.Refused refusal) {
    List<String> wanted = wantedScopes();
    if (wanted.isEmpty()) {
      return refusal;
    }
    store.journal().run(commit -> commit.signIns().remove(wantedId));
    return afterDropping(wanted, refusal);
  }

  /** An issuer may list this scope and still keep it from some people or clients. */
  private TokenEndpoint.Refused dropOfflineAccess(TokenEndpoint.Refused refusal) {
    store.journal().run(commit -> store.put(commit, noOfflineId, true, CodeFlow.TIME));
    return afterDropping(List.of(CodeFlow.OFFLINE_ACCESS), refusal);
  }

  private static TokenEndpoint.Refused afterDropping(
      List<String> scopes, TokenEndpoint.Refused refusal) {
    return new TokenEndpoint.Refused(
        refusal.error,
        "%s; the next try will not add the scope %s"
            .formatted(refusal.getMessage(), FieldText.clip(String.join(" ", scopes))));
  }

  private List<String> wantedScopes() {
    return store.find(wantedId, String[].class).map(List::of).orElse(List.of());
  }

  private Optional<HeldTokens> masked(Optional<HeldTokens> tokens) {
    tokens.ifPresent(held -> server.credentials().rotate(id, held.secrets()));
    return tokens;
  }
}
