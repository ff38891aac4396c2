package dev.capstile.internal.tool;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.ProtocolClient;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.json.MemoryBudget;
import org.jspecify.annotations.Nullable;

/**
 * A call that has passed the gate.
 *
 * @param agentId with the call's actor and workspace, this tells one caller from another
 * @param boundActor null unless a credential or a launch flag vouches for the actor
 * @param call the whole contract, under the tool's own name and with its resources resolved
 * @param client null unless the door has one
 * @param cancellable whether to give up on cancellation; if not, the runner waits for the tool's
 *     answer so that it can be kept
 * @param redacts whether its result will be redacted, so that no other text of it may reach the
 *     client
 * @param span the call's own, of which the tool's spans are children
 * @param memory counts the tool's answer from when it has been read
 */
public record ToolInvocation(
    String agentId,
    @Nullable String boundActor,
    Call call,
    Cancellation cancellation,
    @Nullable ProtocolClient client,
    boolean cancellable,
    boolean redacts,
    Traceparent span,
    MemoryBudget.Reservation memory) {
  /** A call with no client, whose answer is counted only while it is read. */
  public ToolInvocation(
      String agentId, Call call, Cancellation cancellation, boolean cancellable, Traceparent span) {
    this(
        agentId,
        null,
        call,
        cancellation,
        null,
        cancellable,
        false,
        span,
        MemoryBudget.HEAP.none(agentId));
  }
}
