package dev.capstile.app.cli.audit;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.sqlite.SqliteBackup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code capstile ledger backup}. */
@Command(
    name = "backup",
    description = "Write a verified copy of a SQLite ledger to a new file, while its gates run.",
    footerHeading = "%nExample:%n",
    footer = "  capstile ledger backup /mnt/backups/ledger-2027-01-31.db")
final class BackupCommand extends DataCommand {
  @Parameters(paramLabel = "FILE", description = "The backup, which must not exist yet.")
  Path backup = Path.of("");

  @Override
  public Integer call() {
    if (!(config.load().file().store() instanceof StoreLocation.Sqlite ledger)) {
      throw new UsageError("the ledger is in PostgreSQL; back it up with PostgreSQL's own tools");
    }
    Verification found;
    try (var progress = new ProgressLine(terminal, "verifying")) {
      found = SqliteBackup.take(ledger.path(), backup, progress);
    }
    return LedgerCommand.report(
        terminal,
        json,
        found,
        "backed up to " + backup,
        "Keep these too, apart from it: the configuration with its secrets and any audit.hash_key,"
            + " the lock file, the archives, and the hash key and checkpoint key, whose names are the"
            + " ledger's with -hash-key and -key added.");
  }
}
