package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.contract.Trees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.Answer;
import dev.capstile.gateway.rpc.Message;
import dev.capstile.internal.call.Exchange;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;

/** The requests made of one legacy client. Each goes out on a stream, and is answered by a POST. */
final class LegacyQuestions {
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, CompletableFuture<Answer>> open = new ConcurrentHashMap<>();
  private volatile boolean closed;

  Answer ask(String method, JsonNode params, ResponseOutlet outlet, Exchange wanted) {
    long id = lastId.incrementAndGet();
    var answer = new CompletableFuture<Answer>();
    open.put(id, answer);
    try {
      if (closed || !outlet.post(new Message.Request(LongNode.valueOf(id), method, params))) {
        return new Answer.Unsent("the client has no stream open for this call");
      }
      wanted.whenAbandoned(
          () -> {
            if (answer.complete(new Answer.Missing("the request was withdrawn"))) {
              outlet.post(
                  new Message.Notification(Mcp.CANCELLED, Trees.object().put("requestId", id)));
            }
          });
      return answer.join();
    } finally {
      open.remove(id);
    }
  }

  void settle(JsonNode id, Answer answer) {
    CompletableFuture<Answer> waiting = id.canConvertToLong() ? open.get(id.longValue()) : null;
    if (waiting != null) {
      waiting.complete(answer);
    }
  }

  void close() {
    closed = true;
    open.values().forEach(answer -> answer.complete(new Answer.Missing("the session has ended")));
  }
}
