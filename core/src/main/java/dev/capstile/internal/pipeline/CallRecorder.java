package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.text.Clip;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records the calls that take one commit. No answer leaves the gate before its entry is durable.
 */
final class CallRecorder {
  private static final System.Logger LOG = System.getLogger(CallRecorder.class.getName());

  /** Room for a message that names a long path. */
  private static final int MAX_MESSAGE_LENGTH = 5000;

  private final Journal journal;

  CallRecorder(Journal journal) {
    this.journal = journal;
  }

  /** Records the call, and withholds its outcome if that fails. */
  Admission.Ended end(CallState call, Outcome outcome) {
    try {
      journal.append(
          new ChainEntry.Answered(call.toRecord(), ending(call.received(), outcome, Map.of())));
      return new Admission.Ended(call, outcome);
    } catch (StoreException e) {
      return unavailable(call, e);
    }
  }

  static Admission.Ended unavailable(CallState call, StoreException cause) {
    return new Admission.Ended(call, unavailable(call.received().id(), cause));
  }

  /**
   * The answer when the ledger has failed. The cause is the operator's business, so it is logged.
   */
  static Outcome.Blocked unavailable(String callId, StoreException cause) {
    LOG.log(Level.WARNING, () -> callId + " was not recorded: " + cause.getMessage());
    return new Outcome.Blocked(
        callId,
        Reason.STORE_UNAVAILABLE,
        "the ledger cannot be written, so nothing was changed or released; try again later",
        List.of());
  }

  /** Only the gate's own refusals are quoted: a tool's words may hold its data. */
  static RecordedOutcome ending(
      ReceivedCall received, Outcome outcome, Map<String, Object> detail) {
    if (outcome instanceof Outcome.Blocked blocked) {
      Map<String, Object> told = new LinkedHashMap<>(detail);
      told.put("message", Clip.to(MAX_MESSAGE_LENGTH, blocked.message()));
      return new RecordedOutcome(outcome.code(), blocked.reason().code(), received.elapsed(), told);
    }
    return new RecordedOutcome(outcome.code(), null, received.elapsed(), detail);
  }
}
