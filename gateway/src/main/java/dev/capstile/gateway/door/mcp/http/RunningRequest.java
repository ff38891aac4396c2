package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.door.mcp.ClientChannel;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.rpc.RpcHandler;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One request, answered on a thread of its own. It is either cancelled or answered, never both. */
final class RunningRequest implements ClientChannel {
  final RpcMessage.Request request;
  final DeliveryReceipt receipt = new DeliveryReceipt();

  /** Completes when the door is done with the request. */
  final CompletableFuture<RpcMessage> done = new CompletableFuture<>();

  /** Completes as soon as there is nothing more to wait for before responding. */
  final CompletableFuture<Void> settled = new CompletableFuture<>();

  private final ResponseStream stream;
  private final @Nullable HttpMcpSession httpSession;
  private final AtomicBoolean taken = new AtomicBoolean();

  /** Only a client with an {@code httpSession} can be sent requests. */
  RunningRequest(
      RpcMessage.Request request, ResponseStream stream, @Nullable HttpMcpSession httpSession) {
    this.request = request;
    this.stream = stream;
    this.httpSession = httpSession;
  }

  void start(McpSession session, McpCaller caller) {
    Thread.startVirtualThread(
        () -> {
          done.complete(
              RpcHandler.replyTo(
                  request, () -> session.answer(request, caller.requester(), this, receipt)));
          settled.complete(null);
        });
  }

  /** Means nothing once the answer is being written, as it may be that answer's echo. */
  void cancel() {
    if (taken.compareAndSet(false, true)) {
      receipt.abandon();
      settled.complete(null);
    }
  }

  /** The answer, once the request is settled, unless it was cancelled. */
  Optional<RpcMessage> take() {
    return taken.compareAndSet(false, true) ? Optional.of(done.join()) : Optional.empty();
  }

  @Override
  public void tell(String method, JsonNode params) {
    if (!taken.get()) {
      stream.post(new RpcMessage.Notification(method, params));
    }
  }

  @Override
  public RpcResponse ask(String method, JsonNode params, Cancellation wanted) {
    return httpSession == null || taken.get()
        ? new RpcResponse.Unsent("the client takes no requests")
        : httpSession.ask(method, params, stream, wanted);
  }
}
