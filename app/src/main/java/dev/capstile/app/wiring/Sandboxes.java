package dev.capstile.app.wiring;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.door.proxy.ProxyDoor;
import dev.capstile.gateway.sandbox.Bubblewrap;
import dev.capstile.gateway.sandbox.DiskTree;
import dev.capstile.gateway.sandbox.Sandbox;
import dev.capstile.gateway.sandbox.SandboxNetwork;
import dev.capstile.gateway.sandbox.SandboxSpec;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.Store;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.http.MachineProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes sandboxes that hide one configuration's files, each with a proxy door of its own. */
public final class Sandboxes {
  /** Unless the configuration says: longer than most clients wait for a connection. */
  private static final Duration APPROVAL_WAIT = Duration.ofMinutes(5);

  private final Store store;
  private final Supplier<ValidatedConfig> config;
  private final Supplier<List<Path>> ownFiles;
  private @Nullable Bubblewrap bubblewrap;

  Sandboxes(Store store, Supplier<ValidatedConfig> config, Supplier<List<Path>> ownFiles) {
    this.store = store;
    this.config = config;
    this.ownFiles = ownFiles;
  }

  /** What a sandbox for this caller is made from. */
  public SandboxSpec spec(
      LiveGate gate, Identity caller, Path folder, List<String> program, boolean hooked) {
    ValidatedConfig now = config.get();
    List<GuardedFiles> guards = new ArrayList<>(List.of(ServerMappings.launchFiles()));
    now.servers().forEach(server -> guards.add(server.mappings().guards()));
    return SandboxSpec.resolve(
        gate.rulesOf(caller), folder, program, ownFiles.get(), guards, hooked);
  }

  /** Tries bubblewrap, the first time. Throws {@code SandboxUnavailable} if it cannot be used. */
  public synchronized Bubblewrap bubblewrap() {
    if (bubblewrap == null) {
      bubblewrap = Bubblewrap.find(Path.of("").toAbsolutePath());
    }
    return bubblewrap;
  }

  /** A sandbox whose connections are calls of this caller. The caller of this method closes it. */
  public Sandbox open(
      LiveGate gate, Identity caller, SandboxSpec spec, DiskTree tree, Consumer<String> log)
      throws IOException {
    Duration wait = config.get().settings().approvals().callerWait();
    var door =
        new ProxyDoor(
            gate,
            caller,
            new ProxyDoor.Surroundings(
                InetAddress::getAllByName,
                new MachineProxy(System::getenv),
                wait.isZero() ? APPROVAL_WAIT : wait,
                log));
    return new Sandbox(bubblewrap(), spec, tree, new ProxyNetwork(door), ownFolder(), log);
  }

  /** The folder beside the configuration that no sandbox shows. */
  public Path ownFolder() {
    return config.get().file().folder().resolve(ConfigurationFile.OWN_FOLDER);
  }

  /** Lets these servers start in their sandboxes. */
  void host(List<ServerSpec> servers) {
    servers.stream()
        .flatMap(server -> Stream.ofNullable(server.sandbox()))
        .forEach(sandbox -> sandbox.startedBy(this::forServer));
  }

  /** A server's connections go into the same ledger, under the server's own rules. */
  private Sandbox forServer(
      Policy policy, Identity caller, List<String> program, Consumer<String> log)
      throws IOException {
    var gate = new LiveGate(store, store.clock(), config.get().settings().withPolicy(policy));
    Path folder = requireNonNull(caller.bindings().folder());
    return open(gate, caller, spec(gate, caller, folder, program, false), new DiskTree(), log);
  }

  private record ProxyNetwork(ProxyDoor door) implements SandboxNetwork {
    @Override
    public void serve(SocketChannel client) throws IOException {
      door.serve(client);
    }

    @Override
    public void forward(SocketChannel client, String origin) throws IOException {
      door.forward(client, origin);
    }

    @Override
    public List<String> refusals() {
      return door.refusals();
    }
  }
}
