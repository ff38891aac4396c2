package dev.capstile.insight.alert;

import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.QueuedAlert;
import dev.capstile.internal.store.QueuedAlert.State;
import dev.capstile.internal.text.Amounts;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Delivers queued alerts. One whose process dies on the way is sent again, under the same id. */
record AlertDispatcher(Journal journal, WebhookSender sender) {
  private static final System.Logger LOG = System.getLogger(AlertDispatcher.class.getName());

  /** Long enough for an attempt and its commits, so that no other process sends it meanwhile. */
  static final Duration LEASE = WebhookSender.TIMEOUT.multipliedBy(3);

  /** Short at first, since a person may be waiting. Together they outlast a night's outage. */
  private static final List<Duration> PAUSES =
      Stream.of("5s", "30s", "2m", "10m", "30m", "1h", "2h", "5h", "10h")
          .map(Amounts::duration)
          .toList();

  /** Tries the webhook's longest-due alert, and says whether there was one and it arrived. */
  boolean deliverNext(Webhook webhook) throws InterruptedException {
    QueuedAlert claimed =
        journal
            .commit(ledger -> ledger.alerts().claim(webhook.name(), ledger.now().plus(LEASE)))
            .orElse(null);
    if (claimed == null) {
      return false;
    }
    WebhookSender.DeliveryFailure failure =
        sender.send(webhook, claimed.id(), Alert.of(claimed)).orElse(null);
    if (failure == null) {
      finish(claimed, State.DELIVERED, Duration.ZERO, null);
    } else if (failure.last() || claimed.attempts() > PAUSES.size()) {
      finish(claimed, State.FAILED, Duration.ZERO, failure.cause());
      warn(webhook, failure, "an alert is given up");
    } else {
      finish(claimed, State.QUEUED, pause(claimed.attempts(), failure), failure.cause());
      if (claimed.attempts() == 1) {
        warn(webhook, failure, "the alert will be tried again");
      }
    }
    return failure == null;
  }

  private void finish(QueuedAlert claimed, State state, Duration pause, @Nullable String error) {
    journal.run(ledger -> ledger.alerts().finish(claimed, state, ledger.now().plus(pause), error));
  }

  /** Up to a tenth longer, so that alerts which failed together do not return together. */
  private static Duration pause(int attempts, WebhookSender.DeliveryFailure failure) {
    long millis = Math.max(PAUSES.get(attempts - 1).toMillis(), failure.retryAfter().toMillis());
    return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 10));
  }

  private static void warn(Webhook webhook, WebhookSender.DeliveryFailure failure, String next) {
    LOG.log(
        Level.WARNING,
        () ->
            "webhook %s: %s; %s (see `capstile alerts`)"
                .formatted(webhook.name(), failure.cause(), next));
  }
}
