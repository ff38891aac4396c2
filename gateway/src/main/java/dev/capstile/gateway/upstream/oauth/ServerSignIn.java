package dev.capstile.gateway.upstream.oauth;

import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.FieldText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sign-ins to one server. All its state is in the ledger, so any process can go on with it. */
public final class ServerSignIn {
  /** What a logout came to. */
  public enum Logout {
    NOT_SIGNED_IN,
    /** The gate no longer has the tokens, but the issuer did not confirm that they are void. */
    FORGOTTEN,
    REVOKED
  }

  private final SignIns gate;
  private final OAuthSettings settings;
  private final HeldCredentials credentials;
  private final SignInStore store;
  private final IssuerAccess issuer;
  private final TokenRenewal renewal;

  ServerSignIn(
      SignIns gate, OAuthSettings settings, HttpService service, HeldCredentials credentials) {
    this.gate = gate;
    this.settings = settings;
    this.credentials = credentials;
    this.store = new SignInStore(gate.ledger(), settings);
    this.issuer = new IssuerAccess(settings, new OAuthHttp(settings, service), store);
    this.renewal = new TokenRenewal(store, gate.renewals());
    credentials.addAll(settings.secrets());
  }

  public OAuthSettings settings() {
    return settings;
  }

  /**
   * For the connection that no caller owns. With {@code per_actor} that one only lists the tools,
   * with the token of anybody who has signed in.
   */
  public Authorizer shared() {
    if (!settings.perActor()) {
      ServerAccount account = account(null);
      return new AccountAuthorizer(settings, () -> account, () -> advice(null));
    }
    return new AccountAuthorizer(
        settings,
        () ->
            store
                .anyAccount()
                .map(id -> new ServerAccount(this, id))
                .orElseGet(() -> account(null)),
        () -> "; run `" + gate.command(settings.server(), "ID") + "`");
  }

  /** For the connection of one bound actor. */
  public Authorizer of(String actor) {
    ServerAccount account = account(actor);
    return new AccountAuthorizer(settings, () -> account, () -> advice(actor));
  }

  /** With {@code per_actor}: why no call can be sent for this bound actor, if none can. */
  public Optional<String> obstacle(@Nullable String actor) {
    String server = "server " + settings.server();
    if (actor == null) {
      return Optional.of(
          server
              + " has a sign-in for each actor, and no actor is bound to this caller; bind one with --actor");
    }
    try {
      return account(actor).stored().isPresent()
          ? Optional.empty()
          : Optional.of(server + " needs a sign-in by " + FieldText.clip(actor) + advice(actor));
    } catch (StoreException e) {
      return Optional.of("the sign-in to " + server + " cannot be read from the ledger");
    }
  }

  /** Whether no actor is signed in. */
  public boolean hasNobody() {
    try {
      return store.anyAccount().isEmpty();
    } catch (StoreException e) {
      return false;
    }
  }

  /** Completes a sign-in that was made through a link, if the code is for this bound actor. */
  public boolean confirm(String actor, String code) {
    return new SignInLinks(this).confirm(actor, code);
  }

  /** Gets a token with the client's credentials, to show that they work. */
  public void loginAsClient(Operator by) throws SignInException {
    save(by, null, issuer.tokensForClient(List.of()));
  }

  /** Listens on this machine for the end of a sign-in. The caller closes the result. */
  public LocalLogin login(Operator by, @Nullable String actor) throws SignInException {
    return LocalLogin.start(this, actor, tokens -> save(by, actor, tokens));
  }

  /** Forgets a sign-in, and then asks the issuer to revoke it. */
  public Logout logout(Operator by, @Nullable String actor) {
    Optional<HeldTokens> tokens =
        store
            .journal()
            .commit(
                commit -> {
                  Optional<HeldTokens> held = account(actor).forget(commit);
                  held.ifPresent(
                      old -> commit.append(event("server_logout", by.name(), actor, old)));
                  return held;
                });
    return tokens
        .map(old -> issuer.tokens().revoke(old) ? Logout.REVOKED : Logout.FORGOTTEN)
        .orElse(Logout.NOT_SIGNED_IN);
  }

  void save(Transaction commit, String by, @Nullable String actor, HeldTokens tokens) {
    account(actor).save(commit, tokens);
    commit.append(event("server_login", by, actor, tokens));
  }

  ServerAccount account(@Nullable String actor) {
    return new ServerAccount(this, store.id("tokens", actor));
  }

  SignInStore store() {
    return store;
  }

  IssuerAccess issuer() {
    return issuer;
  }

  TokenRenewal renewal() {
    return renewal;
  }

  HeldCredentials credentials() {
    return credentials;
  }

  private void save(Operator by, @Nullable String actor, HeldTokens tokens) {
    store.journal().run(commit -> save(commit, by.name(), actor, tokens));
  }

  /** The end of a sentence that says how to sign in. */
  private String advice(@Nullable String actor) {
    String run = "run `" + gate.command(settings.server(), actor) + "`";
    String site = gate.site();
    if (actor == null || site == null) {
      return "; a person must " + run;
    }
    return "; ask the user to open %s and give you the code that it shows, and pass that to this server's tool %s. Or an operator can %s"
        .formatted(new SignInLinks(this).create(site, actor), SignIns.TOOL, run);
  }

  private ChainEntry.Event event(
      String type, String by, @Nullable String actor, HeldTokens tokens) {
    Map<String, Object> detail = new LinkedHashMap<>();
    detail.put("server", settings.server());
    if (actor != null) {
      detail.put("actorId", actor);
    }
    detail.put("issuer", tokens.terms().issuer().name());
    detail.put("scopes", tokens.terms().scopes());
    return new ChainEntry.Event(type, null, by, detail);
  }
}
