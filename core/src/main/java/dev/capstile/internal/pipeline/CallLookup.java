package dev.capstile.internal.pipeline;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalStatus;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.sessions.CallFlow;
import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.sessions.StoredSession;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.writes.StoredAuthorization;
import dev.capstile.internal.writes.StoredResult;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives callers their own earlier calls. A stored result is authorized and recorded like a replay.
 */
public final class CallLookup {
  /** The rest of an entry's detail, such as who rejected the call, is for the audit alone. */
  private static final Set<String> TOLD =
      Set.of("message", "approvalId", AuditedCall.FIRST_CALL_ID);

  private final Store store;

  public CallLookup(Store store) {
    this.store = store;
  }

  /** Another caller's call is as unknown as one that was never made. */
  public LookupResult find(ConfigSnapshot config, Identity identity, String callId) {
    try {
      IdentityStep.requireAgent(config, identity);
      AuditedCall call =
          store
              .audit()
              .call(callId)
              .filter(found -> isOwn(found.call(), identity))
              .orElseThrow(
                  () -> new Refusal(Reason.UNKNOWN_CALL, "you have made no call with this id"));
      SuspensionStep.require(
          store.suspensions(), identity.agentId(), call.call().fields().get(Field.ACTOR_ID));
      CallFlow reading =
          config.policy().afterUntrusted(identity.agentId()) == Verdict.ALLOW
              ? null
              : CallFlow.ofResult(call.tool(), labelsOf(config, call.tool()));
      Map<String, Object> approval =
          call.outcome().equals("pending")
                  && call.ending() != null
                  && call.ending().detail().get("approvalId") instanceof String id
              ? ApprovalStatus.of(store, id)
              : Map.of();
      return store
          .journal()
          .commit(ledger -> release(ledger, config, identity, call, approval, reading));
    } catch (Refusal refusal) {
      return new LookupResult.Refused(refusal.toOutcome(FieldText.clip(callId)));
    } catch (StoreException e) {
      return new LookupResult.Refused(CallRecorder.unavailable(FieldText.clip(callId), e));
    }
  }

  private static ToolLabels labelsOf(ConfigSnapshot config, String tool) {
    try {
      return config
          .tools()
          .find(tool)
          .map(found -> found.mapping().labels())
          .orElse(ToolLabels.NONE);
    } catch (ToolSource.Unreachable down) {
      return ToolLabels.NONE.asPrivate();
    }
  }

  private static boolean isOwn(CallRecord call, Identity identity) {
    return call.agentId().equals(identity.agentId())
        && call.fields().entrySet().containsAll(identity.bound().entrySet());
  }

  private LookupResult release(
      Transaction ledger,
      ConfigSnapshot config,
      Identity identity,
      AuditedCall call,
      Map<String, Object> approval,
      @Nullable CallFlow reading) {
    Map<String, Object> answer = new LinkedHashMap<>();
    answer.put("outcome", call.outcome());
    answer.put("callId", call.callId());
    if (call.reason() != null) {
      answer.put("reason", call.reason());
    }
    if (call.ending() != null) {
      var detail = new LinkedHashMap<>(call.ending().detail());
      detail.keySet().retainAll(TOLD);
      answer.putAll(detail);
    }
    answer.putAll(approval);
    IntentRecord intent = ledger.intents().byCall(call.firstCallId()).orElse(null);
    if (intent == null
        || intent.write() == null
        || intent.progress().state() != IntentRecord.State.ANSWERED) {
      return new LookupResult.Found(answer);
    }

    StoredAuthorization authorization = StoredAuthorization.decode(intent.write().authorization());
    CallFacts facts =
        CallFacts.withoutCall(authorization.conditions(), identity.bindings(), ledger.now());
    try {
      CapabilityStep.refuseIfDenied(
          CapabilityStep.decide(config, identity, authorization.needs(), facts));
    } catch (Refusal refusal) {
      ledger.append(event("result_withheld", identity, call));
      return new LookupResult.Refused(refusal.toOutcome(call.callId()));
    }
    StoredResult kept;
    try (MemoryBudget.Reservation parsing = MemoryBudget.HEAP.reserve(identity.caller())) {
      kept = ResultMemory.stored(intent, parsing);
    } catch (Refusal overBudget) {
      return new LookupResult.Refused(overBudget.toOutcome(call.callId()));
    }
    ledger.append(event("result_fetched", identity, call));
    if (reading != null) {
      new StoredSession(SessionKey.of(identity, null), store.hash())
          .noteReading(ledger, identity.agentId(), reading, call.callId());
    }
    if (!kept.remarks().isEmpty()) {
      answer.put("message", kept.remarks());
    }
    if (kept.result() != null) {
      answer.put("result", kept.result());
    }
    return new LookupResult.Found(answer);
  }

  private static ChainEntry event(String type, Identity identity, AuditedCall call) {

    return new ChainEntry.Event(
        type, identity.agentId(), identity.signature(), Map.of("callId", call.callId()));
  }
}
