package dev.capstile.gateway.rpc;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One JSON-RPC message. Absent parameters are a missing node; ids are kept as they came. */
public sealed interface RpcMessage extends TransportEvent {

  /** Asks for a {@link Result} or a {@link Failure} with the same id. */
  record Request(JsonNode id, String method, JsonNode params) implements RpcMessage {}

  /** Is never answered. */
  record Notification(String method, JsonNode params) implements RpcMessage {}

  /** The answer to a request that was carried out. */
  record Result(JsonNode id, JsonNode value) implements RpcMessage {}

  /** The answer to a request that was not. Absent data are a missing node. */
  record Failure(JsonNode id, int code, String text, JsonNode data) implements RpcMessage {
    public Failure(JsonNode id, int code, String text) {
      this(id, code, text, MissingNode.getInstance());
    }
  }

  /** Several messages sent as one array. It is never empty, and holds no batch. */
  record Batch(List<RpcMessage> messages) implements RpcMessage {}

  /**
   * Something that arrived and is no message.
   *
   * @param error says what is wrong and quotes nothing; its id is null if none could be recovered
   * @param reply whether it looks like the answer to a request
   * @param answer what it says of that request, if it is a reply
   */
  record Unreadable(Failure error, boolean reply, RpcResponse answer) implements RpcMessage {
    public Unreadable(Failure error, boolean reply) {
      this(error, reply, new RpcResponse.Missing("its answer is unreadable: " + error.text()));
    }
  }
}
