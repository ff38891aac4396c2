package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.rpc.LineTransport;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcHandler;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcPeer;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Identity;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Serves one MCP client on a pair of streams. */
public final class StdioDoor implements RpcHandler, ClientChannel {
  private final McpDoor door;
  private final RpcPeer peer;
  private final McpSession session;
  private final Requester requester;
  private final AtomicBoolean opened = new AtomicBoolean();

  private StdioDoor(McpDoor door, RpcPeer peer, Identity identity, @Nullable Approver approver) {
    this.door = door;
    this.peer = peer;
    this.session = door.open(peer::tell, approver);
    this.requester = Requester.of(identity);
  }

  /** Returns when the input has ended and the calls in flight have been answered. */
  public static void serve(McpDoor door, Identity identity, InputStream in, OutputStream out) {
    serve(door, identity, null, in, out);
  }

  /** As above, with a person who may be asked for approvals. No other transport has one. */
  public static void serve(
      McpDoor door,
      Identity identity,
      @Nullable Approver approver,
      InputStream in,
      OutputStream out) {
    var peer = new RpcPeer(new LineTransport(in, out));
    peer.serve(new StdioDoor(door, peer, identity, approver));
  }

  @Override
  public JsonNode answer(RpcMessage.Request request, DeliveryReceipt receipt) throws RpcException {
    if (opened.compareAndSet(false, true)) {
      door.directory.expect(ServerCaller.openingWith(request.method(), request.params()));
    }
    return session.answer(request, requester, this, receipt);
  }

  @Override
  public void notice(RpcMessage.Notification notification) {
    if (notification.method().equals(Mcp.CANCELLED)) {
      peer.cancel(notification.params().path("requestId"));
    } else {
      session.notice(notification);
    }
  }

  @Override
  public boolean shouldAnswer(RpcMessage.Unreadable input) {
    return true;
  }

  @Override
  public boolean takesBatches() {
    return session.takesBatches();
  }

  @Override
  public void inputEnded() {
    session.close();
  }

  @Override
  public void tell(String method, JsonNode params) {
    peer.tell(method, params);
  }

  @Override
  public RpcResponse ask(String method, JsonNode params, Cancellation wanted) {
    OutgoingRequest request = peer.request(method, params);
    wanted.whenCancelled(
        () -> {
          if (request.giveUp("the request was withdrawn")) {
            peer.tell(Mcp.CANCELLED, JsonTrees.object().put("requestId", request.id()));
          }
        });
    return request.answer().join();
  }
}
