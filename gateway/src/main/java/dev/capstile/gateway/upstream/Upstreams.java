package dev.capstile.gateway.upstream;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.upstream.declared.DeclaredTool;
import dev.capstile.gateway.upstream.mcp.HostedServer;
import dev.capstile.gateway.upstream.mcp.ServerDescription;
import dev.capstile.gateway.upstream.mcp.ServerRunSettings;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.tool.ToolSource;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Owns the servers' processes, across changes of configuration. Safe for concurrent use. */
public final class Upstreams implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Upstreams.class.getName());

  /** Servers that start side by side are mostly up within this time of each other. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final Consumer<String> log;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Set<HostedServer> running = ConcurrentHashMap.newKeySet();

  /** Weak, as a tool that an edit has replaced matters only while a call of it runs. */
  private final Set<DeclaredTool> declared = Collections.newSetFromMap(new WeakHashMap<>());

  private final HeldCredentials credentials = new HeldCredentials();
  private final ServerDirectory directory = new ServerDirectory();
  private List<HostedServer> configured = List.of();
  private Optional<SignIns> signIns = Optional.empty();
  private boolean waitsForAll = true;
  private boolean closed;

  /** With no server yet. What servers have to say is logged. */
  public Upstreams() {
    this(line -> LOG.log(Level.INFO, line));
  }

  Upstreams(Consumer<String> log) {
    this.log = log;
  }

  /**
   * For a gate with one client. Servers start at its first request, which is waiting already, so
   * that each is told what that client can do.
   */
  public Upstreams forOneClient() {
    directory.awaitClient();
    return this;
  }

  /** Lets the servers that are configured after this sign in. {@code kept} is closed with them. */
  public synchronized void signInWith(SignIns kept) {
    signIns = Optional.of(kept);
  }

  /** The sign-ins to the server of this name, if it has {@code per_actor}. */
  public Optional<ServerSignIn> perActor(String name) {
    return Optional.ofNullable(byName(HostedServer::perActor).get(name));
  }

  /** For clients that are told of changes: no list waits long for one server if another is up. */
  public synchronized Upstreams announcingLateServers() {
    waitsForAll = false;
    return this;
  }

  /**
   * Makes these the servers, and returns their tools without waiting for any to start. A server
   * whose {@link ServerRunSettings} is unchanged keeps its process. The others end once their calls
   * have.
   */
  public synchronized ToolSource configure(List<ServerSpec> specs) {
    if (closed) {
      throw new IllegalStateException("the servers have been stopped");
    }
    credentials.addAll(
        specs.stream().flatMap(spec -> spec.secrets().credentials().stream()).toList());
    List<McpServerTools> mcp = new ArrayList<>();
    List<ServerTools> offers = new ArrayList<>();
    for (ServerSpec spec : specs) {
      switch (spec.kind()) {
        case ServerSpec.Mcp kind -> {
          mcp.add(new McpServerTools(spec, serverFor(kind.settings()), kind));
          offers.add(mcp.getLast());
        }
        case ServerSpec.Declared(var tools) -> {
          declared.addAll(tools);
          offers.add(new DeclaredServerTools(spec, tools, credentials, log));
        }
      }
    }
    List<HostedServer> servers = mcp.stream().map(McpServerTools::server).toList();
    configured.stream().filter(server -> !servers.contains(server)).forEach(this::retire);
    configured = servers;
    if (!waitsForAll) {
      CompletableFuture<?> anyUp =
          offers.size() > mcp.size()
              ? CompletableFuture.completedFuture(true)
              : CompletableFuture.anyOf(
                  servers.stream().map(HostedServer::up).toArray(CompletableFuture<?>[]::new));
      servers.forEach(server -> server.limitWait(anyUp, PATIENCE));
    }
    directory.configure(mcp);
    return new ToolCatalog(offers, mcp.stream().flatMap(offer -> offer.uses().stream()).toList());
  }

  /** What the configured servers offer beside tools. It follows each change of configuration. */
  public ContentDirectory directory() {
    return directory;
  }

  /**
   * By their names, the servers that have never listed their tools, each with a sentence on why.
   */
  public Map<String, String> outages() {
    return byName(HostedServer::outage);
  }

  /** By their names, what the servers that have been up have listed. */
  public Map<String, ServerDescription> listings() {
    return byName(HostedServer::listing);
  }

  /** Calls {@code listener} whenever a server's tools differ from what callers may have seen. */
  public void onToolsChanged(Runnable listener) {
    listeners.add(listener);
  }

  /**
   * Cuts off the calls in flight. Ends every server, side by side, and waits until they are gone.
   */
  @Override
  public synchronized void close() {
    closed = true;
    declared.forEach(DeclaredTool::cutOff);
    try (ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor()) {
      running.forEach(server -> closing.execute(server::close));
    }
    signIns.ifPresent(SignIns::close);
  }

  private synchronized <T> Map<String, T> byName(Function<HostedServer, Optional<T>> fact) {
    Map<String, T> facts = new LinkedHashMap<>();
    configured.forEach(
        server -> fact.apply(server).ifPresent(it -> facts.put(server.settings().name(), it)));
    return facts;
  }

  private HostedServer serverFor(ServerRunSettings settings) {
    return configured.stream()
        .filter(server -> server.settings().equals(settings))
        .findAny()
        .orElseGet(() -> host(settings));
  }

  private HostedServer host(ServerRunSettings settings) {
    Runnable toolsChanged = () -> listeners.forEach(Runnable::run);
    Optional<ServerSignIn> signIn =
        signIns.flatMap(kept -> settings.address().signIn(kept, credentials));
    var server = new HostedServer(settings, credentials, signIn, log, toolsChanged, directory);
    running.add(server);
    return server;
  }

  private void retire(HostedServer server) {
    Thread.startVirtualThread(
        () -> {
          server.retire();
          running.remove(server);
        });
  }
}
