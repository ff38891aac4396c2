package dev.capstile.app.cli.alert;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.insight.alert.Alert;
import dev.capstile.insight.alert.Webhook;
import dev.capstile.insight.alert.WebhookSender;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.text.NameList;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code capstile alerts test}. */
@Command(
    name = "test",
    description = "Send a test alert now, once. Exits 1 unless every webhook takes it.")
final class TestWebhooksCommand extends DataCommand {
  @Parameters(arity = "0..1", paramLabel = "WEBHOOK", description = "Its name (default: all).")
  @Nullable String name;

  private record Result(String webhook, boolean delivered, @Nullable String error) {}

  @Override
  public Integer call() throws InterruptedException {
    List<Webhook> webhooks = chosen();
    boolean allDelivered = true;
    var sender = new WebhookSender();
    for (Webhook webhook : webhooks) {
      String error =
          sender
              .send(webhook, Ids.next("msg"), Alert.test(Instant.now()))
              .map(WebhookSender.DeliveryFailure::cause)
              .orElse(null);
      allDelivered &= error == null;
      if (json.enabled()) {
        terminal.printJson(new Result(webhook.name(), error == null, error));
      } else {
        terminal.println(webhook.name() + (error == null ? ": delivered" : ": failed: " + error));
      }
      terminal.flush();
    }
    return allDelivered ? ExitCode.OK : ExitCode.ERROR;
  }

  private List<Webhook> chosen() {
    List<Webhook> all = config.load().alertSettings().webhooks();
    if (all.isEmpty()) {
      throw new UsageError("no webhook is configured; add one under 'webhooks' in 'alerts'");
    }
    List<Webhook> chosen =
        all.stream().filter(each -> name == null || each.name().equals(name)).toList();
    if (chosen.isEmpty()) {
      throw new UsageError(
          "no webhook has that name; known: "
              + NameList.nearest(String.valueOf(name), all.stream().map(Webhook::name).toList()));
    }
    return chosen;
  }
}
