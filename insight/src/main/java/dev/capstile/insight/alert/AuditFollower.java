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
 * Follows the audit. The cursors, the memory and the queued alerts change in one commit, so a crash
 * loses no alert and makes none twice.
 */
final class AuditFollower {
  /** Each webhook's share of the ledger: so many queued alerts, and so many ended ones. */
  static final int KEPT = 500;

  /** When alerts are first turned on, what is older than this is history. */
  private static final Duration FIRST_LOOK_BACK = Duration.ofHours(1);

  private AuditFollower() {}

  /** Takes a turn if there may be something to do, and returns the webhooks that got alerts. */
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

  /** Nobody needs to be called to a request that has been dealt with, or has expired. */
  private static boolean isAnswered(Transaction ledger, AlertCause cause) {
    String id = cause.approvalId();
    return id != null
        && ledger.approvals().byId(id).filter(approval -> approval.answer() == null).isEmpty();
  }
}
