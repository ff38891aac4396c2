package dev.capstile.app.wiring;

import dev.capstile.gateway.upstream.ServerNeeds;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.UnstartedServerTools;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.insight.alert.AlertSettings;
import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.PreflightChecker;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Verification;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.ledger.internal.postgres.PostgresCopy;
import dev.capstile.ledger.internal.sqlite.SqliteBackup;
import dev.capstile.ledger.internal.store.Readers;
import dev.capstile.policy.Preflight;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A configuration file and what it describes. Loading starts nothing and creates nothing, and each
 * method reads only the sections that it needs.
 */
public final class Installation {
  private final Path path;
  private final Set<String> variablesUsed = ConcurrentHashMap.newKeySet();
  private final FileStamp stamp;
  private final ConfigurationFile file;
  private @Nullable ValidatedConfig blueprint;

  private Installation(Path path) {
    this.path = path;
    // Before the read, so that an edit which comes between the two is noticed later.
    this.stamp = FileStamp.of(path);
    this.file = ConfigurationFile.load(path, this::variable);
  }

  /** Reads the file, with this process's environment variables. */
  public static Installation load(Path path) {
    if (Files.notExists(path)) {
      throw new Origin(path.toString(), 0)
          .error("the file does not exist; `capstile init` writes one, and -c FILE names another");
    }
    return new Installation(path);
  }

  /** Reads the ledger, which may not exist yet, without creating it. */
  public Readers ledger() {
    return Stores.read(file.store());
  }

  /** Writes a verified copy of a ledger to a new file. */
  public static Verification backUp(
      StoreLocation.Sqlite ledger, Path backup, ProgressListener progress) {
    return SqliteBackup.take(ledger.path(), backup, progress);
  }

  /** Moves a SQLite ledger into an empty database, and retires the file. */
  public static Verification copy(
      Path ledger, StoreLocation.Postgres database, ProgressListener progress) {
    return PostgresCopy.copy(ledger, database, progress);
  }

  /** Where its tools are pinned. */
  public LockFile lockFile() {
    return LockFile.in(file.folder());
  }

  /**
   * Tells this configuration from others that share its ledger. A SQLite ledger knows it by a
   * relative path, so that the two can be moved together.
   */
  String nameInLedger() {
    Path absolute = path.toAbsolutePath().normalize();
    Path name =
        file.store() instanceof StoreLocation.Sqlite(Path ledger)
            ? ledger.toAbsolutePath().normalize().relativize(absolute)
            : absolute;
    return JsonHash.SHA_256.of(name.toString());
  }

  /** Opens the ledger, and creates it if need be. The caller closes it. */
  public Store openStore() {
    return Stores.open(file.store());
  }

  /** Reads the ledger's audit, without creating it. */
  public AuditReader audit() {
    return ledger().audit();
  }

  /** The file's policy, which takes none of the servers' secrets to read. */
  public Policy policy() {
    return Policy.compile(file.policy());
  }

  /** The policy of a file, held against that file's tools. It too takes no secret to read. */
  public static Policy checkedPolicy(ConfigurationFile file) {
    Policy policy = Policy.compile(file.policy());
    ServerNeeds.of(file, List.of()).check(policy);
    return policy;
  }

  /** Where alerts go, which takes none of the servers' secrets to read. */
  public AlertSettings alertSettings() {
    return ValidatedConfig.alerts(file);
  }

  /** Whether any webhook is configured, which takes none of their secrets to tell. */
  public boolean hasWebhooks() {
    return file.root()
        .find("alerts")
        .flatMap(alerts -> alerts.find("webhooks"))
        .filter(webhooks -> !webhooks.entries().isEmpty())
        .isPresent();
  }

  /**
   * What the caller holds by the file and the live grants, beside what the terms require.
   *
   * @throws IllegalArgumentException if a parameter is malformed
   */
  public Preflight preflight(Identity caller, RunSpec terms) {
    Clock clock = Clock.systemUTC();
    Policy policy = new LiveGrants(ledger().grants(), clock).addTo(blueprint().policy());
    OwnFiles own = OwnFiles.of(blueprint().ownFiles());
    return new PreflightChecker(
            policy, own, caller.agentId(), caller.bindings(), null, clock.instant())
        .of(terms);
  }

  /** The agents, in the file's order. */
  public List<String> agentIds() {
    return List.copyOf(file.root().entries("agents").keySet());
  }

  /** The file itself. */
  public ConfigurationFile file() {
    return file;
  }

  /** What any server or editor guards, which takes none of the servers' secrets to read. */
  public List<GuardedFiles> guards() {
    Stream<ServerMappings> servers =
        file.root().find("servers").stream()
            .flatMap(ServerSpec::enabled)
            .map(server -> ServerMappings.read(server.getKey(), server.getValue(), file.folder()));
    return Stream.concat(servers, Stream.of(AcpHost.mappings(file.folder())))
        .map(ServerMappings::guards)
        .toList();
  }

  /** Reads and checks every section. */
  public ValidatedConfig blueprint() {
    if (blueprint == null) {
      blueprint = new ValidatedConfig(file);
    }
    return blueprint;
  }

  /** A gate that can start runs, and starts no server. The store stays the caller's to close. */
  public Gate gateWithoutTools(Store store) {
    ValidatedConfig sound = blueprint();
    var setup =
        new ConfigSnapshot(
            sound.policy(),
            ToolSource.of(List.of()),
            OwnFiles.of(sound.ownFiles()),
            sound.argsHash(),
            sound.writes(),
            sound.approvals());
    return new LiveGate(store, store.clock(), setup);
  }

  /** The entries of {@code tests}, which only {@code check} reads. */
  public List<YamlNode> tests() {
    return file.root().list("tests");
  }

  /**
   * What decides a call, with no grant and with tools that cannot run.
   *
   * @param whole false to read only the rules and the mappings, which take no secret; the files
   *     that other sections name are then not known to be the gate's own
   */
  public ConfigSnapshot rehearsal(boolean whole) {
    UnstartedServerTools.Tools tools =
        UnstartedServerTools.read(file.root().find("servers"), file.folder());
    List<Path> own = new ArrayList<>(whole ? blueprint().ownFiles() : lockFile().ownFiles());
    own.add(path.toAbsolutePath());
    own.add(file.folder().resolve(ConfigurationFile.OWN_FOLDER));
    own.addAll(tools.ownFiles());
    return new ConfigSnapshot(
        whole ? blueprint().policy() : checkedPolicy(file),
        tools.source(),
        OwnFiles.of(own),
        JsonHash.SHA_256,
        WriteSettings.DEFAULT,
        ApprovalSettings.DEFAULT);
  }

  /** Opens the ledger and starts the servers, unless the file has a mistake anywhere. */
  public RunningGate start() {
    return start(new Upstreams(), false);
  }

  private RunningGate start(Upstreams upstreams, boolean onlyToLook) {
    ValidatedConfig sound = blueprint();
    // Before the ledger is opened, so that a damaged lock file leaves nothing behind.
    var lock = new LockFileWatcher(lockFile());
    Store store = openStore();
    var pins = new LivePins(lock, store.journal(), nameInLedger(), onlyToLook);
    return new RunningGate(path, stamp, sound, pins, store, upstreams);
  }

  /** As {@link #start()}, but the servers start at the first request of the only MCP client. */
  public RunningGate startForOneClient() {
    return start(new Upstreams().forOneClient(), false);
  }

  /** As {@link #start()}, for a command that calls no tool. It pins none. */
  public RunningGate startToLook() {
    return start(new Upstreams(), true);
  }

  /** The names of the environment variables that the whole file uses. */
  public Set<String> variablesUsed() {
    blueprint();
    return Set.copyOf(variablesUsed);
  }

  private @Nullable String variable(String name) {
    variablesUsed.add(name);
    return System.getenv(name);
  }
}
