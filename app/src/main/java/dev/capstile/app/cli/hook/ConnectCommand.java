package dev.capstile.app.cli.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.CallerOptions;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.ClientSetup;
import dev.capstile.app.client.GateCommand;
import dev.capstile.app.client.HookStatus;
import dev.capstile.app.init.NewFiles;
import dev.capstile.app.init.ServerMove;
import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.door.hook.HookClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile connect}: puts the gate into a coding agent's settings. */
@Command(
    name = "connect",
    description = {
      "Install the hooks that take a coding agent's own tools through the gate.",
      "All other settings stay, and a backup is kept. Exits 3 if the hooks would not fire."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile connect claude-code")
public final class ConnectCommand extends Subcommand {
  @Mixin ClientOptions target = new ClientOptions();

  @Option(
      names = "--agent",
      paramLabel = "AGENT",
      description = "The agent whose capabilities apply (default: the one named CLIENT).")
  @Nullable String agent;

  @Option(
      names = "--check",
      description = "Change no setting: run the installed hook on a call that it must block.")
  boolean check;

  @Option(
      names = "--servers",
      negatable = true,
      description = "Put the client's MCP servers behind the gate too (default: ask).")
  @Nullable Boolean servers;

  @Option(
      names = "--skip-prompts",
      description = "Let a call that the policy allows skip Claude Code's own prompt.")
  boolean skipPrompts;

  @Mixin CallerOptions caller = new CallerOptions();
  @Mixin TaskOptions task = new TaskOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    ClientFiles files = target.files(terminal);
    Path file = ClientOptions.absolute(config.pathOrDefaultIn(files.project()));
    Installation installation = Installation.load(file);
    var status = new HookStatus(files, file);
    if (!check) {
      connect(files, gate(files, installation, file), installation);
    }
    Optional<String> fault = status.fault();
    if (check && fault.isEmpty()) {
      fault = HookProbe.fault(status, installation);
    }
    if (fault.isPresent()) {
      terminal.error(files.client().code() + " is not gated: " + fault.get());
      return ExitCode.BLOCKED;
    }
    terminal.println(
        check
            ? "The hook fires: it blocked a test write to the policy, and the audit has it."
            : "From its next start, %s asks the gate before each tool. To test that, add --check."
                .formatted(files.client().code()));
    if (files.client() == HookClient.GEMINI && !target.user) {
      terminal.println("Gemini CLI runs a project's hooks only once you trust its folder.");
    }
    return ExitCode.OK;
  }

  /** The command for the hooks. Its flags are checked here, or a mistake would fail every hook. */
  private GateCommand gate(ClientFiles files, Installation installation, Path file) {
    if (skipPrompts && files.client() != HookClient.CLAUDE_CODE) {
      throw new UsageError("--skip-prompts is for claude-code; no other client has a safe way to");
    }
    List<String> known = installation.agentIds();
    String id =
        requireNonNullElse(agent, known.size() == 1 ? known.getFirst() : files.client().code());
    UsageError.ifUnknownAgent(id, known);
    caller.identity(id);
    task.terms(installation.settingsForHooks(List.of())::policy);
    return new GateCommand(
        file, id, Stream.concat(caller.words().stream(), task.words().stream()).toList());
  }

  private void connect(ClientFiles files, GateCommand gate, Installation installation)
      throws IOException {
    var setup = new ClientSetup(files, target.user, gate.config());
    setup.addHooks(gate, skipPrompts ? List.of("--skip-prompts") : List.of());
    var move = new ServerMove(files, target.user, gate, installation.file());
    move.staying()
        .forEach((name, why) -> terminal.note(name + " stays in the client: " + why + "."));
    boolean moves = !move.names().isEmpty() && wants(move.names());
    if (moves) {
      setup.replaceServers(move.names(), move.entry());
      move.addToConfiguration();
    }
    // Backups may go into the gate's own folder, which git must ignore by then.
    NewFiles.makeOwnFolder(gate.config());
    setup.write().forEach(terminal::println);
    if (moves) {
      terminal.println("Behind the gate: " + String.join(", ", move.names()) + ".");
      move.notes().forEach(note -> terminal.note("Note: " + note + "."));
    }
  }

  private boolean wants(List<String> names) throws IOException {
    if (servers != null) {
      return servers;
    }
    String listed = String.join(", ", names);
    if (!terminal.isWatched()) {
      terminal.note("To put the MCP servers " + listed + " behind the gate too, add --servers.");
      return false;
    }
    terminal.note("Put the MCP servers " + listed + " behind the gate too? [Y/n]");
    String answer = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
    return answer != null && answer.strip().matches("(?i)|y|yes");
  }
}
