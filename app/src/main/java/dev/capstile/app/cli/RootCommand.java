package dev.capstile.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.acp.AcpCommand;
import dev.capstile.app.cli.alert.AlertsCommand;
import dev.capstile.app.cli.approval.AnswerCommand;
import dev.capstile.app.cli.approval.ApprovalsCommand;
import dev.capstile.app.cli.audit.AuditCommand;
import dev.capstile.app.cli.audit.LedgerCommand;
import dev.capstile.app.cli.grant.GrantCommand;
import dev.capstile.app.cli.grant.GrantsCommand;
import dev.capstile.app.cli.grant.RevokeGrantCommand;
import dev.capstile.app.cli.hook.ConnectCommand;
import dev.capstile.app.cli.hook.DisconnectCommand;
import dev.capstile.app.cli.hook.HookCommand;
import dev.capstile.app.cli.learn.ReplayCommand;
import dev.capstile.app.cli.learn.SuggestCommand;
import dev.capstile.app.cli.login.LoginCommand;
import dev.capstile.app.cli.login.LogoutCommand;
import dev.capstile.app.cli.operator.EraseCommand;
import dev.capstile.app.cli.operator.OperatorCommand;
import dev.capstile.app.cli.operator.ResetCommand;
import dev.capstile.app.cli.operator.SuspendCommand;
import dev.capstile.app.cli.operator.SuspensionsCommand;
import dev.capstile.app.cli.pin.PinCommand;
import dev.capstile.app.cli.report.ReportCommand;
import dev.capstile.app.cli.run.RunCommand;
import dev.capstile.app.cli.token.TokenCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;

/** {@code capstile} itself: the list of commands, in the order of {@link CommandGroups}. */
@Command(
    name = "capstile",
    description =
        "Stands between AI agents and their tools: checks each call against the agent's"
            + " capabilities, and records it in a ledger that shows tampering.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = RootCommand.Version.class,
    subcommands = {
      DemoCommand.class,
      InitCommand.class,
      CompletionCommand.class,
      RunCommand.class,
      ConnectCommand.class,
      DisconnectCommand.class,
      HookCommand.class,
      McpCommand.class,
      AcpCommand.class,
      ServeCommand.class,
      CheckCommand.class,
      ExplainCommand.class,
      PreflightCommand.class,
      RolesCommand.class,
      SchemaCommand.class,
      SuggestCommand.class,
      ReplayCommand.class,
      ToolsCommand.class,
      CallCommand.class,
      PinCommand.class,
      LoginCommand.class,
      LogoutCommand.class,
      ApprovalsCommand.class,
      AnswerCommand.Approve.class,
      AnswerCommand.Reject.class,
      ResolveCommand.class,
      TokenCommand.class,
      OperatorCommand.class,
      GrantCommand.class,
      GrantsCommand.class,
      RevokeGrantCommand.class,
      SuspendCommand.Suspend.class,
      SuspendCommand.Resume.class,
      SuspensionsCommand.class,
      ResetCommand.class,
      AuditCommand.class,
      ReportCommand.class,
      AlertsCommand.class,
      LedgerCommand.class,
      EraseCommand.class,
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:success",
      "1:the tool failed or was never reached",
      "2:bad usage or configuration, or a ledger that cannot be opened",
      "3:the call was blocked, or a check found a fault or a difference",
      "4:the call is pending or unknown, or a check could not decide"
    },
    footer = "%nNew here? Run 'capstile demo'.")
final class RootCommand extends RootOptions {
  @Option(
      names = {"-V", "--version"},
      order = 3,
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** Reads the version from the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = RootCommand.class.getPackage().getImplementationVersion();
      return new String[] {"capstile " + requireNonNullElse(version, "(not packaged)")};
    }
  }
}
