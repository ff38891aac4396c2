package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.json.MemoryBudget;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;

/** A request of this side's, from when it is queued until its answer is known. */
public final class OutgoingRequest {
  static final String NOT_TAKEN = "it is not taking requests";

  private final long id;
  private final MemoryBudget.Reservation memory;
  private final SendQueue.QueuedMessage message;
  private final Transport transport;
  private final DeliveryReceipt sending = new DeliveryReceipt();
  private final CompletableFuture<RpcResponse> answer = new CompletableFuture<>();

  OutgoingRequest(
      long id, MemoryBudget.Reservation memory, SendQueue sendQueue, Transport transport) {
    this.id = id;
    this.memory = memory;
    this.transport = transport;
    this.message = sendQueue.reserve(sending);
    sending.cancellation().whenCancelled(() -> settle(new RpcResponse.Unsent(NOT_TAKEN)));
  }

  /** The request's JSON-RPC id. */
  public long id() {
    return id;
  }

  /** The answer, whenever it comes. Never completes exceptionally. */
  public CompletableFuture<RpcResponse> answer() {
    return answer.copy();
  }

  /**
   * Waits for the answer. A request that is still queued when the time is up is withdrawn.
   *
   * @return empty if the request was sent and may still be answered
   */
  public Optional<RpcResponse> await(Duration timeout) {
    var _ = Alarms.endsWithin(answer, timeout).join();
    withdraw();
    return answer.isDone() ? Optional.of(answer.join()) : Optional.empty();
  }

  /** Stops waiting; true if the other side may still be working on the request. */
  public boolean giveUp(String why) {
    boolean working = !withdraw() && settle(new RpcResponse.Missing(why));
    if (working) {
      sending.whenSettled(_ -> transport.forget(id));
    }
    return working;
  }

  MemoryBudget.Reservation memory() {
    return memory;
  }

  void post(String method, JsonNode params) {
    message.post(new RpcMessage.Request(LongNode.valueOf(id), method, params));
  }

  /** If no answer can come and the request is still queued, it ends as never sent. */
  void receive(RpcResponse response) {
    if (response instanceof RpcResponse.Missing(var why)) {
      giveUp(why);
    } else {
      settle(response);
    }
  }

  private boolean settle(RpcResponse known) {
    return answer.complete(known);
  }

  /** Whether the other side will never get the request. */
  private boolean withdraw() {
    return message.withdraw()
        || (transport.withdraw(id)
            && settle(new RpcResponse.Unsent("no connection was made in time")));
  }
}
