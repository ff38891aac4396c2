package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.json.Json;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An outcome as the answer to a request that has no {@code isError}: a result, or an error. */
final class ServerResults {
  /** For what the gate itself says. It is outside the range that JSON-RPC and MCP reserve. */
  static final int FROM_GATE = -31000;

  private ServerResults() {}

  static ObjectNode of(McpRequest incoming, Outcome outcome) throws RpcException {
    throwError(incoming, outcome);
    if (!(outcome instanceof Outcome.Success success)) {
      throw fromGate(outcome);
    }
    return stamped(JsonTrees.of(Json.asObject(success.result())), outcome);
  }

  /** Throws the server's own JSON-RPC error, if that is what the call came to. */
  static void throwError(McpRequest incoming, Outcome outcome) throws RpcException {
    boolean failed =
        outcome instanceof Outcome.Failure
            || (outcome instanceof Outcome.Replayed replay && replay.failed());
    Map<String, @Nullable Object> result = Json.asObject(OutcomeJson.result(outcome));
    if (failed && result.keySet().equals(Set.of(Mcp.ERROR_KEY))) {
      JsonNode error = JsonTrees.of(result).path(Mcp.ERROR_KEY);
      String note = outcome instanceof Outcome.Replayed replay ? "\n" + replay.message() : "";
      throw new RpcException(
          incoming
              .era()
              .errorCode(
                  incoming.method(), error.path("code").intValue(RpcException.INTERNAL_ERROR)),
          error.path("message").stringValue("") + note,
          error.path("data"));
    }
  }

  static RpcException fromGate(Outcome outcome) {
    boolean malformed =
        outcome instanceof Outcome.Blocked blocked && blocked.reason() == Reason.INVALID_ARGUMENTS;
    return new RpcException(
        malformed ? RpcException.INVALID_PARAMS : FROM_GATE,
        requireNonNull(OutcomeJson.message(outcome)),
        JsonTrees.object().set(Mcp.OUTCOME_KEY, JsonTrees.of(OutcomeJson.envelope(outcome))));
  }

  /** A final result with the gate's answer. A server can forge neither that nor a further round. */
  static ObjectNode stamped(ObjectNode result, Outcome outcome) {
    result.remove(StatelessEra.RESULT_TYPE);
    StatelessEra.meta(result).set(Mcp.OUTCOME_KEY, JsonTrees.of(OutcomeJson.envelope(outcome)));
    return result;
  }
}
