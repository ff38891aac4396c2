package dev.capstile.app.cli.acp;

import dev.capstile.app.cli.approval.ClientApprover;
import dev.capstile.app.cli.common.AgentVariables;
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
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.sandbox.SandboxUnavailable;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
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

  @Mixin AgentVariables variables = new AgentVariables();

  @Option(
      names = "--sandbox",
      description = "Run the agent in a sandbox that holds it to its rules, as 'run' does.")
  boolean sandbox;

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
    Optional<RunSpec> terms = task.terms(installation);
    LaunchFlags flags = flags(agent, terms.orElse(null));
    Map<String, String> env = variables.given(installation, terminal);
    var launch =
        new LaunchCommand(
            command.getFirst(), command.subList(1, command.size()), env, Path.of(""), List.of());
    var redactor = new Redactor(List.copyOf(variables.withheld(installation).values()), "");
    try (RunningGate running = RunningGate.start(installation)) {
      if (!sandbox) {
        try (ChildProcess child = ChildProcess.start(launch, redactor, terminal::note)) {
          return relay(
              running, flags, new LineTransport(child.output(), child.input()), () -> child);
        }
      }
      Identity within = TaskOptions.start(running.gate(), flags.identity(), terms);
      try (var confined = new SandboxedAgent(running, within, launch, redactor, terminal::note)) {
        return relay(running, flags, confined, confined::child);
      }
    } catch (IOException | SandboxUnavailable e) {
      throw new UsageError("the agent cannot be started: " + e.getMessage());
    } catch (Refusal refusal) {
      return TaskOptions.refused(refusal, terminal, false);
    }
  }

  private LaunchFlags flags(String agentId, @Nullable RunSpec runSpec) {
    Identity identity =
        caller
            .identity(agentId)
            .bind(Field.DOCUMENT_ID, UsageError.ifBlank("--document", document));
    return new LaunchFlags(identity, dryRun, runSpec, sharedMcp);
  }

  private int relay(
      RunningGate running, LaunchFlags flags, Transport toAgent, Supplier<ChildProcess> process) {
    running.watch();
    var host = new AcpHost(running, new ClientApprover(running, flags.identity().agentId()));
    var editor = new LineTransport(terminal.in(), terminal.unescapedOut());
    try (var door = new AcpDoor(host, flags, editor, toAgent)) {
      // At a signal too, what the editor waits for gets an answer.
      Runtime.getRuntime().addShutdownHook(new Thread(door::giveUp, "acp-stop"));
      boolean editorLeft = door.awaitEnd();
      ChildProcess child = process.get();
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
