package dev.capstile.gateway.rpc;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * This side's requests that have no answer yet, by their ids. Safe for concurrent use.
 *
 * @param <T> what waits for an answer
 */
public final class PendingRequests<T> {
  private final Map<Object, T> byId = new ConcurrentHashMap<>();
  private final BiConsumer<T, RpcResponse> onAnswer;
  private volatile boolean closed;

  /** {@code onAnswer} is called at most once for each request, after it has left the table. */
  public PendingRequests(BiConsumer<T, RpcResponse> onAnswer) {
    this.onAnswer = onAnswer;
  }

  /** Adds a request. If it must not be sent, this returns false and answers it with the reason. */
  public boolean add(JsonNode id, T waiter, String whyClosed) {
    if (byId.putIfAbsent(key(id), waiter) != null) {
      onAnswer.accept(waiter, new RpcResponse.Unsent("a request with this id is still open"));
      return false;
    }
    if (closed) {
      settle(id, new RpcResponse.Unsent(whyClosed));
      return false;
    }
    return true;
  }

  /** Passes on the answer that a message holds. False if it holds none, or nobody waits for it. */
  public boolean settle(RpcMessage message) {
    return switch (message) {
      case RpcMessage.Result(var id, var value) -> settle(id, new RpcResponse.Value(value));
      case RpcMessage.Failure(var id, var code, var text, var data) ->
          settle(id, new RpcResponse.Refused(code, text, data));
      case RpcMessage.Unreadable(var error, var reply, var answer) ->
          reply && settle(error.id(), answer);
      default -> false;
    };
  }

  /** Answers a request. False if it is not pending. */
  public boolean settle(JsonNode id, RpcResponse answer) {
    T waiter = byId.remove(key(id));
    if (waiter != null) {
      onAnswer.accept(waiter, answer);
    }
    return waiter != null;
  }

  /** Takes no more requests, and tells those that wait that no answer will come. */
  public void close(String why) {
    closed = true;
    byId.forEach(
        (id, waiter) -> {
          if (byId.remove(id, waiter)) {
            onAnswer.accept(waiter, new RpcResponse.Missing(why));
          }
        });
  }

  boolean isClosed() {
    return closed;
  }

  @Nullable T find(JsonNode id) {
    return byId.get(key(id));
  }

  /** The ids 1 and "1" are two requests. */
  private static Object key(JsonNode id) {
    return id.canConvertToLong() ? id.longValue() : id.toString();
  }
}
