package dev.capstile.gateway.rpc;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger.Level;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Answers a request with a JSON-RPC error. */
public final class RpcException extends Exception {
  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;

  private static final long serialVersionUID = 1L;

  private final int code;
  private final transient JsonNode data;

  /** The message goes to the other side as it is. */
  public RpcException(int code, String message) {
    this(code, message, MissingNode.getInstance());
  }

  /** An error with a {@code data} member, unless that is a missing node. */
  public RpcException(int code, String message, JsonNode data) {
    super(message, null, false, false);
    this.code = code;
    this.data = data;
  }

  /** The answer to a method that this side does not serve. */
  public static RpcException methodNotFound() {
    return new RpcException(METHOD_NOT_FOUND, "method not found");
  }

  /** The answer to a request that met a fault of this side's, which is logged. */
  public static RpcException logged(Throwable fault) {
    // Only the type: an exception's message may quote arguments.
    System.getLogger(RpcException.class.getName())
        .log(Level.WARNING, () -> "a request failed with " + fault.getClass().getName());
    return new RpcException(INTERNAL_ERROR, "internal error");
  }

  /** This error as what came of a request. */
  public RpcResponse toAnswer() {
    return new RpcResponse.Refused(code, requireNonNull(getMessage()), data);
  }

  /** This error as the reply to one request. */
  public RpcMessage.Failure answering(JsonNode id) {
    return new RpcMessage.Failure(id, code, requireNonNull(getMessage()), data);
  }
}
