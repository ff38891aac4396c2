package dev.capstile.app.wiring;

import dev.capstile.gateway.upstream.ServerNeeds;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.UnstartedServerTools;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.insight.alert.AlertSettings;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.config.ToolAnnotations;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.reload.ConfigReloader;
import dev.capstile.internal.reload.FileStamp;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.text.ShellWords;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.ledger.internal.store.Readers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a configuration file and says what it describes. Loading starts nothing and creates
 * nothing, and each method reads only the sections that it needs.
 */
public final class Installation {
  private final Path path;
  private final Set<String> variablesUsed = ConcurrentHashMap.newKeySet();
  private final FileStamp stamp;
  private ConfigurationFile file;
  private @Nullable ValidatedConfig validated;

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

  /** Adds the tools that a Java program's annotations declare, before any section is read. */
  public Installation withDeclared(List<ToolAnnotations> tools) {
    file = file.withDeclared(tools);
    return this;
  }

  /**
   * Watches the file for edits made since it was loaded, and hands each safe one to {@code apply}.
   */
  ConfigReloader<ValidatedConfig> reloader(Consumer<ValidatedConfig> apply) {
    return new ConfigReloader<>(path, stamp, validated(), () -> load(path).validated(), apply);
  }

  Path path() {
    return path;
  }

  /** Reads the ledger, which may not exist yet, without creating it. */
  public Readers ledger() {
    return Stores.read(file.store());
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

  /** The sign-ins to its servers, whose advice names this file unless it is the default one. */
  public SignIns signIns(Store store) {
    Path absolute = path.toAbsolutePath().normalize();
    boolean usual = absolute.equals(Path.of("capstile.yaml").toAbsolutePath());
    return new SignIns(store, usual ? "" : " -c " + ShellWords.of(absolute.toString()));
  }

  /** The file's policy, which takes none of the servers' secrets to read. */
  public Policy policy() {
    return Policy.compile(file.policy());
  }

  /** The policy of a file, checked against that file's tools. No secret is needed. */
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
            .map(
                server ->
                    UnstartedServerTools.mappings(
                        server.getKey(), server.getValue(), file.folder()));
    return Stream.concat(servers, Stream.of(AcpHost.mappings(file.folder())))
        .map(ServerMappings::guards)
        .toList();
  }

  /** Reads and checks every section. */
  public ValidatedConfig validated() {
    if (validated == null) {
      validated = ValidatedConfig.of(file);
    }
    return validated;
  }

  /**
   * What decides the calls of a coding agent's own tools. A hook is not given the variables that
   * the servers use, so if one is missing, only the policy and the mappings are checked.
   *
   * @param guarded more files that no agent may reach
   */
  public ConfigSnapshot settingsForHooks(List<Path> guarded) {
    List<Path> own = new ArrayList<>(guarded);
    ConfigSnapshot settings;
    try {
      settings = validated().settings();
      own.addAll(validated().ownFiles());
    } catch (InvalidConfiguration e) {
      if (variablesUsed.stream()
          .map(System::getenv)
          .allMatch(set -> set != null && !set.isEmpty())) {
        throw e;
      }
      settings = ConfigSnapshot.of(checkedPolicy(file), file);
      own.addAll(file.ownFiles());
      own.addAll(lockFile().ownFiles());
      own.addAll(UnstartedServerTools.read(file.root().find("servers"), file.folder()).ownFiles());
    }
    return settings.withOwnFiles(own);
  }

  /** The names of the environment variables that the whole file uses. */
  public Set<String> variablesUsed() {
    validated();
    return Set.copyOf(variablesUsed);
  }

  private @Nullable String variable(String name) {
    variablesUsed.add(name);
    return System.getenv(name);
  }
}
