package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code capstile audit prune}. */
@Command(
    name = "prune",
    description = "Verify an archive, then remove its entries from the ledger. Safe to run again.",
    footerHeading = "%nExample:%n",
    footer = "  capstile audit prune 2027-01.jsonl.gz")
final class PruneCommand extends DataCommand {
  @Parameters(paramLabel = "FILE", description = "An archive that `audit export` wrote.")
  Path archive = Path.of("");

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    AuditCommand.refuseListingOptions(requireNonNull(spec));
    Installation installation = config.load();
    ArchiveResult result;
    try (Store store = installation.openStore();
        var progress = new ProgressLine(terminal, "pruning")) {
      result = store.prune(archive, LocalUser.name(), installation.hasWebhooks(), progress);
    }
    return new TransferView(terminal, json, archive)
        .show(result, "entries pruned: %d; keep %s, which now holds them", "nothing to prune");
  }
}
