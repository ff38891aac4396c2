package dev.capstile.app.cli.operator;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.store.OperatorCredential;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code capstile operator revoke}. */
@Command(
    name = "revoke",
    description = "End a key with its sessions, or all that one operator holds, at once.")
final class RevokeOperatorCommand extends Subcommand {
  @Parameters(paramLabel = "ID|NAME", description = "As 'operator list' shows it.")
  String which = "";

  @Override
  public Integer call() {
    List<OperatorCredential> ended =
        LocalUser.manageCredentials(
            config.load(), credentials -> credentials.revokeKey(LocalUser.admin(), which.strip()));
    if (ended.isEmpty()) {
      // The argument is not quoted, as it may be the key itself.
      throw new UsageError("nothing live has that id or name; see 'capstile operator list'");
    }
    ended.forEach(
        credential ->
            terminal.println("Revoked " + credential.id() + " of " + credential.operator() + "."));
    return ExitCode.OK;
  }
}
