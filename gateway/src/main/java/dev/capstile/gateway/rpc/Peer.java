package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.Exchange;
import dev.capstile.internal.json.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.NullNode;

/** One end of a connection on which both sides make requests. Safe for concurrent use. */
public final class Peer {
  private static final String CLOSED = "the connection closed before an answer came";
  private static final Message NO_BATCHES =
      new Message.Unreadable(
          new Message.Failure(
              NullNode.getInstance(),
              RpcException.INVALID_REQUEST,
              "batches are not supported here; send one message at a time"),
          false);

  private final Transport transport;
  private final Outbox outbox;
  private final Inbound inbound;
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, Outgoing> unanswered = new ConcurrentHashMap<>();
  private volatile boolean ended;

  public Peer(Transport transport) {
    this.transport = transport;
    this.outbox = new Outbox(transport);
    this.inbound = new Inbound(transport, outbox);
    transport.countAnswersIn(this::memoryOf);
  }

  /** Reads until the input ends, then waits until the requests in flight have been answered. */
  public void serve(Handler handler) {
    try (outbox) {
      try {
        read(handler);
      } finally {
        ended = true;
        unanswered.values().forEach(request -> request.giveUp(CLOSED));
        handler.inputEnded();
      }
      inbound.awaitAll();
    }
  }

  /** Whether answers can still arrive. */
  public boolean isOpen() {
    return !ended;
  }

  /** Queues a request, without blocking. It is sent at most once. */
  public Outgoing request(String method, JsonNode params) {
    return request(method, params, MemoryBudget.HEAP.none(transport));
  }

  /** The same for a call, in whose {@code memory} the answer is counted. */
  public Outgoing request(String method, JsonNode params, MemoryBudget.Reservation memory) {
    var request = new Outgoing(lastId.incrementAndGet(), memory, outbox, transport);
    unanswered.put(request.id(), request);
    var _ = request.answer().thenRun(() -> unanswered.remove(request.id()));
    if (ended) {
      request.giveUp(CLOSED);
    } else {
      request.post(method, params);
    }
    return request;
  }

  /** Queues a notification, without blocking. It is dropped if the other side is far behind. */
  public void tell(String method, JsonNode params) {
    if (!outbox.isFull()) {
      outbox.parcel(new Exchange()).post(new Message.Notification(method, params));
    }
  }

  /**
   * Abandons the other side's requests with this id; they get no reply. A request whose reply has
   * begun to be written is left alone, since the cancellation may be that reply's echo.
   */
  public void cancel(JsonNode id) {
    inbound.cancel(id);
  }

  private void read(Handler handler) {
    try {
      for (Arrival next = transport.receive(); next != null; next = transport.receive()) {
        dispatch(next, handler);
      }
    } catch (IOException _) {
      // Input that breaks has ended like any other.
    }
  }

  private void dispatch(Arrival arrival, Handler handler) {
    switch (arrival) {
      case Arrival.During(var request, var message) -> dispatch(message, handler.during(request));
      case Arrival.Unanswered(var request, var why) -> settle(LongNode.valueOf(request), why);
      case Message.Request request -> inbound.accept(request, handler);
      case Message.Notification notification -> handler.notice(notification);
      case Message.Result(var id, var value) -> settle(id, new Answer.Value(value));
      case Message.Failure(var id, var code, var text, var data) ->
          settle(id, new Answer.Refused(code, text, data));
      case Message.Batch batch when handler.takesBatches() -> dispatchAll(batch, handler);
      case Message.Batch _ -> dispatch(NO_BATCHES, handler);
      case Message.Unreadable input -> {
        if (!settle(input) && handler.shouldAnswer(input)) {
          inbound.refuse(input.error());
        }
      }
    }
  }

  private void dispatchAll(Message.Batch batch, Handler handler) {
    List<Message.Request> requests = new ArrayList<>();
    List<Message> errors = new ArrayList<>();
    for (Message message : batch.messages()) {
      switch (message) {
        case Message.Request request -> requests.add(request);
        case Message.Unreadable input when !input.reply() -> errors.add(input.error());
        default -> dispatch(message, handler);
      }
    }
    inbound.acceptAll(requests, errors, handler);
  }

  private MemoryBudget.Reservation memoryOf(long id) {
    Outgoing request = unanswered.get(id);
    return request == null ? MemoryBudget.HEAP.none(transport) : request.memory();
  }

  private boolean settle(Message.Unreadable input) {
    return input.reply() && settle(input.error().id(), input.answer());
  }

  private boolean settle(JsonNode id, Answer answer) {
    Outgoing request = id.canConvertToLong() ? unanswered.get(id.longValue()) : null;
    return request != null && request.settle(answer);
  }
}
