package dev.capstile.internal.pipeline;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Traceparent;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A call that has ended, or was let through for its caller to run, which counts as its end here. It
 * holds no argument, result or message.
 *
 * @param agentId null unless the policy has such an agent
 * @param tool null unless the gate has such a tool, so that no caller can choose this text
 * @param reason null unless the call was blocked
 * @param traceId as the contract has it
 * @param caller the span that the call came from, perhaps in another trace than the contract's
 */
public record EndedCall(
    String callId,
    Door door,
    @Nullable String agentId,
    @Nullable String tool,
    String outcome,
    @Nullable Reason reason,
    Duration duration,
    @Nullable String traceId,
    @Nullable Traceparent caller) {
  /** The span that the tool was told of. */
  public Traceparent span() {
    return Traceparent.ofCall(callId, traceId, caller);
  }
}
