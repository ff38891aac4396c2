package dev.capstile.app.cli.alert;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.insight.alert.Alert;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.QueuedAlert;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile alerts}. */
@Command(
    name = "alerts",
    description = "List the latest alerts and what came of them, or try the webhooks.",
    subcommands = TestWebhooksCommand.class)
public final class AlertsCommand extends DataCommand {
  @Option(
      names = "--failed",
      description = "Only those that were given up, or wait to be tried again.")
  boolean failed;

  @Override
  public Integer call() {
    List<QueuedAlert> alerts =
        config.load().ledger().alerts().all().stream()
            .filter(alert -> !failed || alert.error() != null)
            .toList();
    if (json.enabled()) {
      alerts.forEach(alert -> terminal.printJson(json(alert)));
    } else if (alerts.isEmpty()) {
      terminal.note(
          failed
              ? "No alert has failed."
              : "No alerts found; they are made while serve, mcp or acp runs with a webhook.");
    } else {
      terminal.print(table(alerts));
    }
    return ExitCode.OK;
  }

  private static Map<String, @Nullable Object> json(QueuedAlert queued) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("id", queued.id());
    json.put("webhook", queued.webhook());
    json.putAll(Json.asObject(Json.parse(queued.alert())));
    json.put("state", queued.state().code());
    json.put("attempts", queued.attempts());
    json.put("nextAttempt", nextAttempt(queued));
    json.put("error", queued.error());
    return json;
  }

  private static TextTable table(List<QueuedAlert> alerts) {
    var table =
        new TextTable(
            "TIME", "TYPE", "AGENT", "COUNT", "WEBHOOK", "STATE", "ATTEMPTS", "NEXT", "ERROR");
    for (QueuedAlert queued : alerts) {
      Alert alert = Alert.of(queued);
      table.row(
          alert.time(),
          alert.type().code(),
          requireNonNullElse(alert.agentId(), ""),
          Long.toString(alert.count()),
          queued.webhook(),
          queued.state().code(),
          Integer.toString(queued.attempts()),
          requireNonNullElse(nextAttempt(queued), ""),
          requireNonNullElse(queued.error(), ""));
    }
    return table;
  }

  private static @Nullable String nextAttempt(QueuedAlert queued) {
    return queued.state() == QueuedAlert.State.QUEUED ? AuditTime.format(queued.dueAt()) : null;
  }
}
