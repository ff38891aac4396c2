package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.writes.Leases;
import dev.capstile.internal.writes.WriteTransitions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;

/** Records the calls of dead processes as unknown, and erases what has had its time. */
public final class LedgerCleanup {
  /** With a lease's length, this keeps the ten seconds within which a death shows. */
  public static final Duration INTERVAL = Duration.ofSeconds(2);

  /** Long enough to look into what went wrong yesterday; the audit keeps the run for good. */
  private static final Duration KEEP_RUN_TOKENS = Duration.ofHours(24);

  private final Journal journal;
  private final Leases leases;
  private final Clock clock;
  private final AtomicReference<Instant> due = new AtomicReference<>(Instant.MIN);

  LedgerCleanup(Journal journal, Leases leases, Clock clock) {
    this.journal = journal;
    this.leases = leases;
    this.clock = clock;
  }

  /** Queues a round if one is due, and returns at once. */
  public void runIfDue() {
    Instant now = clock.instant();
    Instant was = requireNonNull(due.get());
    if (!now.isBefore(was) && due.compareAndSet(was, now.plus(INTERVAL))) {
      round();
    }
  }

  private void expire(Transaction ledger, IntentRecord intent) {
    if (intent.progress().state() == IntentRecord.State.ALLOWED) {
      ExternalCalls.record(ledger, intent.callId(), ExternalCalls.Report.NONE);
    } else {
      leases.expireIfLapsed(ledger, intent);
    }
  }

  /** Erases in small commits, so that calls get their turns in between. */
  private void round() {
    var unused =
        journal
            .submit(
                ledger -> {
                  ledger.intents().lapsed().forEach(intent -> expire(ledger, intent));
                  boolean more = WriteTransitions.eraseExpired(ledger);
                  more |= ApprovalInbox.eraseExpired(ledger);
                  more |= ledger.charges().eraseExpired();
                  more |= ledger.sessions().eraseExpired();
                  more |= ledger.tokens().eraseEndedBefore(ledger.now().minus(KEEP_RUN_TOKENS));
                  return more;
                })
            .thenAccept(
                more -> {
                  if (more) {
                    round();
                  }
                });
  }
}
