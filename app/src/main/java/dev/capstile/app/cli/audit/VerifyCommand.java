package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.JsonOption;
import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.Verification;
import dev.capstile.internal.store.Verification.Intact;
import dev.capstile.internal.store.Verification.Tampered;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code capstile audit verify}. */
@Command(
    name = "verify",
    description =
        "Check that no entry was changed, removed or moved. Exits 3 if one was. A cut tail or a chain rewritten whole shows only against a checkpoint.",
    footerHeading = "%nExample:%n",
    footer = "  capstile audit verify --checkpoint /mnt/elsewhere/checkpoints.jsonl")
final class VerifyCommand extends DataCommand {
  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Also check against the lines that 'audit checkpoint' printed.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--archive",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Also check these archives, and that they join each other and the ledger.")
  List<Path> archives = new ArrayList<>();

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    AuditCommand.refuseListingOptions(requireNonNull(spec));
    List<Map<String, @Nullable Object>> checkpoints = new ArrayList<>();
    files.forEach(file -> checkpoints.addAll(CheckpointFile.read(file)));
    return switch (verify(terminal, AuditCommand.reader(config), checkpoints, archives)) {
      case Intact intact -> report(intact, checkpoints);
      case Tampered tampered -> report(terminal, json, tampered);
    };
  }

  /** Verifies, and shows how far that has come. */
  static Verification verify(
      Terminal terminal,
      AuditReader audit,
      List<Map<String, @Nullable Object>> checkpoints,
      List<Path> archives) {
    try (var progress = new ProgressLine(terminal, "verifying")) {
      return audit.verify(checkpoints, archives, progress);
    }
  }

  private int report(Intact intact, List<Map<String, @Nullable Object>> checkpoints) {
    List<String> keys =
        checkpoints.stream().map(kept -> String.valueOf(kept.get("publicKey"))).distinct().toList();
    // Whoever rewrites a chain can also record a prune, so a checkpoint that can no longer be
    // checked matters.
    boolean ok = intact.unchecked().isEmpty();
    if (json.enabled()) {
      Map<String, Object> answer = new LinkedHashMap<>();
      answer.put("ok", ok);
      answer.put("entries", intact.entries());
      answer.put("pruned", intact.pruned());
      answer.put("archived", intact.archived());
      answer.put("unchecked", intact.unchecked());
      answer.put("heads", intact.heads());
      answer.put("checkpoints", checkpoints.size());
      answer.put("publicKeys", keys);
      terminal.printJson(answer);
    } else {
      terminal.println(
          ok
              ? "ok: the audit is intact (entries: %d, checkpoints: %d)"
                  .formatted(intact.entries(), checkpoints.size())
              : "undecided: the ledger is whole, but a checkpoint is of %s, which was pruned; give its archive and the later ones with --archive"
                  .formatted(intact.unchecked().getFirst().position()));
      if (intact.pruned() > 0) {
        terminal.println(
            "pruned entries: %d, of which checked in archives: %d"
                .formatted(intact.pruned(), intact.archived()));
      }
      keys.forEach(key -> terminal.println("signed with " + key));
    }
    return ok ? ExitCode.OK : ExitCode.UNSETTLED;
  }

  static int report(Terminal terminal, JsonOption json, Tampered tampered) {
    if (json.enabled()) {
      Map<String, Object> answer = new LinkedHashMap<>();
      answer.put("ok", false);
      if (tampered.entry() instanceof EntryPosition(String chain, long seq)) {
        answer.put("chain", chain);
        answer.put("seq", seq);
      }
      answer.put("message", tampered.message());
      terminal.printJson(answer);
    } else {
      terminal.println("tampered: " + tampered.message());
    }
    return ExitCode.BLOCKED;
  }
}
