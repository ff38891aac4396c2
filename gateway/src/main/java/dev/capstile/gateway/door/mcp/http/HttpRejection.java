package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.rpc.MessageCodec;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.NullNode;

/** The transport's own refusal of a request: an HTTP status, with a JSON-RPC error. */
final class HttpRejection extends Exception {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final RpcException error;

  HttpRejection(int status, RpcException error) {
    super(null, null, false, false);
    this.status = status;
    this.error = error;
  }

  HttpRejection(int status, String message) {
    this(status, new RpcException(RpcException.INVALID_REQUEST, message));
  }

  /** {@code cause} is null if the request had no message. */
  void send(McpHttpRequest http, @Nullable RpcMessage cause) {
    var id = cause instanceof RpcMessage.Request request ? request.id() : NullNode.getInstance();
    http.send(status, MessageCodec.write(error.answering(id)));
  }
}
