package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import tools.jackson.databind.JsonNode;

/** A transport's way to the client while one of its requests is open. Safe for concurrent use. */
public interface ClientChannel {

  /** Queues a notification, without blocking. It goes out before the request's answer. */
  void tell(String method, JsonNode params);

  /**
   * Makes a request of a stateful client, and waits until it answers or can no longer do so.
   *
   * @param wanted is cancelled when the answer is no longer wanted; then the wait ends, and the
   *     client gets {@code notifications/cancelled}
   */
  RpcResponse ask(String method, JsonNode params, Cancellation wanted);
}
