package dev.capstile.app.wiring;

import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.reload.ConfigReloader;
import dev.capstile.internal.store.Store;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.running.GateLifetime;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A gate with its open ledger and its running servers. They end with it, or with the process. */
public final class RunningGate implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(RunningGate.class.getName());

  /** How long calls may finish if there is no HTTP door: about what a person will wait. */
  private static final Duration DRAIN = Duration.ofSeconds(10);

  /** Calls that were cut off have only a commit left to make, which waits ten seconds at most. */
  private static final Duration LAST_COMMITS = Duration.ofSeconds(10);

  private final ValidatedConfig first;
  private final LivePins pins;
  private final Store store;
  private final Upstreams upstreams;
  private final LiveGate gate;
  private final McpDoor mcp;
  private final HttpServices http;
  private final ConfigReloader<ValidatedConfig> reloader;
  private final Monitoring monitoring;
  private final GateLifetime lifetime;
  private final Sandboxes sandboxes;

  private volatile ValidatedConfig current;

  private RunningGate(Installation installation, Upstreams upstreams, boolean onlyToLook) {
    this.upstreams = upstreams;
    this.first = installation.validated();
    this.current = first;
    // Before the ledger is opened, so that a damaged lock file leaves nothing behind.
    var lock = new LockFileWatcher(installation.lockFile());
    this.store = installation.openStore();
    this.sandboxes = new Sandboxes(store, () -> current, () -> ownFilesOf(current));
    this.pins = new LivePins(lock, store.journal(), installation.nameInLedger(), onlyToLook);
    this.monitoring = new Monitoring(store, first);
    SignIns signIns = installation.signIns(store);
    upstreams.signInWith(signIns);
    this.http = new HttpServices(store, first.serve(), signIns, upstreams::perActor);
    this.reloader = installation.reloader(next -> apply(installation.path(), next));
    this.lifetime = new GateLifetime(this::stop);
    try {
      this.gate = new LiveGate(store, store.clock(), snapshotOf(first));
      monitoring.trace(gate);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    this.mcp = new McpDoor(gate, upstreams.directory(), this::instructions);
    upstreams.onToolsChanged(gate::toolsChanged);
  }

  /** Opens the ledger and starts the servers, unless the file has a mistake anywhere. */
  public static RunningGate start(Installation installation) {
    return new RunningGate(installation, new Upstreams().announcingLateServers(), false);
  }

  /** As {@link #start}, but the servers start at the first request of the only MCP client. */
  public static RunningGate startForOneClient(Installation installation) {
    return new RunningGate(
        installation, new Upstreams().announcingLateServers().forOneClient(), false);
  }

  /** As {@link #start}, for a command that calls no tool. It pins none. */
  public static RunningGate startToLook(Installation installation) {
    return new RunningGate(installation, new Upstreams(), true);
  }

  public LiveGate gate() {
    return gate;
  }

  /** What the MCP servers offer beside tools. */
  public ContentDirectory directory() {
    return upstreams.directory();
  }

  /** The MCP door to this gate, for any transport. */
  public McpDoor mcp() {
    return mcp;
  }

  /** A sentence for each server that has never been up, so that its tools are unknown. */
  public List<String> outages() {
    return List.copyOf(upstreams.outages().values());
  }

  /** A sentence for each tool that its pin keeps from running. */
  public List<String> withheld() {
    return pins.withheld();
  }

  /** Whether the configuration now lets this agent's calls be approved in its MCP client. */
  public boolean approvesInClient(String agentId) {
    return current.approvedInClient().contains(agentId);
  }

  /** Makes sandboxes that hide this gate's files. */
  public Sandboxes sandboxes() {
    return sandboxes;
  }

  /** What operators do with this gate. */
  public OperatorActions operations() {
    return new OperatorActions(store, () -> current.settings().writes());
  }

  /** The logins and the console of this gate. */
  public HttpServices http() {
    return http;
  }

  /**
   * From now on, applies edits of the file and of its pins, including any made since it was loaded,
   * announces grants, delivers alerts, and tidies the ledger while no call does.
   */
  public void watch() {
    monitoring.deliverAlerts();

    lifetime.repeat(reloader::look);
    lifetime.repeat(() -> pins.look(gate::toolsChanged));
    lifetime.repeat(gate::announceGrants);
    lifetime.repeat(gate::tidy);
    lifetime.repeat(http::tidy);
  }

  /**
   * Opens the HTTP door, which ends with this gate, and starts to summarize the ledger.
   *
   * @param address null for the configured one
   */
  public synchronized HttpDoor serve(@Nullable ListenAddress address) throws IOException {
    return http.open(address, gate, mcp, monitoring, operations(), () -> current.policy());
  }

  /** Takes no more calls, and gives those in flight their time. */
  public void drain() {
    drain(null);
  }

  LivePins pins() {
    return pins;
  }

  Set<String> serverNames() {
    return current.servers().stream().map(ServerSpec::name).collect(Collectors.toSet());
  }

  /** Returns once the gate has ended, as it does when the process is told to. */
  public void awaitEnd() throws InterruptedException {
    lifetime.awaitEnd();
  }

  @Override
  public void close() {
    lifetime.close();
  }

  /**
   * The calls in flight get their time, and then the servers end; no edit may start one after that.
   * The calls that this cuts off are recorded, and answered, before the door and the ledger close.
   */
  private synchronized void stop() {

    try (store;
        pins;
        monitoring;
        http) {
      // There is no gate if the constructor failed.
      if (gate == null) {
        upstreams.close();
        return;
      }
      drain(http.door());
      upstreams.close();
      gate.awaitIdle(LAST_COMMITS);
    }
  }

  private String instructions(Identity caller) {
    return ServerInstructions.of(current.servers(), pins.accepted(), gate.usableBy(caller));
  }

  private void drain(@Nullable HttpDoor door) {
    gate.stopTakingCalls();
    mcp.endWaits();
    if (door == null) {
      gate.awaitIdle(DRAIN);
    } else {
      door.drain();
    }
  }

  private synchronized void apply(Path file, ValidatedConfig next) {
    if (lifetime.isEnding()) {
      return;
    }
    current = next;
    gate.apply(snapshotOf(next));
    monitoring.apply(file, next);
    if (!next.store().equals(first.store())) {
      LOG.log(
          Level.WARNING,
          () -> file + ": a changed 'store' needs a restart; until then the old ledger is used");
    }
    if (http.door() != null && !next.serve().equals(first.serve())) {
      LOG.log(Level.WARNING, () -> file + ": a changed 'serve' needs a restart");
    }
  }

  private synchronized ConfigSnapshot snapshotOf(ValidatedConfig config) {
    sandboxes.host(config.servers());
    return config
        .settings()
        .withOwnFiles(ownFilesOf(config))
        .withTools(pins.configure(upstreams.configure(config.servers()), config.servers()));
  }

  /** The first configuration's own files stay protected too, because its ledger stays open. */
  private List<Path> ownFilesOf(ValidatedConfig config) {
    return Stream.concat(first.ownFiles().stream(), config.ownFiles().stream()).distinct().toList();
  }
}
