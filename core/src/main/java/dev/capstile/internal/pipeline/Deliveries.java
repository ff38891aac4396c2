package dev.capstile.internal.pipeline;

import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.Transaction;

/**
 * Records in the background whether a caller received the answer to a write. If that update is lost
 * we assume that it did not, so a retry gets the stored result.
 */
final class Deliveries {
  private final Journal journal;

  Deliveries(Journal journal) {
    this.journal = journal;
  }

  /**
   * Follows the answer that {@code call} hands over.
   *
   * @param writeId the write whose answer it is
   * @param underWay whether the ledger already counts it as undelivered unless told otherwise
   */
  void track(ReceivedCall call, String writeId, boolean underWay) {
    call.request().receipt().whenSettled(delivered -> record(writeId, underWay, delivered));
  }

  private void record(String writeId, boolean underWay, boolean delivered) {
    if (!delivered) {
      journal.post(
          ledger -> {
            // A retry may have been handed the answer meanwhile, and then it was delivered.
            if (!underWay || isUndelivered(ledger, writeId)) {
              ledger.intents().undeliveredFrom(writeId, ledger.now());
            }
          });
    } else if (underWay) {
      journal.post(
          LockKey.ofCall(writeId),
          ledger -> ledger.intents().undeliveredFrom(writeId, null),
          () -> {});
    }
  }

  /**
   * Whether the caller of a running write may have stopped listening for its answer: it has sent
   * the write again, or the lease has lapsed, after which a retry is told that it is unknown.
   */
  static boolean mayBeIgnored(Transaction ledger, String callId) {
    return ledger
        .intents()
        .byCall(callId)
        .map(IntentRecord::progress)
        .filter(now -> now.state() == IntentRecord.State.RUNNING && now.undeliveredFrom() == null)
        .isEmpty();
  }

  private static boolean isUndelivered(Transaction ledger, String callId) {
    return ledger
        .intents()
        .byCall(callId)
        .map(intent -> intent.progress().undeliveredFrom())
        .isPresent();
  }
}
