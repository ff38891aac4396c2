package dev.capstile.app.cli.acp;

import dev.capstile.app.cli.approval.ClientApprover;
import dev.capstile.app.cli.common.CallerOptions;
import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.AcpHost;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Field;
import dev.capstile.gateway.door.acp.AcpDoor;
import dev.capstile.gateway.door.acp.LaunchFlags;
import dev.capstile.gateway.process.ChildProcess;
import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.LineTransport;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.rules.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code capstile acp}: the ACP door on standard input and output. */
@Command(
    name = "acp",
    description = {
      "Stand between an editor and an ACP agent.",
      "The editor starts this command in place of the agent. The agent gets one MCP server, capstile, and its requests for files, terminals and permission pass the gate too. It ends when either side does."
    },
    showEndOfOptionsDelimiterInUsageHelp = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  capstile acp --agent coder -c /path/to/capstile.yaml -- reasonix acp",
      "  capstile acp --self-test"
    })
public final class AcpCommand extends DataCommand {
  @Option(
      names = "--agent",
      paramLabel = "AGENT",
      description = "The agent whose capabilities apply.")
  @Nullable String agent;

  @Mixin CallerOptions caller = new CallerOptions();

  @Option(
      names = "--document",
      paramLabel = "ID",
      description = "The document that every call concerns.")
  @Nullable String document;

  @Option(names = "--dry-run", description = "Make every write a dry run, which changes nothing.")
  boolean dryRun;

  @Mixin TaskOptions task = new TaskOptions();

  @Option(
      names = "--shared-mcp",
      description =
          "The agent uses one MCP connection for several sessions. Not needed for opencode or Hermes.")
  boolean sharedMcp;

  @Option(
      names = "--pass-env",
      split = ",",
      paramLabel = "NAME",
      description =
          "Give the agent this variable although the configuration uses it. Repeat it for each.")
  List<String> passed = new ArrayList<>();

  @Option(
      names = "--self-test",
      description =
          "Run one turn with a scripted agent, and print what reached the tool. Reads no configuration.")
  boolean selfTest;

  @Parameters(paramLabel = "COMMAND", description = "The agent's program and its arguments.")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    if (selfTest) {
      if (!command.isEmpty()) {
        throw new UsageError("--self-test brings its own agent, so it takes no COMMAND");
      }
      return new SelfTest(terminal, json.enabled()).run(flags(SelfTest.AGENT, null));
    }
    if (agent == null || command.isEmpty()) {
      throw new UsageError(
          "name the agent and its program, as in: capstile acp --agent coder -- reasonix acp");
    }
    Installation installation = config.load();
    UsageError.ifUnknownAgent(agent, installation.agentIds());
    LaunchFlags flags = flags(agent, task.terms(installation).orElse(null));
    try (RunningGate running = RunningGate.start(installation);
        ChildProcess child = start(installation)) {
      running.watch();
      return relay(running, flags, child);
    }
  }

  private LaunchFlags flags(String agentId, @Nullable RunSpec runSpec) {
    Identity identity =
        caller
            .identity(agentId)
            .bind(Field.DOCUMENT_ID, UsageError.ifBlank("--document", document));
    return new LaunchFlags(identity, dryRun, runSpec, sharedMcp);
  }

  /** The agent needs its own keys, and must not get those of the tools behind the gate. */
  private ChildProcess start(Installation installation) {
    Map<String, String> env = new HashMap<>(System.getenv());
    Set<String> withheld = new TreeSet<>(installation.variablesUsed());
    withheld.removeIf(
        name -> passed.contains(name) || !env.containsKey(name) || LaunchCommand.isInherited(name));
    List<String> secrets = withheld.stream().map(env::remove).filter(Objects::nonNull).toList();
    if (!withheld.isEmpty()) {
      terminal.error(
          "the agent does not get "
              + String.join(", ", withheld)
              + ", which the configuration uses; see --pass-env");
    }
    var launch =
        new LaunchCommand(
            command.getFirst(), command.subList(1, command.size()), env, Path.of(""), List.of());
    try {
      return ChildProcess.start(launch, new Redactor(secrets, ""), terminal::note);
    } catch (IOException e) {
      throw new UsageError("the agent cannot be started: " + e.getMessage());
    }
  }

  private int relay(RunningGate running, LaunchFlags flags, ChildProcess child) {
    var host = new AcpHost(running, new ClientApprover(running, flags.identity().agentId()));
    var editor = new LineTransport(terminal.in(), terminal.unescapedOut());
    try (var door =
        new AcpDoor(host, flags, editor, new LineTransport(child.output(), child.input()))) {
      // At a signal too, what the editor waits for gets an answer.
      Runtime.getRuntime().addShutdownHook(new Thread(door::giveUp, "acp-stop"));
      boolean editorLeft = door.awaitEnd();
      child.close();
      running.drain();
      int status = child.exitStatus().orElse(ExitCode.ERROR);
      if (editorLeft || status == 0) {
        return ExitCode.OK;
      }
      terminal.error("the agent ended with status " + status);
      return ExitCode.ERROR;
    }
  }
}
