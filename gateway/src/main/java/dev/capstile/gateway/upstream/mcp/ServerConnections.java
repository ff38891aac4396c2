package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A server's connections, shared or each caller's own, and the choice of one for a request. */
final class ServerConnections implements AutoCloseable {
  /** Lets a call that passed the gate just before the configuration changed still get here. */
  private static final Duration CLOSE_DELAY = Duration.ofSeconds(2);

  private final ServerRunSettings settings;
  private final HeldCredentials credentials;
  private final Optional<ServerSignIn> signIn;
  private final Consumer<String> log;
  private final ServerLists lists;
  private final SendPermits permits;
  private final ConnectionSupervisor main;
  private final ConnectionPair shared;
  private final PerCallerConnections own;
  private final AtomicInteger callsInFlight = new AtomicInteger();
  private volatile ServerCaller serverCaller = ServerCaller.anyone();

  /** Opens none yet. */
  ServerConnections(
      ServerRunSettings settings,
      HeldCredentials credentials,
      Optional<ServerSignIn> signIn,
      Consumer<String> log,
      ServerLists lists) {
    this.settings = settings;
    this.credentials = credentials;
    this.signIn = signIn;
    this.log = log;
    this.lists = lists;
    permits = new SendPermits(settings);
    Authorizer authorizer = signIn.map(ServerSignIn::shared).orElse(Authorizer.NONE);
    main = supervisor(authorizer, lists::onNotification, lists::renew);
    shared =
        new ConnectionPair(
            main,
            supervisor(
                authorizer,
                lists::onNotification,
                (second, _) -> second.listening().listen(List.of())));
    int maxCallers =
        perActor().isPresent() ? PerCallerConnections.MAX_ACTORS : PerCallerConnections.MAX_CALLERS;
    own = new PerCallerConnections(settings.name(), maxCallers, this::pairOfItsOwn);
  }

  /** The shared connection from which the server's lists come. */
  ConnectionSupervisor main() {
    return main;
  }

  Optional<ServerSignIn> perActor() {
    return signIn.filter(server -> server.settings().perActor());
  }

  void expect(ServerCaller client) {
    serverCaller = client;
    main.want(client.era(), false);
  }

  /** Sends one request; if it has a {@code tool}, only while the server lists that very one. */
  ToolReply send(UpstreamRequest forwarded, @Nullable JsonNode tool) throws InterruptedException {
    callsInFlight.incrementAndGet();
    try {
      Optional<String> obstacle =
          perActor().flatMap(server -> server.obstacle(forwarded.invocation().boundActor()));
      if (obstacle.isPresent()) {
        return new ToolReply.NotReached(obstacle.get());
      }
      if (List.of(Mcp.SUBSCRIBE, Mcp.UNSUBSCRIBE).contains(forwarded.method())) {
        if (perActor().isPresent()) {
          return new ToolReply.NotReached("a server with per_actor takes no subscriptions");
        }
        McpConnection connection = main.connection(forwarded.timeout());
        return credentials.mask(
            new McpResponseReader(settings, forwarded, connection)
                .of(lists.followed().change(connection, forwarded), false));
      }
      if (!settings.perCaller() && perActor().isEmpty()) {
        return relay(shared, forwarded, tool);
      }
      ConnectionPair pair = own.take(forwarded);
      try {
        return relay(pair, forwarded, tool);
      } finally {
        own.giveBack(forwarded);
      }
    } catch (Unreachable e) {
      return new ToolReply.NotReached(requireNonNull(e.getMessage()));
    } finally {
      callsInFlight.decrementAndGet();
    }
  }

  /** Waits for the calls in flight, then closes. */
  void retire() {
    try (this) {
      do {
        Thread.sleep(CLOSE_DELAY);
      } while (callsInFlight.get() > 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    try (ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor()) {
      own.stop().forEach(pair -> closing.execute(pair::close));
      shared.close();
    }
  }

  private ToolReply relay(ConnectionPair pair, UpstreamRequest forwarded, @Nullable JsonNode tool)
      throws Unreachable, InterruptedException {
    McpConnection connection = connection(pair, forwarded, tool);
    ToolReply reply = new UpstreamRelay(settings, permits, connection, forwarded).run();
    if (reply instanceof ToolReply.NotReached unrun
        && unrun.result() == null
        && !connection.isOpen()) {
      // Most often a session that has expired, which only a request can find out. The request did
      // not run, so even a write can be sent again.
      reply =
          new UpstreamRelay(settings, permits, connection(pair, forwarded, tool), forwarded).run();
    }
    if (reply instanceof ToolReply.Done
        || reply instanceof ToolReply.Failed
        || (reply instanceof ToolReply.NotReached rejected && rejected.result() != null)) {
      pair.provedHealthy();
    }
    return reply;
  }

  /** A new process or session lists its tools anew, perhaps after the call was let through. */
  private McpConnection connection(
      ConnectionPair pair, UpstreamRequest forwarded, @Nullable JsonNode tool) throws Unreachable {
    McpConnection connection = pair.connection(forwarded);
    if (tool != null && !lists.tools().known().orElse(List.of()).contains(tool)) {
      throw new Unreachable(
          "server " + settings.name() + " has just changed this tool, so the call was not sent");
    }
    return connection;
  }

  /** What one caller's process announces is ignored, since it must reach no other caller. */
  private ConnectionPair pairOfItsOwn(UpstreamRequest forwarded) {
    Authorizer authorizer =
        perActor()
            .map(server -> server.of(requireNonNull(forwarded.invocation().boundActor())))
            .or(() -> signIn.map(ServerSignIn::shared))
            .orElse(Authorizer.NONE);
    ConnectionSupervisor first = supervisor(authorizer, (_, _) -> {}, (_, _) -> {});
    forwarded.client().ifPresent(client -> first.want(client.era(), false));
    return new ConnectionPair(first, supervisor(authorizer, (_, _) -> {}, (_, _) -> {}));
  }

  private ConnectionSupervisor supervisor(
      Authorizer authorizer,
      BiConsumer<McpConnection, RpcMessage.Notification> announced,
      ConnectionSupervisor.Preparation preparation) {
    return new ConnectionSupervisor(
        settings,
        log,
        () ->
            new McpConnection(
                settings,
                credentials,
                serverCaller,
                settings.address().connect(log, lists.tools()::schema, authorizer),
                log,
                announced),
        preparation,
        authorizer);
  }
}
