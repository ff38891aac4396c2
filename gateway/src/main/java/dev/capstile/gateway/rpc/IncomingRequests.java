package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.DeliveryReceipt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** The other side's requests that are in flight. Two may share an id; each gets its own answer. */
final class IncomingRequests {
  /** Far more than a model calls at once. Past it, input waits, so a long pipe loses nothing. */
  private static final int MAX_IN_FLIGHT = 256;

  private final Transport transport;
  private final SendQueue sendQueue;
  private final Semaphore slots = new Semaphore(MAX_IN_FLIGHT);
  private final Map<SendQueue.QueuedMessage, JsonNode> idsByReply = new ConcurrentHashMap<>();
  private final Map<DeliveryReceipt, JsonNode> idsInBatches = new ConcurrentHashMap<>();

  IncomingRequests(Transport transport, SendQueue sendQueue) {
    this.transport = transport;
    this.sendQueue = sendQueue;
    var _ =
        sendQueue
            .broken()
            .thenRun(() -> idsByReply.keySet().forEach(SendQueue.QueuedMessage::withdraw));
  }

  void accept(RpcMessage.Request request, RpcHandler handler) {
    RpcHandler answering = handler.arrived(request);
    start(request.id(), receipt -> Optional.of(answering.reply(request, receipt)));
  }

  /** Runs a batch's requests side by side. Its one reply leaves out those that were cancelled. */
  void acceptAll(List<RpcMessage.Request> requests, List<RpcMessage> errors, RpcHandler handler) {
    Map<DeliveryReceipt, Supplier<RpcMessage>> members = new LinkedHashMap<>();
    for (RpcMessage.Request request : requests) {
      var member = new DeliveryReceipt();
      RpcHandler answering = handler.arrived(request);
      members.put(member, () -> answering.reply(request, member));
      idsInBatches.put(member, request.id());
    }
    start(
        NullNode.getInstance(),
        whole -> {
          Map<DeliveryReceipt, CompletableFuture<RpcMessage>> running = new LinkedHashMap<>();
          members.forEach(
              (member, reply) -> {
                whole.whenSettled(member::settle);
                running.put(
                    member, CompletableFuture.supplyAsync(reply, Thread::startVirtualThread));
              });
          running.values().forEach(CompletableFuture::join);
          members.keySet().forEach(idsInBatches::remove);
          running.keySet().removeIf(DeliveryReceipt::isAbandoned);
          List<RpcMessage> replies =
              Stream.concat(running.values().stream().map(CompletableFuture::join), errors.stream())
                  .toList();
          return replies.isEmpty() ? Optional.empty() : Optional.of(new RpcMessage.Batch(replies));
        });
  }

  void refuse(RpcMessage.Failure error) {
    start(NullNode.getInstance(), _ -> Optional.of(error));
  }

  void cancel(JsonNode id) {
    idsByReply.forEach(
        (reply, itsId) -> {
          if (MessageCodec.isId(id) && id.equals(itsId)) {
            reply.withdraw();
          }
        });
    idsInBatches.forEach(
        (member, itsId) -> {
          if (id.equals(itsId)) {
            member.abandon();
          }
        });
  }

  void awaitAll() {
    slots.acquireUninterruptibly(MAX_IN_FLIGHT);
    slots.release(MAX_IN_FLIGHT);
  }

  private void start(JsonNode id, Function<DeliveryReceipt, Optional<RpcMessage>> work) {
    slots.acquireUninterruptibly();
    Runnable releaseMemory = transport.keepMemory();
    var receipt = new DeliveryReceipt();
    SendQueue.QueuedMessage reply = sendQueue.reserve(receipt);
    idsByReply.put(reply, id);
    if (sendQueue.broken().isDone()) {
      reply.withdraw();
    }

    Thread.startVirtualThread(
        () -> {
          try {
            work.apply(receipt).ifPresentOrElse(reply::post, reply::withdraw);
            reply.awaitEnd();
          } finally {
            reply.withdraw();
            idsByReply.remove(reply);
            releaseMemory.run();
            slots.release();
          }
        });
  }
}
