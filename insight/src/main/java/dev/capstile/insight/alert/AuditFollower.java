package dev.capstile.insight.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AlertCause;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns new audit entries into alerts. The cursors, the state and the queue change in one commit,
 * so a crash loses no alert and makes none twice.
 */
final class AuditFollower {
  /** The ledger keeps this many queued alerts for each webhook, and as many finished ones. */
  static final int KEPT = 500;

  /** When alerts are first turned on, older entries raise none. */
  private static final Duration FIRST_LOOK_BACK = Duration.ofHours(1);

  private AuditFollower() {}

  /** Queues the alerts that are due, and returns the webhooks that got any. */
  static Set<String> follow(Journal journal, NewEntries entries, AlertSettings settings) {
    if (entries.cursors().isEmpty() && !AlertState.read(entries.alertState()).hasGathered()) {
      return Set.of();
    }
    return journal.commit(ledger -> queueAlerts(ledger, entries, settings));
  }

  private static Set<String> queueAlerts(
      Transaction ledger, NewEntries entries, AlertSettings settings) {
    AlertState state = AlertState.read(entries.alertState());
    Instant since = entries.version() == 0 ? ledger.now().minus(FIRST_LOOK_BACK) : Instant.MIN;
    for (AlertCause cause : entries.causes()) {
      if (cause.time().isAfter(since) && !isAnswered(ledger, cause)) {
        state.add(cause, settings);
      }
    }
    if (!entries.more()) {
      state.forgetBlocks(ledger.now(), settings);
    }
    List<Alert> due = state.takeDue(ledger.now(), settings);
    boolean idle = due.isEmpty() && entries.cursors().isEmpty();
    if (idle || !ledger.alerts().advance(entries, state.write())) {
      return Set.of();
    }
    Set<String> webhooks = new HashSet<>();
    for (Alert alert : due) {
      String json = new String(Json.MAPPER.writeValueAsBytes(alert), UTF_8);
      for (Webhook webhook : settings.webhooks()) {
        if (webhook.types.contains(alert.type())) {
          ledger.alerts().add(Ids.next("msg"), webhook.name(), json);
          webhooks.add(webhook.name());
        }
      }
    }
    webhooks.forEach(webhook -> ledger.alerts().trim(webhook, KEPT));
    return webhooks;
  }

  /** A request that has been answered, or has expired, needs no alert. */
  private static boolean isAnswered(Transaction ledger, AlertCause cause) {
    String id = cause.approvalId();
    return id != null
        && cause.kind().equals(AlertCause.APPROVAL_REQUESTED)
        && ledger.approvals().byId(id).filter(approval -> approval.answer() == null).isEmpty();
  }
}
