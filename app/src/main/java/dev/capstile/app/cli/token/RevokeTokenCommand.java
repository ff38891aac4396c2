package dev.capstile.app.cli.token;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Token;
import dev.capstile.service.token.AgentTokens;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code capstile token revoke}. */
@Command(
    name = "revoke",
    description = "End a token and all runs below it, in every running process within a second.")
final class RevokeTokenCommand extends Subcommand {
  @Parameters(
      paramLabel = "ID",
      description = "The id of the token or of its run, as 'token list' shows it.")
  String id = "";

  @Override
  public Integer call() {
    // The argument is not quoted, as it may be the token itself.
    AgentTokens.Revoked revoked =
        LocalUser.manageCredentials(
                config.load(),
                credentials -> credentials.revokeToken(LocalUser.admin(), id.strip()))
            .orElseThrow(
                () ->
                    new UsageError(
                        "no token or run has that id; 'capstile token list' shows the ids"));
    Token found = revoked.token();
    String below = revoked.below() == 0 ? "" : ", and " + revoked.below() + " below it";
    ChangedBy earlier = found.revoked();
    terminal.println(
        earlier == null
            ? "Revoked %s of %s%s.".formatted(found.id(), found.agentId(), below)
            : "%s was already revoked by %s at %s."
                .formatted(found.id(), earlier.by(), AuditTime.format(earlier.at())));
    return ExitCode.OK;
  }
}
