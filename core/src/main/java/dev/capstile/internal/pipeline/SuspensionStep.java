package dev.capstile.internal.pipeline;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.store.SuspensionReader;
import org.jspecify.annotations.Nullable;

/** The step that blocks a suspended agent. If the ledger cannot say, the call does not run. */
final class SuspensionStep {
  private SuspensionStep() {}

  /** Stops the call if a suspension covers its agent and the actor that it has so far. */
  static void check(SuspensionReader suspensions, CallState call) throws CallStopped {
    ReceivedCall received = call.received();
    try {
      require(suspensions, received.identity().agentId(), received.call().get(Field.ACTOR_ID));
    } catch (Refusal refusal) {
      throw new CallStopped(call, refusal);
    }
  }

  /** The operator's reason is for the audit, and is not told to the agent. */
  static void require(SuspensionReader suspensions, String agentId, @Nullable String actorId)
      throws Refusal {
    for (Suspension suspension : suspensions.recent()) {
      if (suspension.covers(agentId, actorId)) {
        throw new Refusal(
            Reason.SUSPENDED,
            "an operator has suspended %s%s, so none of its calls run; stop, and tell your user"
                .formatted(agentId, suspension.actorId() == null ? "" : " for this actor"));
      }
    }
  }
}
