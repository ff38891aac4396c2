package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;

/** The requests made of one legacy client. Each goes out on a stream, and is answered by a POST. */
final class LegacyQuestions {
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, CompletableFuture<RpcResponse>> open = new ConcurrentHashMap<>();
  private volatile boolean closed;

  RpcResponse ask(String method, JsonNode params, ResponseStream outlet, Cancellation wanted) {
    long id = lastId.incrementAndGet();
    var answer = new CompletableFuture<RpcResponse>();
    open.put(id, answer);
    try {
      if (closed || !outlet.post(new RpcMessage.Request(LongNode.valueOf(id), method, params))) {
        return new RpcResponse.Unsent("the client has no stream open for this call");
      }
      wanted.whenCancelled(
          () -> {
            if (answer.complete(new RpcResponse.Missing("the request was withdrawn"))) {
              outlet.post(
                  new RpcMessage.Notification(
                      Mcp.CANCELLED, JsonTrees.object().put("requestId", id)));
            }
          });
      return answer.join();
    } finally {
      open.remove(id);
    }
  }

  void settle(JsonNode id, RpcResponse answer) {
    CompletableFuture<RpcResponse> waiting =
        id.canConvertToLong() ? open.get(id.longValue()) : null;
    if (waiting != null) {
      waiting.complete(answer);
    }
  }

  void close() {
    closed = true;
    open.values()
        .forEach(answer -> answer.complete(new RpcResponse.Missing("the session has ended")));
  }
}
