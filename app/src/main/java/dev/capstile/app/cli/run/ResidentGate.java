package dev.capstile.app.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.capstile.app.client.GateCommand;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Field;
import dev.capstile.gateway.door.hook.HookAnswer;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.gateway.door.hook.HookDoor;
import dev.capstile.gateway.door.hook.HookEnvironment;
import dev.capstile.gateway.door.hook.HookEvent;
import dev.capstile.gateway.door.mcp.StdioDoor;
import dev.capstile.gateway.process.Executables;
import dev.capstile.gateway.sandbox.Sandbox;
import dev.capstile.gateway.sandbox.SandboxSockets;
import dev.capstile.gateway.upstream.profile.ClientProfile;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.text.Escapes;
import dev.capstile.internal.text.ResourceText;
import dev.capstile.internal.text.ShellWords;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.service.gate.LiveGate;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The hook and MCP doors, for the program in a sandbox. Whatever runs there can send any event, so
 * it is the agent and no more: nothing that it says counts as a person's approval.
 */
final class ResidentGate {
  /** A script that stands in for {@code capstile}, inside. */
  static final Path PROGRAM = SandboxSockets.INSIDE.resolve("capstile");

  private static final int HOOK_PORT = 31281;
  private static final int MAX_LISTED = 20;

  private final RunningGate running;
  private final Identity caller;
  private final @Nullable HookClient hooked;
  private final Map<HookClient, HookDoor> doors = new ConcurrentHashMap<>();
  private final Set<String> refusals = Collections.synchronizedSet(new LinkedHashSet<>());

  /** {@code hooked} is the client whose hooks this run sets up, if any. */
  ResidentGate(RunningGate running, Identity caller, @Nullable HookClient hooked) {
    this.running = running;
    this.caller = caller;
    this.hooked = hooked;
  }

  /** Opens the doors. Hooks and MCP entries that name the real launcher reach them too. */
  void serveIn(Sandbox sandbox, Path project) throws IOException {
    SandboxSockets sockets = sandbox.sockets();
    sockets.listen("hook", this::answerHook);
    sockets.forward("127.0.0.1", HOOK_PORT, "hook");
    sockets.listen("mcp", this::serveMcp);
    Path script = sockets.folder().resolve("capstile");
    Files.writeString(script, script());
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("r-x------"));
    Path launcher = Path.of(GateCommand.launcher());
    if (launcher.isAbsolute() && !launcher.startsWith(project)) {
      sandbox.mount(script, launcher, false);
    }
  }

  /** Does in the background, while the client starts, what its first hook would wait for. */
  void warmUp() {
    HookClient client = hooked;
    if (client != null) {
      Thread.startVirtualThread(
          () -> {
            var _ = door(client);
            var _ = running.gate().rulesOf(caller, _ -> true);
          });
    }
  }

  /** What the hooks have refused. */
  List<String> refusals() {
    synchronized (refusals) {
      return List.copyOf(refusals);
    }
  }

  private String script() throws IOException {
    String shell =
        Executables.find("bash", "/usr/bin:/bin:/usr/local/bin")
            .map(Path::toString)
            .orElse("/bin/sh");
    return ResourceText.of(ResidentGate.class, "capstile.sh")
        .replace("#!/bin/bash", "#!" + shell)
        .replace("@HOOKED@", hooked == null ? "none" : hooked.code())
        .replace("@PORT@", String.valueOf(HOOK_PORT))
        .replace("@HOOK@", line(SandboxSockets.clientOf("hook")))
        .replace("@MCP@", line(SandboxSockets.clientOf("mcp")));
  }

  private static String line(List<String> words) {
    return words.stream().map(ShellWords::of).collect(joining(" "));
  }

  private void serveMcp(SocketChannel client) {
    StdioDoor.serve(
        running.mcp(), caller, Channels.newInputStream(client), Channels.newOutputStream(client));
  }

  /**
   * The request is the client's name on a line, and the event up to a zero byte. The answer is the
   * exit code on a line, standard output on a line, and then standard error.
   */
  private void answerHook(SocketChannel client) throws IOException {
    var in = new BufferedInputStream(Channels.newInputStream(client));
    String name = new String(readUntil('\n', in, 100), UTF_8);
    HookAnswer answer = answer(name, readUntil(0, in, Json.MAX_BYTES + 1));
    if (answer.exitCode() != 0) {
      boolean room = refusals.size() < MAX_LISTED;
      refusals.add(room ? answer.err() : "more calls were refused; 'capstile audit' lists them");
    }
    String reply =
        answer.exitCode() + "\n" + answer.out() + "\n" + Escapes.line(answer.err()) + "\n";
    Channels.newOutputStream(client).write(reply.getBytes(UTF_8));
  }

  private HookAnswer answer(String name, byte[] input) {
    Optional<HookClient> client = HookClient.named(name);
    if (client.isEmpty()) {
      return HookAnswer.failure("--client must be claude-code, codex or gemini");
    }
    try {
      HookEvent event = HookEvent.read(client.get(), input);
      return event.needsGate() ? door(client.get()).answer(event) : HookAnswer.PASS;
    } catch (Refusal | StoreException e) {
      return HookAnswer.failure(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      return HookAnswer.internalError(e);
    }
  }

  private HookDoor door(HookClient client) {
    return doors.computeIfAbsent(
        client,
        _ ->
            new HookDoor(
                running.gate(),
                new Hooks(running.gate(), caller, ClientProfile.of(client.code()))));
  }

  private static byte[] readUntil(int end, InputStream in, int most) throws IOException {
    var bytes = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != end; next = in.read()) {
      if (bytes.size() < most) {
        bytes.write(next);
      }
    }
    return bytes.toByteArray();
  }

  private record Hooks(LiveGate gate, Identity agent, ClientProfile profile)
      implements HookEnvironment {
    private static final Pattern OWN_TOOL =
        Pattern.compile("(?:mcp__capstile__|mcp_capstile_)(.+)");

    @Override
    public Identity caller(String session) {
      return agent.bind(Field.SESSION_ID, session);
    }

    @Override
    public GatedTool tool(String name, Path folder) {
      return profile.tool(name, folder);
    }

    /** The run's own entry has the name {@code capstile}, and beats a project's of that name. */
    @Override
    public boolean isGatedOverMcp(HookEvent event) {
      Matcher tool = OWN_TOOL.matcher(event.tool());
      return tool.matches()
          && event.json().at("/mcp_server/name").asString("capstile").equals("capstile")
          && event.json().at("/mcp_context/server_name").asString("capstile").equals("capstile")
          && gate.definition(tool.group(1)).isPresent();
    }

    @Override
    public boolean personMayAnswer() {
      return false;
    }

    @Override
    public boolean mayAnswer(String approvalId) {
      return false;
    }

    @Override
    public void approve(Approval request) {
      throw new IllegalStateException("nobody in a sandbox may approve");
    }

    @Override
    public boolean skipsPrompts() {
      return false;
    }

    /** The run's settings are read-only, and beat the others. */
    @Override
    public Optional<String> whyHooksAreOff() {
      return Optional.empty();
    }
  }
}
