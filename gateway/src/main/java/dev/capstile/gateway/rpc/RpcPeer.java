package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.json.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.NullNode;

/** One end of a connection on which both sides make requests. Safe for concurrent use. */
public final class RpcPeer {
  private static final String CLOSED = "the connection closed before an answer came";
  private static final RpcMessage NO_BATCHES =
      new RpcMessage.Unreadable(
          new RpcMessage.Failure(
              NullNode.getInstance(),
              RpcException.INVALID_REQUEST,
              "batches are not supported here; send one message at a time"),
          false);

  private final Transport transport;
  private final SendQueue sendQueue;
  private final IncomingRequests incoming;
  private final AtomicLong lastId = new AtomicLong();
  private final PendingRequests<OutgoingRequest> unanswered =
      new PendingRequests<>(OutgoingRequest::receive);

  public RpcPeer(Transport transport) {
    this.transport = transport;
    this.sendQueue = new SendQueue(transport);
    this.incoming = new IncomingRequests(transport, sendQueue);
    transport.countAnswersIn(this::memoryOf);
  }

  /** Reads until the input ends, then waits until the requests in flight have been answered. */
  public void serve(RpcHandler handler) {
    try (sendQueue) {
      try {
        read(handler);
      } finally {
        unanswered.close(CLOSED);
        handler.inputEnded();
      }
      incoming.awaitAll();
    }
  }

  /** Whether answers can still arrive. */
  public boolean isOpen() {
    return !unanswered.isClosed();
  }

  /** Queues a request, without blocking. It is sent at most once. */
  public OutgoingRequest request(String method, JsonNode params) {
    return request(method, params, MemoryBudget.HEAP.none(transport));
  }

  /** The same for a call, in whose {@code memory} the answer is counted. */
  public OutgoingRequest request(String method, JsonNode params, MemoryBudget.Reservation memory) {
    var request = new OutgoingRequest(lastId.incrementAndGet(), memory, sendQueue, transport);
    var id = LongNode.valueOf(request.id());
    if (unanswered.add(id, request, OutgoingRequest.NOT_TAKEN)) {
      // A request that is given up leaves the table too.
      var _ = request.answer().thenAccept(answer -> unanswered.settle(id, answer));
      request.post(method, params);
    }
    return request;
  }

  /** Queues a notification, without blocking. It is dropped if the other side is far behind. */
  public void tell(String method, JsonNode params) {
    if (!sendQueue.isFull()) {
      sendQueue.reserve(new DeliveryReceipt()).post(new RpcMessage.Notification(method, params));
    }
  }

  /**
   * Abandons the other side's requests with this id; they get no reply. A request whose reply has
   * begun to be written is left alone, since the cancellation may be that reply's echo.
   */
  public void cancel(JsonNode id) {
    incoming.cancel(id);
  }

  private void read(RpcHandler handler) {
    try {
      for (TransportEvent next = transport.receive(); next != null; next = transport.receive()) {
        dispatch(next, handler);
      }
    } catch (IOException _) {
      // Input that breaks has ended like any other.
    }
  }

  private void dispatch(TransportEvent event, RpcHandler handler) {
    switch (event) {
      case TransportEvent.During(var request, var message) ->
          dispatch(message, handler.during(request));
      case TransportEvent.Unanswered(var request, var why) ->
          unanswered.settle(LongNode.valueOf(request), why);
      case RpcMessage.Request request -> incoming.accept(request, handler);
      case RpcMessage.Notification notification -> handler.notice(notification);
      case RpcMessage.Result _, RpcMessage.Failure _ -> unanswered.settle((RpcMessage) event);
      case RpcMessage.Batch batch when handler.takesBatches() -> dispatchAll(batch, handler);
      case RpcMessage.Batch _ -> dispatch(NO_BATCHES, handler);
      case RpcMessage.Unreadable input -> {
        if (!unanswered.settle(input) && handler.shouldAnswer(input)) {
          incoming.refuse(input.error());
        }
      }
    }
  }

  private void dispatchAll(RpcMessage.Batch batch, RpcHandler handler) {
    List<RpcMessage.Request> requests = new ArrayList<>();
    List<RpcMessage> errors = new ArrayList<>();
    for (RpcMessage message : batch.messages()) {
      switch (message) {
        case RpcMessage.Request request -> requests.add(request);
        case RpcMessage.Unreadable input when !input.reply() -> errors.add(input.error());
        default -> dispatch(message, handler);
      }
    }
    incoming.acceptAll(requests, errors, handler);
  }

  private MemoryBudget.Reservation memoryOf(long id) {
    OutgoingRequest request = unanswered.find(LongNode.valueOf(id));
    return request == null ? MemoryBudget.HEAP.none(transport) : request.memory();
  }
}
