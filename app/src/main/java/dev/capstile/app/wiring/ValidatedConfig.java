package dev.capstile.app.wiring;

import dev.capstile.gateway.door.http.ServeSettings;
import dev.capstile.gateway.upstream.ServerNeeds;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.insight.alert.AlertSettings;
import dev.capstile.insight.trace.TraceSettings;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.reload.ReloadableConfig;
import dev.capstile.internal.rules.GrantedRule;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicyLint;
import dev.capstile.internal.store.Store;
import dev.capstile.service.gate.LiveGate;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A configuration of which every section has been read and checked. Nothing has been started.
 *
 * @param settings the policy and the pipeline's settings, with no tools or own files yet
 * @param ownFiles the files that no agent may reach
 */
public record ValidatedConfig(
    ConfigurationFile file,
    ConfigSnapshot settings,
    List<ServerSpec> servers,
    List<NeedShape> frameworkNeeds,
    List<String> approvedInClient,
    ServeSettings serve,
    AlertSettings alerts,
    @Nullable TraceSettings tracing,
    StoreLocation store,
    List<Path> ownFiles)
    implements ReloadableConfig {

  static ValidatedConfig of(ConfigurationFile file) {
    YamlNode root = file.root();
    Policy policy = Policy.compile(file.policy());
    List<ServerSpec> servers =
        root.find("servers").stream()
            .flatMap(node -> ServerSpec.readAll(node, file.folder()).stream())
            .map(server -> server.under(policy.spec()))
            .toList();
    ServerNeeds.of(file, servers).check(policy);
    ServeSettings serve = root.find("serve").map(ServeSettings::read).orElse(ServeSettings.DEFAULT);
    List<Path> ownFiles = new ArrayList<>(file.ownFiles());
    ownFiles.addAll(serve.ownFiles());
    ownFiles.addAll(LockFile.in(file.folder()).ownFiles());
    servers.forEach(server -> ownFiles.addAll(server.ownFiles()));
    return new ValidatedConfig(
        file,
        ConfigSnapshot.of(policy, file),
        servers,
        file.frameworkMappings().shapes(),
        file.agentsApprovedInClient(),
        serve,
        alerts(file),
        root.find("tracing").map(TraceSettings::read).orElse(null),
        file.store(),
        List.copyOf(ownFiles));
  }

  static AlertSettings alerts(ConfigurationFile file) {
    return file.root().find("alerts").map(AlertSettings::read).orElse(AlertSettings.OFF);
  }

  @Override
  public Policy policy() {
    return settings.policy();
  }

  @Override
  public List<Path> secretFiles() {
    return servers.stream().flatMap(server -> server.secrets().files().stream()).toList();
  }

  /** A gate that starts no server, and so has no tools. The store stays the caller's to close. */
  public LiveGate gateWithoutTools(Store store) {
    return new LiveGate(store, store.clock(), settings.withOwnFiles(ownFiles));
  }

  /** What is valid in the policy but probably not meant. */
  public List<String> warnings(Instant now) {
    return PolicyLint.warnings(policy(), needs(), now).stream().map(Object::toString).toList();
  }

  /** What will keep a grant from doing all that it says. */
  public List<String> warnings(GrantedRule grant, Instant now) {
    return PolicyLint.warnings(policy(), grant, needs(), now);
  }

  private List<NeedShape> needs() {
    // Any agent may be run behind an editor, whose files and terminals need no server.
    return Stream.concat(
            AcpHost.mappings(file.folder()).shapes().stream()
                .filter(need -> !need.name().startsWith("tool.")),
            Stream.concat(
                servers.stream().flatMap(server -> server.shapes().stream()),
                frameworkNeeds.stream()))
        .toList();
  }
}
