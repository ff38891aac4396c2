package dev.capstile.internal.tool;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Exchange;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.json.MemoryBudget;

/**
 * A call that has passed the gate.
 *
 * @param agentId with the call's actor and workspace, this tells one caller from another
 * @param call the whole contract, under the tool's own name and with its resources resolved
 * @param cancellable whether to give up when the exchange is abandoned; if not, the runner waits
 *     for the tool's answer so that it can be kept
 * @param span the call's own, of which the tool's spans are children
 * @param memory counts the tool's answer from when it has been read
 */
public record ToolInvocation(
    String agentId,
    Call call,
    Exchange exchange,
    boolean cancellable,
    Traceparent span,
    MemoryBudget.Reservation memory) {
  /** A call whose answer is counted only while it is read. */
  public ToolInvocation(
      String agentId, Call call, Exchange exchange, boolean cancellable, Traceparent span) {
    this(agentId, call, exchange, cancellable, span, MemoryBudget.HEAP.none(agentId));
  }
}
