package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.ObserveNotice;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.common.WaitLine;
import dev.capstile.app.cli.hook.ClientOptions;
import dev.capstile.app.init.InitPlan;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.source.InvalidConfiguration;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile init}: the client's entry is its result, and the rest goes to standard error. */
@Command(
    name = "init",
    description = {
      "Write a first configuration, and print the entry with which a client starts the gate.",
      "Without --for or --observe it allows nothing yet. It replaces no file."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile init --from .mcp.json")
final class InitCommand extends Subcommand {
  @Option(
      names = "--from",
      paramLabel = "FILE",
      description =
          "Import the MCP servers from the configuration of Claude Desktop, Claude Code, Cursor,"
              + " VS Code, Codex, Zed, Gemini CLI, Windsurf or opencode; or declare the operations of an OpenAPI document as tools.")
  @Nullable Path from;

  @Option(
      names = "--for",
      paramLabel = "CLIENT",
      description =
          "Write a working policy for claude-code, codex or gemini in this project, with the"
              + " client's MCP servers and permission rules.")
  @Nullable String client;

  @Option(
      names = "--project",
      paramLabel = "FOLDER",
      description = "With --for, the project (default: the working folder).")
  Path project = Path.of("");

  @Option(
      names = "--observe",
      description =
          "Let the agent's calls through and record them, for 'capstile suggest' to learn from.")
  boolean observe;

  @Override
  public Integer call() throws IOException {
    InitPlan plan = WaitLine.during(terminal, "importing", this::plan);
    plan.skipped().forEach((name, why) -> terminal.note("Skipped " + name + ": " + why + "."));
    if (from != null && plan.imported().isEmpty()) {
      plan.notes().forEach(this::note);
      throw new UsageError(from + " has no server to import, so nothing was written");
    }
    try {
      plan.write(observe);
    } catch (FileSystemException e) {
      throw new UsageError(e.getFile() + " cannot be written");
    }
    report(plan);
    if (client != null) {
      nextStepsToConnect(plan);
      return ExitCode.OK;
    }
    terminal.note("");
    terminal.note(
        !plan.replacesServers()
            ? (from == null ? "Add your servers to it." : "Read it.")
                + " Then put this in your MCP client's configuration:"
            : "In %s, put this entry in place of %s:"
                .formatted(from, String.join(", ", plan.imported())));
    terminal.note("");
    terminal.printText(plan.entry());
    terminal.flush();
    if (observe) {
      nextStepsToEnforce();
    } else {
      nextSteps(plan.agent());
    }
    return ExitCode.OK;
  }

  private InitPlan plan() {
    if (client == null) {
      return from == null
          ? InitPlan.starter(config.path())
          : InitPlan.importing(from, config.path());
    }
    if (from != null) {
      throw new UsageError("--for finds the client's servers by itself; leave out --from");
    }
    return InitPlan.forClient(ClientOptions.files(terminal, client, project), config.path());
  }

  private void nextStepsToConnect(InitPlan plan) {
    listIfAny("Took in the MCP servers ", plan.imported());
    ObserveNotice.about(config.path(), terminal);
    terminal.note("");
    terminal.note("Read it. Then install the hooks, which hold " + plan.agent() + " to it:");
    terminal.note("  capstile" + config.toRepeat() + " connect " + plan.agent());
  }

  private void report(InitPlan plan) {
    terminal.note("Wrote " + config.path() + ".");
    Path secrets = config.path().resolveSibling(ConfigurationFile.SECRETS_FOLDER);
    listIfAny("What may be secret is in " + secrets + ", not in that file: ", plan.secretNames());
    listIfAny(
        "The client passes these on; in a terminal, export them or put each in a file in "
            + secrets
            + ": ",
        plan.variables());
    plan.notes().forEach(this::note);
    try {
      var _ = WaitLine.during(terminal, "checking the file", () -> config.load().validated());
    } catch (InvalidConfiguration e) {
      note("it does not load here yet: " + e.getMessage());
    }
  }

  private void nextStepsToEnforce() {
    terminal.note("");
    ObserveNotice.about(config.path(), terminal);
    """
    Give the agent work that you trust. Then:
      capstile%1$s audit
          shows what it did, and what would have been blocked
      capstile%1$s suggest > suggested.yaml
          writes this file anew, with rules for what it used
      capstile%1$s replay suggested.yaml
          shows which past calls those rules would treat otherwise
    """
        .formatted(config.toRepeat())
        .lines()
        .forEach(terminal::note);
  }

  private void nextSteps(String agent) {
    """

    Nothing is allowed yet. Under agents.%1$s are rules to start from, as comments.
      capstile%2$s tools
          lists each tool, what it needs and who may call it
      capstile%2$s explain --agent %1$s TOOL 'JSON'
          names the rule that a call lacks
      capstile%2$s audit
          shows what the agent did, and what was blocked
      capstile%2$s pin
          writes the tools' definitions to a file to commit
    """
        .formatted(agent, config.toRepeat())
        .lines()
        .forEach(terminal::note);
  }

  private void listIfAny(String heading, List<String> names) {
    if (!names.isEmpty()) {
      terminal.note(heading + String.join(", ", names));
    }
  }

  private void note(String text) {
    terminal.note("Note: " + text + ".");
  }
}
