package dev.capstile.app.cli.acp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.wiring.RunningGate;
import dev.capstile.app.wiring.Sandboxes;
import dev.capstile.gateway.door.acp.AgentSandbox;
import dev.capstile.gateway.process.ChildProcess;
import dev.capstile.gateway.process.Confinement;
import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.LineTransport;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.rpc.TransportEvent;
import dev.capstile.gateway.sandbox.DiskTree;
import dev.capstile.gateway.sandbox.Sandbox;
import dev.capstile.gateway.sandbox.SandboxSockets;
import dev.capstile.gateway.sandbox.SandboxSpec;
import dev.capstile.gateway.sandbox.SandboxUnavailable;
import dev.capstile.internal.call.CallerRules;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.scope.file.PathResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An ACP agent in a sandbox. The agent must answer {@code initialize} before the editor names a
 * folder. So if the first session's folder changes what the rules give, the agent is started again
 * there, and is told again what the editor had said.
 */
final class SandboxedAgent implements AgentSandbox, AutoCloseable {
  private static final Set<String> GREETINGS = Set.of("initialize", "authenticate");

  private final RunningGate running;
  private final Identity agent;
  private final LaunchCommand launch;
  private final Redactor redactor;
  private final Consumer<String> log;
  private final List<RpcMessage.Request> greetings = new CopyOnWriteArrayList<>();
  private volatile Started current;
  private boolean hasSession;

  private record Started(
      @Nullable Path folder, Sandbox sandbox, ChildProcess child, Transport transport) {}

  /** Starts the agent. {@code agent} is within its task, and has no folder bound. */
  SandboxedAgent(
      RunningGate running,
      Identity agent,
      LaunchCommand launch,
      Redactor redactor,
      Consumer<String> log)
      throws IOException {
    this.running = running;
    this.agent = agent;
    this.launch = launch;
    this.redactor = redactor;
    this.log = log;
    // An editor with no project open starts agents in the home folder, or in the root.
    Path here = launch.folder().toRealPath();
    this.current = start(Path.of(PathResolver.expandHome("~")).startsWith(here) ? null : here);
  }

  ChildProcess child() {
    return current.child();
  }

  @Override
  public synchronized void enter(Path folder) {
    Started old = current;
    if (!rulesIn(folder).equals(rulesIn(old.folder()))) {
      if (hasSession) {
        throw new IllegalArgumentException(
            "the agent's sandbox was made for %s; start another agent for %s"
                .formatted(old.folder(), folder));
      }
      try {
        current = greeted(start(folder));
      } catch (IOException | SandboxUnavailable e) {
        throw new IllegalArgumentException(
            "the agent cannot be started in " + folder + ": " + e.getMessage(), e);
      }
      old.child().close();
    }
    hasSession = true;
  }

  @Override
  public Path socketFolder() {
    return current.sandbox().sockets().folder();
  }

  @Override
  public List<String> clientOf(String socketName) {
    return SandboxSockets.clientOf(socketName);
  }

  @Override
  public @Nullable TransportEvent receive() throws IOException {
    while (true) {
      Started from = current;
      TransportEvent event = from.transport().receive();
      if (from.equals(current)) {
        return event;
      }
    }
  }

  @Override
  public void send(RpcMessage message) throws IOException {
    if (message instanceof RpcMessage.Request request && GREETINGS.contains(request.method())) {
      greetings.add(request);
    }
    current.transport().send(message);
  }

  @Override
  public Runnable keepMemory() {
    return current.transport().keepMemory();
  }

  @Override
  public void close() {
    current.child().close();
  }

  private Started greeted(Started started) throws IOException {
    try {
      for (RpcMessage.Request greeting : greetings) {
        started.transport().send(greeting);
        TransportEvent answer;
        do {
          answer = started.transport().receive();
          if (answer == null) {
            throw new IOException("it ended before it answered " + greeting.method());
          }
        } while (!(answer instanceof RpcMessage.Result || answer instanceof RpcMessage.Failure));
      }
      return started;
    } catch (IOException e) {
      started.child().close();
      throw e;
    }
  }

  private Started start(@Nullable Path folder) throws IOException {
    Identity caller = agent.in(folder);
    Sandboxes sandboxes = running.sandboxes();
    var made = new AtomicReference<Sandbox>();
    Confinement confinement =
        (command, environment, cwd, _) -> {
          SandboxSpec spec =
              sandboxes.spec(
                  running.gate(), caller, requireNonNullElse(folder, cwd), command, false);
          Sandbox sandbox = sandboxes.open(running.gate(), caller, spec, new DiskTree(), log);
          made.set(sandbox);
          return sandbox.asChild(command, environment);
        };
    ChildProcess child = ChildProcess.start(launch.in(confinement), redactor, log);
    return new Started(
        folder,
        requireNonNull(made.get()),
        child,
        new LineTransport(child.output(), child.input()));
  }

  private CallerRules rulesIn(@Nullable Path folder) {
    return running.gate().rulesOf(agent.in(folder));
  }
}
