package dev.capstile.app.cli.audit;

import dev.capstile.app.cli.common.ConfigOption;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.JsonOption;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.Verification;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile ledger}. */
@Command(
    name = "ledger",
    description = "Back up a SQLite ledger, or move it to PostgreSQL.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {BackupCommand.class, CopyCommand.class})
public final class LedgerCommand {
  private record CopyJson(boolean ok, long entries, List<ChainHead> heads) {}

  @Mixin ConfigOption config = new ConfigOption();

  /** Says what the check of a copy found and, if it was made, what is left to do. */
  static int report(
      Terminal terminal, JsonOption json, Verification found, String done, String advice) {
    return switch (found) {
      case Verification.Tampered tampered -> VerifyCommand.report(terminal, json, tampered);
      case Verification.Intact intact -> {
        if (json.enabled()) {
          terminal.printJson(new CopyJson(true, intact.entries(), intact.heads()));
        } else {
          terminal.println("%s, and verified (entries: %d)".formatted(done, intact.entries()));
        }
        terminal.note(advice);
        yield ExitCode.OK;
      }
    };
  }
}
