package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.common.WaitLine;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile tools}: what is behind the gate, and who can get at it. */
@Command(
    name = "tools",
    description = {
      "List each tool with its effect, its needs and who may call it.",
      "Starts the servers to ask for their tools. An agent is named if some call of the tool might"
          + " pass; 'explain' judges one call."
    })
final class ToolsCommand extends DataCommand {
  @Option(
      names = "--agent",
      paramLabel = "AGENT",
      description = "Name only this agent as a caller.")
  @Nullable String agent;

  @Override
  public Integer call() {
    Installation installation = config.load();
    if (agent != null) {
      UsageError.ifUnknownAgent(agent, installation.agentIds());
    }
    List<String> agents = agent == null ? installation.agentIds() : List.of(agent);
    List<ToolView> tools;
    List<String> outages;
    List<String> withheld;
    try (RunningGate running = RunningGate.startToLook(installation)) {
      tools =
          WaitLine.during(terminal, "waiting for the servers", () -> running.gate().access(agents))
              .stream()
              .map(ToolView::of)
              .toList();
      outages = running.outages();
      withheld = running.withheld();
    }
    if (json.enabled()) {
      tools.forEach(terminal::printJson);
    } else if (tools.isEmpty()) {
      terminal.note("No tools found.");
    } else {
      var table = new TextTable("TOOL", "EFFECT", "ALLOW", "ASK", "NEEDS");
      tools.forEach(tool -> tool.addTo(table));
      terminal.print(table);
    }
    terminal.flush();
    withheld.forEach(why -> terminal.note("Blocked: " + why + "."));
    outages.forEach(why -> terminal.error(why + " (its tools are left out)"));
    return outages.isEmpty() ? ExitCode.OK : ExitCode.ERROR;
  }
}
