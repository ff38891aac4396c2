package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.rpc.RpcMessage;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The answers that are being written. A client can read one before it is marked as delivered, and
 * an equal call that it then makes on another connection would be taken for a retry.
 */
final class Handovers {
  /** Ample for a thread to be scheduled, and all that a client that is not reading can cost. */
  private static final long SETTLES_MILLIS = 1000;

  private final Map<Integer, CompletableFuture<Void>> underWay = new ConcurrentHashMap<>();

  /** Notes that an answer is about to be written, until {@code over} completes. */
  void begin(McpCaller caller, RpcMessage.Request request, CompletableFuture<Void> over) {
    int key = key(caller, request);
    underWay.put(key, over);
    var _ = over.thenRun(() -> underWay.remove(key, over));
  }

  void awaitEqual(McpCaller caller, RpcMessage.Request request) {
    CompletableFuture<Void> earlier =
        underWay.isEmpty() ? null : underWay.get(key(caller, request));
    if (earlier != null) {
      earlier.copy().completeOnTimeout(null, SETTLES_MILLIS, TimeUnit.MILLISECONDS).join();
    }
  }

  /** A collision only costs a moment's wait. */
  private static int key(McpCaller caller, RpcMessage.Request request) {
    return Objects.hash(
        caller.owner(), request.params().path("name"), request.params().path("arguments"));
  }
}
