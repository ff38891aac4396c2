package dev.capstile.gateway.mcp;

import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What differs between the two generations of MCP. The specification calls the stateful one
 * "legacy" and the stateless one "modern".
 */
public sealed interface Era permits StatefulEra, StatelessEra {
  Era STATEFUL = new StatefulEra();
  Era STATELESS = new StatelessEra();

  /** The era that a request claims. {@link #capabilities} says whether it is well formed. */
  static Era of(String method, JsonNode params) {
    return !STATEFUL.has(method) || StatelessEra.isClaimedBy(params) ? STATELESS : STATEFUL;
  }

  /** False for a method that only the other era has. */
  boolean has(String method);

  /** What the client that sent these parameters has declared, there or in its session. */
  JsonNode capabilities(JsonNode params, JsonNode ofSession) throws RpcException;

  /** Gives the least level of the log messages that this client wants, or null for none. */
  Supplier<@Nullable LogLevel> logLevel(JsonNode params, Supplier<@Nullable LogLevel> ofSession)
      throws RpcException;

  /** Converts, in place, a request's parameters of either era for a server of this one. */
  ObjectNode request(ObjectNode params, JsonNode capabilities);

  /** Converts, in place, a result of either era for a client of this one. */
  ObjectNode result(String method, ObjectNode result);

  /** Converts the code of a server's error, of either era, for a client of this one. */
  int errorCode(String method, int code);

  /** The error code for a question that the client has not declared it can answer. */
  int missingCapabilityCode();

  /** The cheapest request that shows a server to be alive. */
  String probeMethod();

  /** Whether a server asks for input in a result, and not with a request of its own. */
  boolean asksInResults();

  /** Whether a client can be asked for input while a request of this method runs. */
  boolean canAskDuring(String method);

  /** Whether closing an HTTP response cancels its request. */
  boolean hangUpCancels();

  /** The HTTP status that an answer is sent with. */
  int httpStatus(RpcMessage answer);
}
