package dev.capstile.gateway.sandbox;

import dev.capstile.gateway.process.Confinement;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.PolicyReader;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.rules.KnownTools;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.PathResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's {@code sandbox} key. Two are equal if they say the same, so an edit restarts it. */
public final class ServerSandbox implements Confinement {
  private final String agentId;
  private final Policy policy;
  private final Path folder;
  private volatile @Nullable Host host;

  /** The gate that starts the server. */
  public interface Host {
    /** A sandbox under the server's own policy, which has this caller as its one agent. */
    Sandbox open(Policy policy, Identity caller, List<String> command, Consumer<String> log)
        throws IOException;
  }

  /** Reads the key. The rules' relative paths start at {@code configFolder}. */
  public ServerSandbox(String server, YamlNode sandbox, Path configFolder) {
    sandbox.allowOnly("allow", "deny", "roles");
    this.agentId = "server:" + server;
    this.folder = configFolder;
    this.policy = Policy.compile(PolicyReader.ofOneAgent(agentId, sandbox, configFolder));
    KnownTools.ofConfiguration(List.of()).check(policy);
  }

  /** Must be called before the server is started. */
  public void startedBy(Host gate) {
    host = gate;
  }

  @Override
  public Confined confine(
      List<String> command, Map<String, String> environment, Path cwd, Consumer<String> log)
      throws IOException {
    Host gate = host;
    if (gate == null) {
      throw new IOException("it has a sandbox, which only the capstile program can make");
    }
    Identity caller = Identity.of(agentId).in(PathResolver.realPath(cwd));
    try {
      return gate.open(policy, caller, command, log).asChild(command, environment);
    } catch (SandboxUnavailable e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ServerSandbox that
        && policy.hash().equals(that.policy.hash())
        && folder.equals(that.folder);
  }

  @Override
  public int hashCode() {
    return policy.hash().hashCode();
  }
}
