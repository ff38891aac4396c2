package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One server, across restarts and for as long as the configuration hosts it the same way. */
public final class HostedServer implements AutoCloseable {
  /** Lets a call that passed the gate just before the configuration changed still get here. */
  private static final Duration CLOSE_DELAY = Duration.ofSeconds(2);

  /** Most servers restart in less. A call that needs no server, such as a replay, waits no more. */
  private static final Duration RESTART_TIME = Duration.ofSeconds(5);

  private final ServerRunSettings settings;
  private final HeldCredentials credentials;
  private final Optional<ServerSignIn> signIn;
  private final Consumer<String> log;
  private final ServerLists lists;
  private final ToolList tools;
  private final SendPermits permits;
  private final ConnectionSupervisor main;
  private final ConnectionPair shared;
  private final PerCallerConnections own;
  private final CompletableFuture<Boolean> firstStart = new CompletableFuture<>();
  private final CompletableFuture<Boolean> starting = new CompletableFuture<>();
  private final CompletableFuture<Boolean> up = new CompletableFuture<>();

  /** Lists wait for this: the end of the first start, or of their patience. */
  private final CompletableFuture<Boolean> listable = firstStart.copy();

  private final LinkedResources links = new LinkedResources();
  private final AtomicInteger callsInFlight = new AtomicInteger();
  private volatile ServerCaller serverCaller = ServerCaller.anyone();

  /** Starts nothing yet. */
  public HostedServer(
      ServerRunSettings settings,
      HeldCredentials credentials,
      Optional<ServerSignIn> signIn,
      Consumer<String> sharedLog,
      Runnable toolsChanged,
      ContentDirectory.Listener listener) {
    this.settings = settings;
    this.credentials = credentials;
    this.signIn = signIn;

    log = line -> sharedLog.accept("[" + settings.name() + "] " + credentials.mask(line));
    lists = new ServerLists(this::fetch, log, toolsChanged, listener);
    tools = lists.tools();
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

  public ServerRunSettings settings() {
    return settings;
  }

  /** Its sign-ins, if each actor has their own. Then only its list of tools is shared. */
  public Optional<ServerSignIn> perActor() {
    return signIn.filter(server -> server.settings().perActor());
  }

  /** Says who the only client is, before that client makes any call. */
  public void expect(ServerCaller client) {
    serverCaller = client;
    main.want(client.era(), false);
  }

  /** Starts the server in the background, the first time that it is called. */
  public void start(Duration timeout) {
    if (starting.complete(true)) {
      CompletableFuture<McpConnection> attempt = main.ensureStarted(timeout);
      var _ = attempt.thenRun(() -> up.complete(true));
      var _ = attempt.whenComplete((_, _) -> firstStart.complete(true));
      var _ = firstStart.completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  /** Completes if the first start succeeds. */
  public CompletableFuture<Boolean> up() {
    return up.copy();
  }

  /** Once {@code othersUp} completes, lists wait no longer than this for the first start. */
  public void limitWait(CompletableFuture<?> othersUp, Duration patience) {
    var _ =
        starting.runAfterBoth(
            othersUp,
            () -> {
              var _ = listable.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
            });
  }

  /** Waits for the first start, however slow. */
  public void awaitFirstStart(Duration timeout) {
    start(timeout);
    firstStart.join();
  }

  /** The tools for a list, which waits only for the first start; a later one is announced. */
  public Optional<List<JsonNode>> toolsIfUp(Duration timeout) {
    awaitListable(timeout);
    if (tools.known().isEmpty() && tools.markMissed()) {
      // Most clients list once, and call only what they saw. So no use would ever start it again.
      main.retryUntil(() -> tools.known().isPresent(), timeout);
    }
    tools.awaitReload();
    return tools.known();
  }

  /** Asks for the tools again, in the background, if their list is old. */
  public void refreshTools() {
    tools.reloadIfOld();
  }

  /** Why its tools are not known, if they are not. */
  public Optional<String> outage() {
    return tools.known().isPresent() ? Optional.empty() : Optional.of(main.lastFailure());
  }

  /** Empty until it has listed its tools. Waits for nothing. */
  public Optional<ServerDescription> listing() {
    String instructions = perActor().isPresent() ? "" : lists.instructions();
    return tools.known().map(known -> new ServerDescription(known, instructions));
  }

  /** The tools for a call, which waits for any start if they are not known yet. */
  public List<JsonNode> tools(Duration timeout) throws Unreachable {
    if (tools.known().isEmpty()) {
      main.connection(timeout);
    } else if (tools.isFromEndedConnection()) {
      restartForItsTools(timeout);
    }
    tools.reloadIfOld();
    tools.awaitReload();
    return tools.known().orElseThrow();
  }

  /** One of the other lists, fetched again if {@code fresh}; empty if it cannot be had. */
  public CompletableFuture<List<JsonNode>> list(
      ContentDirectory.Kind kind, boolean fresh, Duration timeout) {
    ContentList contentList = lists.contentList(kind);
    return fresh ? contentList.fresh(timeout) : contentList.latest(timeout);
  }

  /** Whether the server said that it has resources when it was last up. */
  public boolean hasResources() {
    return lists.has(ListKind.RESOURCES);
  }

  /** Whether one of its tools, or of its recent results, points to this resource. */
  public boolean linksTo(String uri) {
    return links.contains(uri) || LinkedResources.isView(uri, tools.known().orElse(List.of()));
  }

  /** Sends one request, after starting the server if it is down. */
  public ToolReply send(UpstreamRequest forwarded) throws InterruptedException {
    return send(forwarded, null);
  }

  /** The same, for a call that is sent only if the server still lists this very {@code tool}. */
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

  /** Logs a line that may hold the server's own words. */
  public void warn(String line) {
    log.accept(settings.address().redactor().clean(line));
  }

  /** Waits for the calls in flight, then closes. */
  public void retire() {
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
    links.note(reply);
    return reply;
  }

  /** A new process or session lists its tools anew, perhaps after the call was let through. */
  private McpConnection connection(
      ConnectionPair pair, UpstreamRequest forwarded, @Nullable JsonNode tool) throws Unreachable {
    McpConnection connection = pair.connection(forwarded);
    if (tool != null && !tools.known().orElse(List.of()).contains(tool)) {
      throw new Unreachable(
          "server " + settings.name() + " has just changed this tool, so the call was not sent");
    }
    return connection;
  }

  private void restartForItsTools(Duration timeout) {
    try {
      main.connection(Collections.min(List.of(timeout, RESTART_TIME)));
    } catch (Unreachable _) {
      // The call is judged by the last list, and hears of this if it has to be sent.
    }
  }

  private void awaitListable(Duration timeout) {
    start(timeout);
    listable.join();
  }

  private List<JsonNode> fetch(ListKind kind, Duration timeout) throws IOException, Unreachable {
    awaitListable(timeout);
    return lists.has(kind) && perActor().isEmpty()
        ? main.connection(timeout).list(kind, Instant.now().plus(timeout))
        : List.of();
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
                settings.address().connect(log, tools::schema, authorizer),
                log,
                announced),
        preparation,
        authorizer);
  }
}
