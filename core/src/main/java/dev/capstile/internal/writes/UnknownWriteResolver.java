package dev.capstile.internal.writes;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Transaction;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A person's word on a write whose outcome is unknown. */
public final class UnknownWriteResolver {

  /** What came of resolving. */
  public enum Result {
    RESOLVED,
    /** Its process is alive, and may yet get an answer from the tool. */
    STILL_RUNNING,
    /** There is no such write, or its outcome is known. */
    NOT_UNKNOWN
  }

  private static final StoredResult NO_RESULT =
      new StoredResult(
          null, null, "a person confirmed that it happened, and its result was never received");

  private final Store store;
  private final WriteSettings settings;

  public UnknownWriteResolver(Store store, WriteSettings settings) {
    this.store = store;
    this.settings = settings;
  }

  /**
   * The write that a call stands for: the one that it repeats, or the last sending of it that is
   * still in doubt, or else itself.
   */
  public Optional<AuditedCall> writeOf(String callId) {
    return store.audit().call(callId).map(this::writeOf);
  }

  private AuditedCall writeOf(AuditedCall call) {
    String later = call.resentAs();
    if (later != null) {
      return writeOf(later).filter(UnknownWriteResolver::isOpen).orElse(call);
    }
    boolean repeats = !call.firstCallId().equals(call.callId());
    return repeats ? writeOf(call.firstCallId()).orElse(call) : call;
  }

  private static boolean isOpen(AuditedCall call) {
    return call.awaitsResolution() || call.outcome().equals(AuditedCall.RUNNING);
  }

  /**
   * Settles a write that is unknown, or that failed and still holds its dedupe. If it happened, a
   * retry is replayed; if not, its key is free again.
   *
   * @param by who says so
   * @param why how they know, if they said
   */
  public Result resolve(String callId, boolean happened, String by, @Nullable String why) {
    boolean leftBehind =
        store
            .audit()
            .call(callId)
            .filter(
                call ->
                    call.resentAs() != null
                        && call.outcome().equals("unknown")
                        && writeOf(call).equals(call))
            .isPresent();
    return store
        .journal()
        .commit(
            LockKey.ofCall(callId),
            ledger -> {
              IntentRecord intent = ledger.intents().byCall(callId).orElse(null);
              if (leftBehind) {
                // Version 0.1.0 left a write unknown when its second sending was answered.
                audit(ledger, callId, happened, by, why);
                return Result.RESOLVED;
              }
              if (intent == null || !isInDoubt(intent)) {
                return Result.NOT_UNKNOWN;
              }
              if (intent.progress().state() == IntentRecord.State.RUNNING
                  && !intent.lapsedAt(ledger.now())) {
                return Result.STILL_RUNNING;
              }
              if (happened) {
                WriteTransitions.answered(
                    ledger,
                    intent,
                    NO_RESULT.encode(settings.maxResultBytes()),
                    WriteTransitions.Delivery.UNDELIVERED,
                    settings.keep());
              } else {
                ledger.intents().remove(callId);
              }
              audit(ledger, callId, happened, by, why);
              WriteTransitions.settleEarlierSendings(ledger, intent, outcome(happened));
              return Result.RESOLVED;
            });
  }

  private static boolean isInDoubt(IntentRecord intent) {
    IntentRecord.Write write = intent.write();
    return write != null
        && (intent.progress().state() != IntentRecord.State.ANSWERED
            || (write.dedupe() != null && StoredResult.of(intent).failure() != null));
  }

  private static String outcome(boolean happened) {
    return happened ? "success" : "error";
  }

  private static void audit(
      Transaction ledger, String callId, boolean happened, String by, @Nullable String why) {
    var ending = new RecordedOutcome(outcome(happened), null, null, Map.of("resolvedBy", by));
    ledger.append(new ChainEntry.Settled(callId, ending));
    Map<String, Object> detail = new TreeMap<>(Map.of("callId", callId, "happened", happened));
    if (why != null) {
      detail.put("why", why);
    }
    ledger.append(new ChainEntry.Event("call_resolved", null, by, detail));
  }
}
