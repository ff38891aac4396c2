package dev.capstile.app.cli.operator;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Suspension;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code capstile suspensions}. */
@Command(name = "suspensions", description = "List the suspended agents, oldest first.")
public final class SuspensionsCommand extends DataCommand {
  @Override
  public Integer call() {
    Installation installation = config.load();
    List<Suspension> all =
        installation.ledger().exists()
            ? LocalUser.operate(installation, OperatorActions::suspensions)
            : List.of();
    if (json.enabled()) {
      all.forEach(suspension -> terminal.printJson(suspension.json()));
    } else if (all.isEmpty()) {
      terminal.note("No agent is suspended.");
    } else {
      var table = new TextTable("AGENT", "ACTOR", "SINCE", "BY", "WHY");
      for (Suspension each : all) {
        table.row(
            each.agentId(),
            requireNonNullElse(each.actorId(), "(all)"),
            AuditTime.format(each.created().at()),
            each.created().by(),
            requireNonNullElse(each.why(), ""));
      }
      terminal.print(table);
    }
    return ExitCode.OK;
  }
}
