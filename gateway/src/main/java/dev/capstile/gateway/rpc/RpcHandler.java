package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.DeliveryReceipt;
import tools.jackson.databind.JsonNode;

/** What a protocol does with the messages that a {@link RpcPeer} receives. */
public interface RpcHandler {

  /** Works out a request's result. */
  interface Result {
    JsonNode get() throws RpcException;
  }

  /** Answers on a thread of its own. The peer settles the receipt. */
  JsonNode answer(RpcMessage.Request request, DeliveryReceipt receipt) throws RpcException;

  /** The answer as a message, whatever goes wrong. */
  default RpcMessage reply(RpcMessage.Request request, DeliveryReceipt receipt) {
    return replyTo(request, () -> answer(request, receipt));
  }

  /** The same, for a request that comes through no peer. */
  static RpcMessage replyTo(RpcMessage.Request request, Result result) {
    try {
      return new RpcMessage.Result(request.id(), result.get());
    } catch (RpcException e) {
      return e.answering(request.id());
    } catch (RuntimeException | Error e) {
      return RpcException.logged(e).answering(request.id());
    }
  }

  /** Runs before the next message is read, so it must be quick. */
  void notice(RpcMessage.Notification notification);

  /** Whether to send the error for input that is unreadable and answers none of our requests. */
  boolean shouldAnswer(RpcMessage.Unreadable input);

  /**
   * Who answers a request that has just been read. Runs before the next message is read, which
   * {@link #answer} may not, so it must be quick.
   */
  default RpcHandler arrived(RpcMessage.Request request) {
    return this;
  }

  /** Whether the other side may send a batch now. */
  default boolean takesBatches() {
    return false;
  }

  /** Hears that nothing more will arrive, before the requests in flight are waited for. */
  default void inputEnded() {}

  /** Who handles what comes on the stream of this side's request with this id. Must be quick. */
  default RpcHandler during(long request) {
    return this;
  }
}
