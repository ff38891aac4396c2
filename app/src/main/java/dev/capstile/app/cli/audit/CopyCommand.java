package dev.capstile.app.cli.audit;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.postgres.PostgresCopy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** {@code capstile ledger copy}. */
@Command(
    name = "copy",
    description =
        "Move a SQLite ledger into the empty PostgreSQL database that the configuration names as"
            + " its store. The file can then be read, but never written.",
    footerHeading = "%nExample:%n",
    footer = "  capstile ledger copy .capstile/ledger.db -c postgres.yaml")
final class CopyCommand extends DataCommand {
  @Parameters(paramLabel = "FILE", description = "The SQLite ledger. Stop its gates first.")
  String file = "";

  /** Taken here so that no usage error quotes them: a URL among them may hold a password. */
  @Unmatched List<String> others = new ArrayList<>();

  @Override
  public Integer call() {
    Installation installation = config.load();
    if (!others.isEmpty()
        || StoreLocation.isLikeUrl(file)
        || !(installation.file().store() instanceof StoreLocation.Postgres database)) {
      throw new UsageError(
          "give only the SQLite FILE, and with -c a configuration whose 'store' is the PostgreSQL URL");
    }
    Verification found;
    try (var progress = new ProgressLine(terminal, "copying")) {
      found = PostgresCopy.copy(Path.of(file), database, progress);
    }
    return LedgerCommand.report(
        terminal,
        json,
        found,
        "copied to " + database,
        file + " is retired: no gate can write it. Start each with the new 'store'.");
  }
}
