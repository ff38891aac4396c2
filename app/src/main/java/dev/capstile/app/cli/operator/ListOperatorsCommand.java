package dev.capstile.app.cli.operator;

import static java.util.stream.Collectors.joining;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.Validity;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile operator list}. */
@Command(name = "list", description = "List the live keys, links and sessions, oldest first.")
final class ListOperatorsCommand extends DataCommand {
  @Option(names = "--all", description = "Also those that have expired or were revoked.")
  boolean all;

  @Override
  public Integer call() {
    Instant now = Instant.now();
    List<Map<String, Object>> rows =
        config.load().ledger().operatorCredentials().all().stream()
            .filter(credential -> all || credential.stateAt(now) == Validity.LIVE)
            .map(credential -> row(credential, now))
            .toList();
    if (json.enabled()) {
      rows.forEach(terminal::printJson);
    } else if (rows.isEmpty()) {
      terminal.note("No operators found; 'capstile operator create NAME' makes a key.");
    } else {
      var table =
          new TextTable("ID", "OPERATOR", "KIND", "STATE", "EXPIRES", "MADE BY", "ROLE", "GROUPS");
      rows.forEach(
          row ->
              table.row(
                  row.values().stream().map(ListOperatorsCommand::cell).toArray(String[]::new)));
      terminal.print(table);
    }
    return ExitCode.OK;
  }

  private static Map<String, Object> row(OperatorCredential credential, Instant now) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("id", credential.id());
    row.put("operator", credential.operator());
    row.put("kind", credential.kind().code());
    row.put("state", credential.stateAt(now).code());
    row.put("expiresAt", AuditTime.format(credential.expiresAt()));
    row.put("createdBy", credential.created().by());
    row.put("role", credential.role().code());
    row.put("groups", credential.groups());
    return row;
  }

  private static String cell(Object value) {
    return value instanceof List<?> names
        ? names.stream().map(String::valueOf).collect(joining(","))
        : value.toString();
  }
}
