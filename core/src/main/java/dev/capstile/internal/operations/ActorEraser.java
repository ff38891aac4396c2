package dev.capstile.internal.operations;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.writes.StoredAuthorization;
import dev.capstile.internal.writes.WriteTransitions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Erases what the ledger holds of one actor's calls beside the chain. Each row has a commit of its
 * own, because it may be large and calls must get their turns. If it is cut off, run it again.
 */
record ActorEraser(Journal journal, String actorId) {
  OperatorActions.Erased erase(Operator by, @Nullable String why) {
    var erased =
        new OperatorActions.Erased(
            count(
                journal.commit(
                    ledger ->
                        ledger.intents().answeredFor(actorId, StoredAuthorization.hashOf(actorId))),
                this::result),
            count(journal.commit(ledger -> ledger.approvals().withDetails()), this::request));
    Map<String, Object> detail =
        new TreeMap<>(
            Map.of("actorId", actorId, "results", erased.results(), "requests", erased.requests()));
    if (why != null) {
      detail.put("why", why);
    }
    journal.append(new ChainEntry.Event("actor_erased", null, by.name(), detail));
    return erased;
  }

  private int count(List<String> ids, BiPredicate<Transaction, String> erase) {
    int erased = 0;
    for (String id : ids) {
      erased += journal.commit(ledger -> erase.test(ledger, id)) ? 1 : 0;
    }
    return erased;
  }

  private boolean result(Transaction ledger, String callId) {
    return ledger
        .intents()
        .byCall(callId)
        .filter(intent -> WriteTransitions.eraseResult(ledger, intent))
        .isPresent();
  }

  private boolean request(Transaction ledger, String id) {
    Optional<Approval> own =
        ledger
            .approvals()
            .byId(id)
            .filter(request -> request.details() != null)
            .filter(request -> ApprovalDetails.of(request).actorId().equals(actorId));
    own.ifPresent(request -> ApprovalInbox.withdraw(ledger, request, "approval_erased"));
    return own.isPresent();
  }
}
