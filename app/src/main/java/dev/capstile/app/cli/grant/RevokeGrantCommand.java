package dev.capstile.app.cli.grant;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Grant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code capstile revoke}. */
@Command(name = "revoke", description = "End a grant, in every running process within a second.")
public final class RevokeGrantCommand extends Subcommand {
  /** The argument is not quoted, as it may be a token itself. */
  private static final String UNKNOWN =
      "no grant has that id; 'capstile grants' shows the ids, and 'capstile token revoke' ends a"
          + " token";

  @Parameters(paramLabel = "ID", description = "The grant's id, as 'grants' shows it.")
  String id = "";

  @Option(names = "--why", paramLabel = "TEXT", description = "The reason, for the audit.")
  @Nullable String why;

  @Override
  public Integer call() {
    UsageError.ifBlank("--why", why);
    Grant found =
        LocalUser.operate(
                config.load(),
                operations ->
                    operations.revokeGrant(LocalUser.operator(operations), id.strip(), why))
            .orElseThrow(() -> new UsageError(UNKNOWN));
    ChangedBy earlier = found.revoked();
    terminal.println(
        earlier == null
            ? "Revoked %s, which gave %s %s.".formatted(found.id(), found.agentId(), found.cap())
            : "%s was already revoked by %s at %s."
                .formatted(found.id(), earlier.by(), AuditTime.format(earlier.at())));
    return ExitCode.OK;
  }
}
