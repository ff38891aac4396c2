package dev.capstile.app.cli.grant;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.GrantReader;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile grants}. */
@Command(name = "grants", description = "List the live grants, oldest first.")
public final class GrantsCommand extends DataCommand {
  @Option(names = "--all", description = "Also those that have expired or were revoked.")
  boolean all;

  @Override
  public Integer call() {
    Instant now = Instant.now();
    GrantReader reader = config.load().ledger().grants();
    List<Grant> grants = all ? reader.all() : reader.liveAt(now);
    if (json.enabled()) {
      grants.forEach(grant -> terminal.printJson(GrantJson.of(grant, now)));
    } else if (grants.isEmpty()) {
      terminal.note(all ? "No grants found." : "No live grants found; --all lists ended ones.");
    } else {
      terminal.print(table(grants, now));
    }
    return ExitCode.OK;
  }

  private static TextTable table(List<Grant> grants, Instant now) {
    var table = new TextTable("ID", "STATE", "AGENT", "CAPABILITY", "EXPIRES", "MADE BY", "WHY");
    for (Grant grant : grants) {
      table.row(
          grant.id(),
          grant.stateAt(now).code(),
          grant.agentId(),
          grant.cap(),
          AuditTime.format(grant.expiresAt()),
          grant.created().by(),
          requireNonNullElse(grant.why(), ""));
    }
    return table;
  }
}
