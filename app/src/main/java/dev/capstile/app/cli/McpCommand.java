package dev.capstile.app.cli;

import dev.capstile.app.cli.approval.ClientApprover;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.IdentityOptions;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.hook.ClientOptions;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.gateway.door.mcp.StdioDoor;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile mcp}: the MCP door on standard input and output. */
@Command(
    name = "mcp",
    description = {
      "Serve an agent its tools over MCP, on standard input and output.",
      "An MCP client starts this command in place of the servers behind it. Edits to the"
          + " configuration apply at once. It ends when its input does."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile mcp --agent writer -c /path/to/capstile.yaml")
final class McpCommand extends Subcommand {
  @Mixin IdentityOptions identity = new IdentityOptions();

  @Option(
      names = "--project",
      paramLabel = "FOLDER",
      description = "What {call.cwd} stands for in the agent's rules.")
  @Nullable Path project;

  @Mixin TaskOptions task = new TaskOptions();

  @Override
  public Integer call() throws IOException {
    Installation installation = config.load();
    Identity caller = identity.identity(installation.agentIds());
    if (project != null) {
      caller = caller.in(ClientOptions.real(project));
    }
    Optional<RunSpec> runSpec = task.terms(installation);
    try (RunningGate running = RunningGate.startForOneClient(installation)) {
      Identity within = TaskOptions.start(running.gate(), caller, runSpec);
      running.watch();
      var approver = new ClientApprover(running, within.agentId());
      StdioDoor.serve(running.mcp(), within, approver, terminal.in(), terminal.unescapedOut());
    } catch (Refusal refusal) {
      return TaskOptions.refused(refusal, terminal, false);
    }
    return ExitCode.OK;
  }
}
