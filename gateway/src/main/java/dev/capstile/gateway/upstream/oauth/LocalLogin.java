package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A sign-in whose redirect comes back to this machine, or is pasted in from another. */
public final class LocalLogin implements AutoCloseable {
  /** Held, because the JDK forgets the level of a logger that nobody refers to. */
  private static final Logger LISTENER_LOG = Logger.getLogger("io.helidon");

  private static final URI ANY_PORT = URI.create("http://127.0.0.1:0/callback");

  private final CompletableFuture<Map<String, List<String>>> redirect = new CompletableFuture<>();
  private final ServerAccount account;
  private final Consumer<HeldTokens> keep;
  private final WebServer listener;
  private volatile @Nullable CodeFlow flow;

  private LocalLogin(ServerAccount account, URI address, Consumer<HeldTokens> keep) {
    this.account = account;
    this.keep = keep;
    LISTENER_LOG.setLevel(Level.OFF);
    this.listener =
        WebServer.builder()
            .host(address.getHost())
            .port(address.getPort())
            .shutdownHook(false)
            .routing(routes -> routes.get(this::receive))
            .build();
  }

  static LocalLogin start(ServerSignIn server, @Nullable String actor, Consumer<HeldTokens> keep)
      throws SignInException {
    URI fixed = server.settings().redirectUri();
    var login = new LocalLogin(server.account(actor), requireNonNullElse(fixed, ANY_PORT), keep);
    try {
      int port = login.listen();
      URI redirect =
          requireNonNullElse(fixed, URI.create("http://127.0.0.1:" + port + ANY_PORT.getPath()));
      login.flow = login.account.begin(redirect, false);
      return login;
    } catch (SignInException | RuntimeException e) {
      login.close();
      throw e;
    }
  }

  /** The address that the person opens. */
  public URI address() {
    return requireNonNull(flow).address();
  }

  /** Takes the URL or query that the browser was sent to. False if it is not for this sign-in. */
  public boolean offer(String url) {
    try {
      Map<String, List<String>> query =
          URLUtils.parseParameters(
              url.substring(url.indexOf('?') + 1).strip().replaceFirst("#.*", ""));
      CodeFlow begun = flow;
      return begun != null
          && List.of(begun.state()).equals(query.get("state"))
          && redirect.complete(query);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Waits for the person, and keeps their tokens. */
  public void finish() throws SignInException, InterruptedException {
    try {
      Map<String, List<String>> query = redirect.get(CodeFlow.TIME.toSeconds(), TimeUnit.SECONDS);
      keep.accept(
          account.finish(
              requireNonNull(flow), name -> query.getOrDefault(name, List.of("")).getFirst()));
    } catch (TimeoutException | ExecutionException e) {
      throw new SignInException(
          "nobody signed in within " + CodeFlow.TIME.toMinutes() + " minutes");
    }
  }

  @Override
  public void close() {
    listener.stop();
  }

  private int listen() throws SignInException {
    try {
      if (listener.start().port() > 0) {
        return listener.port();
      }
    } catch (UncheckedIOException | IllegalStateException _) {
      // Reported below, like a start that fails without an exception.
    }
    throw new SignInException("the port of its redirect_uri is in use");
  }

  /** A request without this sign-in's {@code state} changes nothing, as any page can send one. */
  private void receive(ServerRequest request, ServerResponse response) {
    response.header("Content-Type", "text/plain; charset=utf-8").header("Connection", "close");
    CodeFlow begun = flow;
    if (begun != null && request.query().all("state", List::of).equals(List.of(begun.state()))) {
      // Answered first, because the listener stops soon after the offer.
      response.send("You can close this page. The terminal shows whether you are signed in.\n");
      offer("?" + request.query().rawValue());
    } else {
      response.status(400).send("This is not the sign-in that capstile login waits for.\n");
    }
  }
}
