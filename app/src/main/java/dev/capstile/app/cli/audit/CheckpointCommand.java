package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.Verification.Intact;
import dev.capstile.internal.store.Verification.Tampered;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code capstile audit checkpoint}. */
@Command(
    name = "checkpoint",
    description =
        "Verify the audit, then print its signed head as one line of JSON. Keep that where those who can write the ledger cannot change it.",
    footerHeading = "%nExample:%n",
    footer = "  capstile audit checkpoint >> /mnt/elsewhere/checkpoints.jsonl")
final class CheckpointCommand extends DataCommand {
  /** Accepted as by every command that prints data, though a checkpoint is always JSON. */
  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    AuditCommand.refuseListingOptions(requireNonNull(spec));
    AuditReader audit = AuditCommand.reader(config);
    return switch (VerifyCommand.verify(terminal, audit, List.of(), List.of())) {
      case Intact intact -> {
        terminal.println(audit.sign(intact));
        yield ExitCode.OK;
      }
      case Tampered tampered -> {
        terminal.error("not signing a ledger that was tampered with: " + tampered.message());
        yield ExitCode.BLOCKED;
      }
    };
  }
}
