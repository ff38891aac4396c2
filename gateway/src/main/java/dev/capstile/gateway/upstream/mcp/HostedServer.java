package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.ServerCaller;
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
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One server, across restarts and for as long as the configuration hosts it the same way. */
public final class HostedServer implements AutoCloseable {
  /** Most servers restart in less. A call that needs no server, such as a replay, waits no more. */
  private static final Duration RESTART_TIME = Duration.ofSeconds(5);

  private final ServerRunSettings settings;
  private final Consumer<String> log;
  private final ServerLists lists;
  private final ToolList tools;
  private final ServerConnections connections;
  private final ConnectionSupervisor main;
  private final CompletableFuture<Boolean> firstStart = new CompletableFuture<>();
  private final CompletableFuture<Boolean> starting = new CompletableFuture<>();
  private final CompletableFuture<Boolean> up = new CompletableFuture<>();

  /** Lists wait for this: the end of the first start, or of their patience. */
  private final CompletableFuture<Boolean> listable = firstStart.copy();

  private final LinkedResources links = new LinkedResources();

  /** Starts nothing yet. */
  public HostedServer(
      ServerRunSettings settings,
      HeldCredentials credentials,
      Optional<ServerSignIn> signIn,
      Consumer<String> sharedLog,
      Runnable toolsChanged,
      ContentDirectory.Listener listener) {
    this.settings = settings;
    log = line -> sharedLog.accept("[" + settings.name() + "] " + credentials.mask(line));
    lists = new ServerLists(this::fetch, log, toolsChanged, listener);
    tools = lists.tools();
    connections = new ServerConnections(settings, credentials, signIn, log, lists);
    main = connections.main();
  }

  public ServerRunSettings settings() {
    return settings;
  }

  /** Its sign-ins, if each actor has their own. Then only its list of tools is shared. */
  public Optional<ServerSignIn> perActor() {
    return connections.perActor();
  }

  /** Says who the only client is, before that client makes any call. */
  public void expect(ServerCaller client) {
    connections.expect(client);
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
    ToolReply reply = connections.send(forwarded, tool);
    links.note(reply);
    return reply;
  }

  /** Logs a line that may hold the server's own words. */
  public void warn(String line) {
    log.accept(settings.address().redactor().clean(line));
  }

  /** Waits for the calls in flight, then closes. */
  public void retire() {
    connections.retire();
  }

  @Override
  public void close() {
    connections.close();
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
}
