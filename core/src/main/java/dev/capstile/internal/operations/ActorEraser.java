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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Erases what the ledger holds of one actor's calls beside the chain. Each row has a commit of its
 * own, because it may be large and calls must get their turns. If it is cut off, run it again.
 */
record ActorEraser(Journal journal, String actorId) {
  OperatorActions.Erased erase(Operator by, @Nullable String why) {
    var erased =
        new OperatorActions.Erased(
            count(writesOf(actorId), this::result),
            count(requests(), this::request),
            otherSpellings());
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
        detailed(ledger, id).filter(request -> actorOf(request).equals(actorId));
    own.ifPresent(request -> ApprovalInbox.withdraw(ledger, request, "approval_erased"));
    return own.isPresent();
  }

  /** These are only named: they may be other people, and an erasure cannot be undone. */
  private List<String> otherSpellings() {
    Stream<String> withResults =
        journal.commit(ledger -> ledger.intents().actorsOfAnswered()).stream()
            .filter(this::isOtherSpelling)
            .filter(other -> writesOf(other).stream().anyMatch(this::hasResult));
    Stream<String> withRequests =
        requests().stream()
            .flatMap(id -> journal.commit(ledger -> detailed(ledger, id)).stream())
            .map(ActorEraser::actorOf)
            .filter(this::isOtherSpelling);
    return Stream.concat(withResults, withRequests).distinct().sorted().toList();
  }

  private boolean isOtherSpelling(String other) {
    return other.equalsIgnoreCase(actorId) && !other.equals(actorId);
  }

  private boolean hasResult(String callId) {
    return journal.commit(
        ledger -> ledger.intents().byCall(callId).filter(WriteTransitions::hasResult).isPresent());
  }

  private List<String> writesOf(String actor) {
    return journal.commit(
        ledger -> ledger.intents().answeredFor(actor, StoredAuthorization.hashOf(actor)));
  }

  private List<String> requests() {
    return journal.commit(ledger -> ledger.approvals().withDetails());
  }

  private static Optional<Approval> detailed(Transaction ledger, String id) {
    return ledger.approvals().byId(id).filter(request -> request.details() != null);
  }

  private static String actorOf(Approval request) {
    return ApprovalDetails.of(request).actorId();
  }
}
