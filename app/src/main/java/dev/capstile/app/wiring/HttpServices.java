package dev.capstile.app.wiring;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.gateway.door.http.ServeSettings;
import dev.capstile.gateway.door.http.oidc.OidcIssuer;
import dev.capstile.gateway.door.http.oidc.OidcOperators;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.insight.console.Console;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Validity;
import dev.capstile.service.admin.AdminRoutes;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.gate.Logins;
import dev.capstile.service.running.Summarizer;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.token.TokenLogins;
import dev.capstile.service.web.WebRoute;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a running gate has for HTTP: the door, the console, and the logins to both. */
public final class HttpServices implements AutoCloseable {
  private final Store store;
  private final ServeSettings configured;
  private final TokenLogins logins;
  private final Summarizer summarizer;
  private final SignIns signIns;
  private final Function<String, Optional<ServerSignIn>> perActorServers;
  private @Nullable HttpDoor door;

  HttpServices(
      Store store,
      ServeSettings configured,
      SignIns signIns,
      Function<String, Optional<ServerSignIn>> perActorServers) {
    this.store = store;
    this.configured = configured;
    this.logins = new TokenLogins(store.tokens(), store.journal(), store.clock());
    this.summarizer = new Summarizer(store);
    this.signIns = signIns;
    this.perActorServers = perActorServers;
    // Any node at that address can serve a link, so a process with no door makes them too.
    Optional.ofNullable(configured.site().url()).ifPresent(signIns::linkTo);
  }

  /** Tells who is behind a token of the ledger. */
  public Logins logins() {
    return logins;
  }

  /** Whether anybody holds a key to sign in to the console with. */
  public boolean hasOperatorKey() {
    Instant now = store.clock().instant();
    return store.operatorCredentials().all().stream()
        .anyMatch(
            credential ->
                credential.kind() == OperatorCredential.Kind.KEY
                    && credential.stateAt(now) == Validity.LIVE);
  }

  /** A one-time link that signs this operator in to the console behind this door. */
  public String signInLink(HttpDoor http, Operator operator) {
    return requireNonNullElse(configured.site().url(), http.url())
        + Console.SIGN_IN
        + "#"
        + new CredentialOperations(store.journal()).createLink(operator).secret().reveal();
  }

  /**
   * Opens the door, at the configured address unless one is given, and starts to summarize the
   * ledger.
   */
  HttpDoor open(
      @Nullable ListenAddress address,
      LiveGate gate,
      McpDoor mcp,
      Monitoring monitoring,
      OperatorActions operations,
      Supplier<Policy> policy)
      throws IOException {
    ServeSettings settings = address == null ? configured : configured.at(address);
    Logins accepted =
        settings.oidc() == null
            ? logins
            : logins.alongside(new OidcIssuer(settings.oidc(), Clock.systemUTC()));
    OperatorLogins operators =
        logins.operators(
            store,
            settings.signIn() == null ? null : new OidcOperators(settings.signIn(), store.hash()));
    var console = new Console(store, operators, policy, operations, store.clock());
    List<WebRoute> mounted = new ArrayList<>(console.routes());
    mounted.add(monitoring.metrics(gate, operators));
    mounted.addAll(new AdminRoutes(operators, operations, policy).routes());
    mounted.addAll(signIns.routes(perActorServers));
    door = HttpDoor.open(gate, mcp, accepted, mounted, settings);
    signIns.linkTo(requireNonNullElse(configured.site().url(), door.url()));
    summarizer.start();
    return door;
  }

  /** Null until it is opened. */
  @Nullable HttpDoor door() {
    return door;
  }

  void tidy() {
    logins.tidy();
  }

  /** Closes the door first. The ledger must still be open. */
  @Override
  public void close() {
    try (summarizer;
        logins) {
      if (door != null) {
        door.close();
      }
    }
  }
}
