package dev.capstile.app.cli.operator;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.service.token.OperatorCredentials;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code capstile operator create}. */
@Command(
    name = "create",
    description = "Make an operator's key and print it. It cannot be shown again.",
    footerHeading = "%nExample:%n",
    footer = "  capstile operator create dana --role approver --groups finance --ttl 90d")
final class CreateKeyCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "The operator's name in the audit.")
  String name = "";

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      description = "How long the key works (default: ${DEFAULT-VALUE}).")
  String ttl = "30d";

  @Option(
      names = "--role",
      paramLabel = "ROLE",
      description = "viewer reads, approver also answers, admin does all (default: admin).")
  OperatorRole role = OperatorRole.ADMIN;

  @Option(
      names = "--groups",
      paramLabel = "G,...",
      description = "Their groups, for rules that name approvers.")
  @Nullable String groups;

  @Option(names = "--metrics", description = "A key that reads /metrics and cannot sign in.")
  boolean metricsOnly;

  @Override
  public Integer call() {
    Duration lifetime = UsageError.duration("--ttl", ttl);
    var holder =
        new Operator(name.strip(), role, requireNonNullElse(UsageError.groups(groups), List.of()));
    OperatorCredentials.Created key =
        LocalUser.manageCredentials(
            config.load(),
            credentials ->
                UsageError.ifInvalid(
                    () -> credentials.createKey(LocalUser.admin(), holder, lifetime, metricsOnly)));
    terminal.println(key.secret().reveal());
    terminal.flush();
    terminal.note(
        "Made %s for %s. Keep it from agents. It expires at %s."
            .formatted(
                key.credential().id(),
                key.credential().operator(),
                AuditTime.format(key.credential().expiresAt())));
    return ExitCode.OK;
  }
}
