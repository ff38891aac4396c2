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
  static Set<String> follow(Journal journal, NewEntries news, AlertSettings settings) {
    if (news.cursors().isEmpty() && !AlertState.read(news.alertState()).hasGathered()) {
      return Set.of();
    }
    return journal.commit(ledger -> turn(ledger, news, settings));
  }

  private static Set<String> turn(Transaction ledger, NewEntries news, AlertSettings settings) {
    AlertState memory = AlertState.read(news.alertState());
    Instant since = news.version() == 0 ? ledger.now().minus(FIRST_LOOK_BACK) : Instant.MIN;
    for (AlertCause trouble : news.causes()) {
      if (trouble.time().isAfter(since) && !isAnswered(ledger, trouble)) {
        memory.add(trouble, settings);
      }
    }
    if (!news.more()) {
      memory.forgetBlocks(ledger.now(), settings);
    }
    List<Alert> due = memory.takeDue(ledger.now(), settings);
    boolean idle = due.isEmpty() && news.cursors().isEmpty();
    if (idle || !ledger.alerts().advance(news, memory.write())) {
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
  private static boolean isAnswered(Transaction ledger, AlertCause trouble) {
    String id = trouble.approvalId();
    return id != null
        && ledger.approvals().byId(id).filter(approval -> approval.answer() == null).isEmpty();
  }
}
