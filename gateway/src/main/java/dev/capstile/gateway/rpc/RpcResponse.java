package dev.capstile.gateway.rpc;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What came of a request that this side made. */
public sealed interface RpcResponse {

  /** Neither a result nor an error can be passed on. */
  sealed interface NoAnswer extends RpcResponse {
    String why();
  }

  /** The other side answered with a result. */
  record Value(JsonNode value) implements RpcResponse {}

  /** The other side answered with an error, whose text is its own. */
  record Refused(int code, String text, JsonNode data) implements RpcResponse {
    public Refused(int code, String text) {
      this(code, text, MissingNode.getInstance());
    }
  }

  /** The other side certainly never got the request. */
  record Unsent(String why) implements NoAnswer {}

  /** The other side may have got the request, and no readable answer came. */
  record Missing(String why) implements NoAnswer {}

  /**
   * The other side answered with a final result, and there was no room for it.
   *
   * @param isError whether that result said that a tool had failed
   */
  record TooLarge(String why, boolean isError) implements NoAnswer {}
}
