package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.CallerKey;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the POSTs and the GET stream under one {@code Mcp-Session-Id} share. */
final class LegacySession {
  /** Distinct news kept while no stream is open: every list's change, and some resources'. */
  private static final int MAX_UNHEARD = 32;

  final String id;
  final Object owner;
  final CallerKey caller;
  final McpSession door;
  final LegacyQuestions questions = new LegacyQuestions();
  volatile Instant lastUsed;

  private final Set<RunningRequest> inFlight = ConcurrentHashMap.newKeySet();
  private final Set<RpcMessage> unheard = new LinkedHashSet<>();
  private @Nullable ResponseStream listener;
  private boolean closed;

  LegacySession(String id, Object owner, CallerKey caller, McpDoor mcp, Instant now) {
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
      case RpcMessage.Result result ->
          questions.settle(result.id(), new RpcResponse.Value(result.value()));
      case RpcMessage.Failure(var asked, var code, var text, var data) ->
          questions.settle(asked, new RpcResponse.Refused(code, text, data));
      case RpcMessage.Unreadable input ->
          questions.settle(input.error().id(), new RpcResponse.Missing("its answer is unreadable"));
      case RpcMessage.Request _, RpcMessage.Batch _ ->
          throw new IllegalArgumentException("needs work");
    }
  }

  /** News goes to this stream from now on. An earlier one ends, as its client has moved on. */
  synchronized void listen(ResponseStream outlet) {
    endStream();
    listener = outlet;
    unheard.forEach(outlet::post);
    unheard.clear();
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
    questions.close();
    door.close();
  }

  private synchronized void announce(String method, JsonNode params) {
    var news = new RpcMessage.Notification(method, params);
    if ((listener == null || !listener.post(news)) && unheard.size() < MAX_UNHEARD) {
      unheard.add(news);
    }
  }
}
