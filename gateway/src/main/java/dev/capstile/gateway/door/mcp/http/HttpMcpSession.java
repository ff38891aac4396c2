package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.PendingRequests;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Cancellation;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;

/** What the POSTs and the GET stream under one {@code Mcp-Session-Id} share. */
final class HttpMcpSession {
  /**
   * Distinct notifications kept while no stream is open: every list's change, and some resources'.
   */
  private static final int MAX_UNSENT = 32;

  final String id;
  final Object owner;
  final CallerKey caller;
  final McpSession door;

  volatile Instant lastUsed;

  private final AtomicLong lastId = new AtomicLong();
  private final PendingRequests<CompletableFuture<RpcResponse>> questions =
      new PendingRequests<>(CompletableFuture::complete);
  private final Set<RunningRequest> inFlight = ConcurrentHashMap.newKeySet();
  private final Set<RpcMessage> unsent = new LinkedHashSet<>();
  private @Nullable ResponseStream listener;
  private boolean closed;

  HttpMcpSession(String id, Object owner, CallerKey caller, McpDoor mcp, Instant now) {
    this.id = id;
    this.owner = owner;
    this.caller = caller;
    this.lastUsed = now;
    this.door = mcp.open(this::announce);
  }

  /** Lets the client cancel this request. */
  void track(RunningRequest running) {
    inFlight.add(running);
    running.receipt.whenSettled(_ -> inFlight.remove(running));
  }

  /** Takes a message that needs no answer. */
  void accept(RpcMessage message) {
    switch (message) {
      case RpcMessage.Notification(var method, var params) when method.equals(Mcp.CANCELLED) ->
          inFlight.stream()
              .filter(running -> running.request.id().equals(params.path("requestId")))
              .forEach(RunningRequest::cancel);
      case RpcMessage.Notification notification -> door.notice(notification);
      default -> questions.settle(message);
    }
  }

  /** Makes a request of the client on this stream, and waits for the POST that answers it. */
  RpcResponse ask(String method, JsonNode params, ResponseStream stream, Cancellation wanted) {
    var id = LongNode.valueOf(lastId.incrementAndGet());
    var answer = new CompletableFuture<RpcResponse>();
    String noStream = "the client has no stream open for this call";
    if (questions.add(id, answer, noStream)
        && !stream.post(new RpcMessage.Request(id, method, params))) {
      questions.settle(id, new RpcResponse.Unsent(noStream));
    }
    wanted.whenCancelled(
        () -> {
          if (questions.settle(id, new RpcResponse.Missing("the request was withdrawn"))) {
            stream.post(
                new RpcMessage.Notification(
                    Mcp.CANCELLED, JsonTrees.object().set("requestId", id)));
          }
        });
    return answer.join();
  }

  /**
   * Notifications go to this stream from now on. An earlier one ends, as its client has moved on.
   */
  synchronized void listen(ResponseStream stream) {
    endStream();
    listener = stream;
    unsent.forEach(stream::post);
    unsent.clear();
    if (closed) {
      endStream();
    }
  }

  synchronized void endStream() {
    if (listener != null) {
      listener.finish();
      listener = null;
    }
  }

  /** Calls in flight run on, and are answered. */
  void close() {
    synchronized (this) {
      closed = true;
      endStream();
    }
    questions.close("the session has ended");
    door.close();
  }

  private synchronized void announce(String method, JsonNode params) {
    var notifications = new RpcMessage.Notification(method, params);
    if ((listener == null || !listener.post(notifications)) && unsent.size() < MAX_UNSENT) {
      unsent.add(notifications);
    }
  }
}
