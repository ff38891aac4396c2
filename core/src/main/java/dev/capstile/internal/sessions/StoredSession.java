package dev.capstile.internal.sessions;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.SessionReader;
import dev.capstile.internal.store.SessionRow;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * One session's state in the ledger.
 *
 * @param hash the ledger's own key
 */
public record StoredSession(SessionKey key, JsonHash hash) {
  /** How long a process may assume that what it has stored of a session is still there. */
  public static final Duration REMEMBERED_FOR = Duration.ofSeconds(1);

  /** As long as clients keep a conversation to be resumed. */
  private static final Duration KEEP_IDLE = Duration.ofDays(30);

  /** Its end is moved on at most this often, so that most calls write nothing. */
  private static final Duration RENEWAL = Duration.ofDays(1);

  /** A call that was cleared in its run's last moment must still find the run's state. */
  private static final Duration AFTER_RUN = Duration.ofHours(1);

  /** The state as it stands. */
  public SessionState read(SessionReader rows) {
    for (String run : key.runs()) {
      Optional<SessionRow> ofRun = rows.byId(run);
      if (ofRun.isPresent()) {
        return new SessionState(ofRun.get(), hash);
      }
    }
    return new SessionState(
        rows.byId(key.own())
            .or(
                () ->
                    Optional.ofNullable(key.origin())
                        .flatMap(rows::byId)
                        .map(row -> row.as(key.own(), Instant.EPOCH)))
            .orElseGet(() -> SessionRow.empty(key.own())),
        hash);
  }

  /** Changes the state within a commit. */
  public void change(Transaction ledger, String agentId, UnaryOperator<SessionState> change) {
    SessionState before = read(ledger.sessions());
    save(ledger, agentId, before, change.apply(before));
  }

  /**
   * Stores a change of the state that this commit has read. The audit says when it turns untrusted.
   */
  public void save(Transaction ledger, String agentId, SessionState before, SessionState after) {
    SessionRow row = after.row();
    Instant end = ledger.now().plus(KEEP_IDLE);
    if (row.id().equals(key.own()) && row.endsAt().isBefore(end.minus(RENEWAL))) {
      row = row.as(row.id(), end);
    }
    if (!row.equals(before.row())) {
      ledger.sessions().put(row);
    }
    SessionRow.Reading reading = row.untrusted();
    if (reading != null && before.row().untrusted() == null) {
      ledger.append(
          new ChainEntry.Event(
              "session_untrusted",
              agentId,
              agentId,
              new TreeMap<>(Map.of("tool", reading.tool(), "callId", reading.callId()))));
    }
  }

  /** Notes that a call's result may reach the agent. */
  public void noteReading(Transaction ledger, String agentId, CallFlow call, String callId) {
    change(ledger, agentId, state -> state.afterReading(call, callId, ledger.now()));
  }

  /** Makes the values of a result's trusted fields known. */
  public void learn(Transaction ledger, String agentId, TrustedValues values, String callId) {
    change(ledger, agentId, state -> state.withTrusted(values, callId));
  }

  /** Gives a run that this session starts a state of its own, which begins as this one stands. */
  public void branch(Transaction ledger, ActiveRun run, String prompt) {
    SessionRow row = read(ledger.sessions()).withPrompt(prompt).row();
    ledger.sessions().put(row.as(run.id(), run.expiresAt().plus(AFTER_RUN)));
  }

  /** Erases the prompts and the known values. */
  public void end(Transaction ledger) {
    SessionState state = read(ledger.sessions());
    SessionRow ended = state.ended().row();
    if (!ended.equals(state.row())) {
      ledger.sessions().put(ended);
    }
  }
}
