package dev.capstile.internal.pipeline;

import dev.capstile.internal.call.Exchange;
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
    Exchange exchange = call.request().exchange();
    exchange.whenAbandoned(
        () ->
            journal.post(
                ledger -> {
                  // A retry may have been handed the answer meanwhile, and then it was delivered.
                  if (!underWay || isUndelivered(ledger, writeId)) {
                    ledger.intents().undeliveredFrom(writeId, ledger.now());
                  }
                }));
    if (underWay) {
      exchange.whenDelivered(
          () ->
              journal.post(
                  LockKey.ofCall(writeId),
                  ledger -> ledger.intents().undeliveredFrom(writeId, null),
                  () -> {}));
    }
  }

  static boolean isUndelivered(Transaction ledger, String callId) {
    return ledger
        .intents()
        .byCall(callId)
        .map(intent -> intent.progress().undeliveredFrom())
        .isPresent();
  }
}
