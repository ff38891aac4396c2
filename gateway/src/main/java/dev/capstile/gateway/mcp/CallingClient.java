package dev.capstile.gateway.mcp;

import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.ProtocolClient;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The MCP client behind one request, as the server that works on it may reach it. A door attaches
 * one to the request; a call through any other door has none. Safe for concurrent use.
 */
public interface CallingClient extends ProtocolClient {

  /** The era in which the request was made. */
  Era era();

  /** Equal for the requests of one connection or session, and never for two callers. */
  Object session();

  /**
   * The subscription that a {@code resources/subscribe} or {@code resources/unsubscribe} is about;
   * empty for any other request. It is cancelled once the client follows that resource no longer.
   */
  Optional<Cancellation> subscription();

  /** The capabilities that the client has declared. */
  JsonNode capabilities();

  /**
   * The request's parameters as they were sent, for the members that a relay passes on unread. The
   * name, the arguments and the contract are never taken from here: the gate has checked its own.
   */
  JsonNode params();

  /**
   * Passes on a server's notification about this request, such as its progress or a log message.
   * Never blocks. The door puts in the client's own progress token, and drops what was not asked
   * for.
   */
  void tell(String method, JsonNode params);

  /**
   * Passes on a stateful server's request for elicitation or sampling, and waits for the answer. It
   * is refused if the client is stateless, lacks the capability, or the gate does not allow it.
   *
   * @param cancellation is cancelled if the server withdraws its request
   */
  RpcResponse ask(String server, String method, JsonNode params, Cancellation cancellation);

  /**
   * Hands a stateless server's {@code input_required} result to the client, and waits until the
   * client continues the request. Meanwhile the call stays open in the gate, so all of its rounds
   * have one key, one charge and one entry. The server's {@code requestState} never leaves the
   * gateway.
   *
   * @return a value with the continuation's parameters; else why there will be none
   */
  RpcResponse requireInput(String server, JsonNode interim);
}
