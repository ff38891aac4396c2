package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.cli.common.TimeOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.store.ArchiveResult;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code capstile audit export}. */
@Command(
    name = "export",
    description = "Copy old entries to a new archive, as JSON Lines. The ledger is not changed.",
    footerHeading = "%nExample:%n",
    footer = "  capstile audit export --before 90d 2027-01.jsonl.gz")
final class ExportCommand extends DataCommand {
  @Option(
      names = "--before",
      required = true,
      paramLabel = "TIME",
      description = "Entries before this: 2027-01-31T09:00:00Z, a date in UTC, or 90d for 90d ago.")
  String before = "";

  @Parameters(
      paramLabel = "FILE",
      description = "The archive to create; in gzip if it ends in .gz.")
  Path archive = Path.of("");

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    AuditCommand.refuseListingOptions(requireNonNull(spec));
    Instant time = TimeOptions.time("--before", before, Instant.now());
    if (archive.toString().equals("-")) {
      throw new UsageError("an archive is read back and synced, so it must be a file, not '-'");
    }
    ArchiveResult transfer;
    try (var progress = new ProgressLine(terminal, "exporting")) {
      transfer = AuditCommand.reader(config).export(time, archive, progress);
    }
    return new TransferView(terminal, json, archive)
        .show(
            transfer,
            "entries exported: %d, to %s",
            "nothing to export, so no archive was written");
  }
}
