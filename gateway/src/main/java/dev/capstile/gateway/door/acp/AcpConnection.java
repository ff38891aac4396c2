package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.rpc.PendingRequests;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.rpc.TransportEvent;
import dev.capstile.internal.call.DeliveryReceipt;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * The editor or the agent. Unlike a peer that answers, a relay must keep messages in their order
 * and requests under their ids. Safe for concurrent use.
 */
final class AcpConnection {
  private final String name;
  private final Transport transport;
  private final Executor writer;

  private final PendingRequests<Consumer<RpcResponse>> unanswered =
      new PendingRequests<>(Consumer::accept);

  /** The {@code writer} runs each write, in the order given. */
  AcpConnection(String name, Transport transport, Executor writer) {
    this.name = name;
    this.transport = transport;
    this.writer = writer;
  }

  /** Reads until the input ends, and then fails every request that this side has not answered. */
  void read(
      Consumer<RpcMessage.Request> requests,
      Consumer<RpcMessage.Notification> notifications,
      Consumer<RpcMessage.Failure> noise) {
    try {
      for (TransportEvent next = transport.receive(); next != null; next = transport.receive()) {
        switch (next) {
          case RpcMessage.Request request -> requests.accept(request);
          case RpcMessage.Notification notification -> notifications.accept(notification);
          case RpcMessage.Result _, RpcMessage.Failure _ -> unanswered.settle((RpcMessage) next);
          case RpcMessage.Unreadable(var error, var reply, var answer) when reply ->
              unanswered.settle(
                  error.id(),
                  answer instanceof RpcResponse.TooLarge
                      ? answer
                      : new RpcResponse.Missing(name + "'s answer is unreadable: " + error.text()));
          case RpcMessage.Unreadable input -> noise.accept(input.error());
          default ->
              noise.accept(
                  new RpcMessage.Failure(
                      NullNode.getInstance(), RpcException.INVALID_REQUEST, "ACP has no batches"));
        }
      }
    } catch (IOException _) {
      // Input that breaks has ended like any other.
    } finally {
      giveUp();
    }
  }

  /**
   * Counts the memory of the request that is being read until its answer is written or abandoned.
   */
  void keepMemoryFor(DeliveryReceipt receipt) {
    receipt.whenReleased(transport.keepMemory());
  }

  /** Fails the requests that wait, and all later ones. */
  void giveUp() {
    unanswered.close(name + " went away before it answered");
  }

  /** Sends a request. Its answer is heard before this side's next message is read. */
  void ask(RpcMessage.Request request, Consumer<RpcResponse> onAnswer) {
    String gone = name + " has gone away";
    if (unanswered.add(request.id(), onAnswer, gone)) {
      var sending = new DeliveryReceipt();
      sending
          .cancellation()
          .whenCancelled(() -> unanswered.settle(request.id(), new RpcResponse.Unsent(gone)));
      send(request, sending);
    }
  }

  /** Sends a request, and hands its answer to the side that made it. */
  void relay(RpcMessage.Request request, AcpConnection from) {
    ask(request, answer -> from.reply(request, answer));
  }

  void reply(RpcMessage.Request request, RpcResponse answer) {
    reply(request, answer, new DeliveryReceipt());
  }

  /** Answers a request, and settles the receipt by whether the answer was written. */
  void reply(RpcMessage.Request request, RpcResponse answer, DeliveryReceipt receipt) {
    JsonNode id = request.id();
    send(
        switch (answer) {
          case RpcResponse.Value(var value) -> new RpcMessage.Result(id, value);
          case RpcResponse.Refused(var code, var text, var data) ->
              new RpcMessage.Failure(id, code, text, data);

          case RpcResponse.TooLarge(var why, _) ->
              new RpcMessage.Failure(
                  id, RpcException.INTERNAL_ERROR, name + " answered, but " + why);
          case RpcResponse.NoAnswer none ->
              new RpcMessage.Failure(id, RpcException.INTERNAL_ERROR, none.why());
        },
        receipt);
  }

  /** Waits until what has been sent so far is written, or the time is up. */
  void awaitWritten(Duration patience) {
    CompletableFuture.runAsync(() -> {}, writer)
        .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  void send(RpcMessage message) {
    send(message, new DeliveryReceipt());
  }

  private void send(RpcMessage message, DeliveryReceipt receipt) {
    writer.execute(() -> receipt.settle(write(message)));
  }

  private synchronized boolean write(RpcMessage message) {
    try {
      transport.send(message);
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
