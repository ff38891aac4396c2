package dev.capstile.gateway.door.mcp;

import dev.capstile.call.Field;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.LogLevel;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.text.FieldText;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/**
 * One request, with all that is known of where it came from.
 *
 * @param capabilities what the client has declared, in the handshake or in this request
 * @param logLevel gives the least level of the log messages that it wants now, or null for none
 */
record McpRequest(
    McpSession session,
    RpcMessage.Request request,
    Era era,
    JsonNode capabilities,
    Supplier<@Nullable LogLevel> logLevel,
    Requester requester,
    ClientChannel channel,
    DeliveryReceipt receipt) {

  /**
   * Where Claude Code, Codex and VS Code put their ids in {@code _meta}; the first found counts.
   */
  private static final Map<Field, List<JsonPointer>> CLIENT_IDS =
      Map.of(
          Field.TOOL_CALL_ID, pointers("/claudecode~1toolUseId", "/callId"),
          Field.RUN_ID, pointers("/x-codex-turn-metadata/turn_id", "/vscode.requestId"),
          Field.SESSION_ID, pointers("/threadId", "/sessionId", "/vscode.conversationId"));

  private static List<JsonPointer> pointers(String... places) {
    return Stream.of(places).map(JsonPointer::compile).toList();
  }

  /** A request that this one implies. */
  McpRequest with(RpcMessage.Request implied) {
    return new McpRequest(
        session, implied, era, capabilities, () -> null, requester, channel, receipt);
  }

  String method() {
    return request.method();
  }

  JsonNode params() {
    return request.params();
  }

  JsonNode meta() {
    return params().path("_meta");
  }

  Identity identity() {
    return requester.identity();
  }

  /** The client's own span. */
  Optional<Traceparent> parent() {
    return Traceparent.parse(meta().path(Traceparent.KEY).stringValue(""));
  }

  /** What fills the contract. An id that the contract could not hold is left out, not refused. */
  Map<Field, String> hints() {
    var hints = new EnumMap<Field, String>(Field.class);
    session.id().ifPresent(id -> hints.put(Field.SESSION_ID, id));
    CLIENT_IDS.forEach(
        (field, places) -> {
          for (JsonPointer place : places) {
            String id = meta().at(place).stringValue("");
            if (!id.isBlank() && FieldText.fault(field.jsonName(), id).isEmpty()) {
              hints.put(field, id);
              break;
            }
          }
        });
    parent().ifPresent(span -> hints.put(Field.TRACE_ID, span.traceId()));
    hints.putAll(requester.hints());
    return hints;
  }

  /** Equal for one caller in one session, whatever run or turn it is in. */
  SessionCaller sessionCaller() {
    Identity who = identity();
    Credential credential = who.credential();
    return new SessionCaller(
        session.id().orElse(null),
        who.agentId(),
        credential == null ? null : credential.id(),
        who.bound().get(Field.ACTOR_ID),
        who.bound().get(Field.WORKSPACE_ID));
  }

  /** Whether the same caller asks for the same thing, with the same claims. */
  boolean repeats(McpRequest earlier) {
    return sessionCaller().equals(earlier.sessionCaller())
        && identity().bound().equals(earlier.identity().bound())
        && era == earlier.era
        && method().equals(earlier.method())
        && meta().path(Mcp.CALL_KEY).equals(earlier.meta().path(Mcp.CALL_KEY))
        && Stream.of("name", "uri", "arguments")
            .allMatch(member -> params().path(member).equals(earlier.params().path(member)));
  }

  /** One caller in one session. */
  record SessionCaller(
      @Nullable String sessionId,
      String agentId,
      @Nullable String credentialId,
      @Nullable String actorId,
      @Nullable String workspaceId) {}
}
