package dev.capstile.gateway.door.acp;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Outcome;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.OutcomeJson;
import tools.jackson.databind.JsonNode;

/** The names in the Agent Client Protocol that the relay acts on. */
final class Acp {
  /** Version 2 answers a prompt before its turn ends, so we could not tell when a turn ends. */
  static final int VERSION = 1;

  static final String SESSION_ID = "sessionId";
  static final String MCP_SERVERS = "mcpServers";

  static final String PROMPT = "session/prompt";
  static final String REQUEST_PERMISSION = "session/request_permission";
  static final String CANCEL_REQUEST = "$/cancel_request";

  /** The one MCP server that the agent is given. */
  static final String SERVER = "capstile";

  static final int CANCELLED = -32800;

  /** Outside the range that JSON-RPC reserves, in which -32000 would ask the person to log in. */
  private static final int NOT_RUN = 7403;

  private Acp() {}

  static String sessionId(JsonNode params) {
    return params.path(SESSION_ID).stringValue("");
  }

  /** The gate's own answer as an error, with the message where a model will see it. */
  static RpcResponse refusal(Outcome outcome) {
    return new RpcResponse.Refused(
        NOT_RUN,
        requireNonNullElse(OutcomeJson.message(outcome), outcome.code()),
        JsonTrees.of(OutcomeJson.envelope(outcome)));
  }
}
