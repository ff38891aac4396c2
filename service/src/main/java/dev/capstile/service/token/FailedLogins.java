package dev.capstile.service.token;

import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Token;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Audits failed logins: the first few of a period one by one, and the rest as one event of counts.
 * That is at most 864 events a day, whatever strangers send. Nobody waits for these commits.
 */
final class FailedLogins {
  /** Short enough to place an attack in time, and long enough to keep a day's events small. */
  private static final Duration PERIOD = Duration.ofMinutes(10);

  /** Enough for someone who is setting up a client to see each try. */
  private static final int AUDITED_SINGLY = 5;

  /** Holds any IP address with its port. */
  private static final int MAX_PEER_LENGTH = 64;

  private static final String BY = "capstile";

  private final Journal journal;
  private final Clock clock;
  private Instant periodEnd = Instant.MIN;
  private int singlesLeft;
  private FailedLoginCounts rest = new FailedLoginCounts();

  FailedLogins(Journal journal, Clock clock) {
    this.journal = journal;
    this.clock = clock;
  }

  /** Records a failure, with its token if that is a real one. */
  synchronized void record(String why, String address, @Nullable Token token) {
    String peer = address.substring(0, Math.min(address.length(), MAX_PEER_LENGTH));
    Instant now = clock.instant();
    if (!now.isBefore(periodEnd)) {
      flush();
      periodEnd = now.plus(PERIOD);
      singlesLeft = AUDITED_SINGLY;
    }
    if (singlesLeft == 0) {
      rest.add(now, why, peer, token);
      return;
    }
    singlesLeft--;
    Map<String, Object> detail = new TreeMap<>(Map.of("why", why, "peer", peer));
    if (token != null) {
      detail.put("tokenId", token.id());
    }
    var one = new FailedLoginCounts();
    one.add(now, why, peer, token);
    post(
        new ChainEntry.Event("login_failed", token == null ? null : token.agentId(), BY, detail),
        one);
  }

  /** Writes the counts of a period that has ended. */
  synchronized void flushIfDue() {
    if (!clock.instant().isBefore(periodEnd)) {
      flush();
    }
  }

  /** Writes the counts so far. */
  synchronized void flush() {
    if (!rest.isEmpty()) {
      FailedLoginCounts counted = rest;
      rest = new FailedLoginCounts();
      post(new ChainEntry.Event("logins_failed", null, BY, counted.detail()), counted);
    }
  }

  private void post(ChainEntry.Event event, FailedLoginCounts covered) {
    journal.post(ledger -> ledger.append(event), () -> countAgain(covered));
  }

  /** Failures that could not be written are added to the next counts. */
  private synchronized void countAgain(FailedLoginCounts unwritten) {
    rest.addAll(unwritten);
  }
}
