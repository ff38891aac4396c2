package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.DeliveryReceipt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** The other side's requests that are in flight. Two may share an id; each gets its own answer. */
final class IncomingRequests {
  /** Far more than a model calls at once. Past it, input waits, so a long pipe loses nothing. */
  private static final int MAX_IN_FLIGHT = 256;

  /** Ample for a thread to be scheduled, and all that a side that is not reading can cost. */
  private static final long WRITE_SETTLES_MILLIS = 1000;

  private final Transport transport;
  private final SendQueue outbox;
  private final Semaphore slots = new Semaphore(MAX_IN_FLIGHT);
  private final Map<SendQueue.Parcel, JsonNode> idsByReply = new ConcurrentHashMap<>();
  private final Map<DeliveryReceipt, JsonNode> idsInBatches = new ConcurrentHashMap<>();

  IncomingRequests(Transport transport, SendQueue outbox) {
    this.transport = transport;
    this.outbox = outbox;
    var _ = outbox.broken().thenRun(() -> idsByReply.keySet().forEach(SendQueue.Parcel::withdraw));
  }

  void accept(RpcMessage.Request request, RpcHandler handler) {
    start(request.id(), receipt -> Optional.of(handler.reply(request, receipt)));
  }

  /** Runs a batch's requests side by side. Its one reply leaves out those that were cancelled. */
  void acceptAll(List<RpcMessage.Request> requests, List<RpcMessage> errors, RpcHandler handler) {
    Map<DeliveryReceipt, RpcMessage.Request> members = new LinkedHashMap<>();
    requests.forEach(request -> members.put(new DeliveryReceipt(), request));
    members.forEach((member, request) -> idsInBatches.put(member, request.id()));
    start(
        NullNode.getInstance(),
        whole -> {
          Map<DeliveryReceipt, CompletableFuture<RpcMessage>> running = new LinkedHashMap<>();
          members.forEach(
              (member, request) -> {
                whole.whenSettled(member::settle);
                running.put(
                    member,
                    CompletableFuture.supplyAsync(
                        () -> handler.reply(request, member), Thread::startVirtualThread));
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
    SendQueue.Parcel reply = outbox.parcel(receipt::settle);
    idsByReply.put(reply, id);
    if (outbox.broken().isDone()) {
      reply.withdraw();
    }
    // The other side may have read an answer that is not yet marked as delivered. Without this
    // wait, an equal call that follows it at once could be taken for a retry.
    CompletableFuture<Boolean> earlier =
        outbox
            .latestWrite()
            .copy()
            .completeOnTimeout(false, WRITE_SETTLES_MILLIS, TimeUnit.MILLISECONDS);
    Thread.startVirtualThread(
        () -> {
          try {
            earlier.join();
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
