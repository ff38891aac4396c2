package dev.capstile.app.wiring;

import dev.capstile.gateway.door.http.ServeSettings;
import dev.capstile.gateway.upstream.ServerNeeds;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.pin.LockFile;
import dev.capstile.insight.alert.AlertSettings;
import dev.capstile.insight.trace.TraceSettings;
import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.GrantedRule;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicyLint;
import dev.capstile.internal.writes.WriteSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole configuration, read and found sound. Nothing of it runs yet. */
public final class ValidatedConfig {
  private final ConfigurationFile file;
  private final Policy policy;
  private final List<ServerSpec> servers;
  private final List<NeedShape> frameworkNeeds;
  private final @Nullable JsonHash argsHash;
  private final WriteSettings writes;
  private final ApprovalSettings approvals;
  private final List<String> approvedInClient;
  private final ServeSettings serve;
  private final AlertSettings alerts;
  private final @Nullable TraceSettings tracing;
  private final Path folder;
  private final StoreLocation store;
  private final List<Path> ownFiles;

  ValidatedConfig(ConfigurationFile file) {
    this.file = file;
    Optional<YamlNode> section = file.root().find("servers");
    policy = Policy.compile(file.policy());
    servers = section.map(node -> ServerSpec.readAll(node, file.folder())).orElse(List.of());
    ServerNeeds.of(file, servers).check(policy);
    frameworkNeeds = file.frameworkMappings().shapes();
    argsHash = file.argsHash();
    writes = file.writes();
    approvals = file.approvals();
    approvedInClient = file.agentsApprovedInClient();
    serve = file.root().find("serve").map(ServeSettings::read).orElse(ServeSettings.DEFAULT);
    alerts = alerts(file);
    tracing = file.root().find("tracing").map(TraceSettings::read).orElse(null);
    folder = file.folder();
    store = file.store();
    ownFiles = new ArrayList<>(file.ownFiles());
    ownFiles.addAll(serve.ownFiles());
    ownFiles.addAll(LockFile.in(file.folder()).ownFiles());
    servers.forEach(server -> ownFiles.addAll(server.ownFiles()));
  }

  public Policy policy() {
    return policy;
  }

  public List<ServerSpec> servers() {
    return servers;
  }

  /** What is valid in the policy but probably not meant. */
  public List<String> warnings(Instant now) {
    return PolicyLint.warnings(policy, needs(), now).stream().map(Object::toString).toList();
  }

  /** What will keep a grant from doing all that it says. */
  public List<String> warnings(GrantedRule grant, Instant now) {
    return PolicyLint.warnings(policy, grant, needs(), now);
  }

  private List<NeedShape> needs() {
    // Any agent may be run behind an editor, whose files and terminals need no server.
    return Stream.concat(
            AcpHost.mappings(folder).shapes().stream()
                .filter(need -> !need.name().startsWith("tool.")),
            Stream.concat(
                servers.stream().flatMap(server -> server.shapes().stream()),
                frameworkNeeds.stream()))
        .toList();
  }

  StoreLocation store() {
    return store;
  }

  List<Path> ownFiles() {
    return List.copyOf(ownFiles);
  }

  ServeSettings serve() {
    return serve;
  }

  static AlertSettings alerts(ConfigurationFile file) {
    return file.root().find("alerts").map(AlertSettings::read).orElse(AlertSettings.OFF);
  }

  AlertSettings alerts() {
    return alerts;
  }

  @Nullable TraceSettings tracing() {
    return tracing;
  }

  ApprovalSettings approvals() {
    return approvals;
  }

  List<String> approvedInClient() {
    return approvedInClient;
  }

  WriteSettings writes() {
    return writes;
  }

  @Nullable JsonHash argsHash() {
    return argsHash;
  }

  /** What it was read from. */
  ConfigurationFile file() {
    return file;
  }
}
