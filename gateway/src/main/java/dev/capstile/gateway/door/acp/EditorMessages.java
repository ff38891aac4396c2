package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the editor sends. All but a few methods pass to the agent unread. */
record EditorMessages(
    AcpConnection editor, AcpConnection agent, AcpSessions sessions, SessionOpener opener) {
  private static final Set<String> OPENING =
      Set.of("session/new", "session/load", "session/resume", "session/fork");
  private static final String VERSION = "protocolVersion";

  /** Returns when the editor's output ends. */
  void read() {
    editor.read(this::request, this::notice, editor::send);
  }

  private void request(RpcMessage.Request request) {
    switch (request.method()) {
      case "initialize" -> initialize(request);
      case String method when OPENING.contains(method) -> opener.open(request);
      case Acp.PROMPT -> {
        AcpSession session = sessions.findOrParent(request.params());
        if (session == null) {
          editor.reply(
              request,
              new RpcResponse.Refused(
                  RpcException.INVALID_PARAMS, "the prompt names no open session"));
        } else {
          session.prompt(request);
        }
      }
      case "session/close", "session/delete" ->
          agent.ask(
              request,
              answer -> {
                AcpSession session = sessions.find(request.params());
                if (session != null && answer instanceof RpcResponse.Value) {
                  opener.close(session);
                }
                editor.reply(request, answer);
              });
      default -> agent.relay(request, editor);
    }
  }

  private void notice(RpcMessage.Notification notice) {
    AcpSession session = sessions.find(notice.params());
    if (notice.method().equals("session/cancel") && session != null) {
      session.cancel();
    } else if (notice.method().equals(Acp.CANCEL_REQUEST)) {
      sessions.all().forEach(each -> each.cancel(notice.params().path("requestId")));
    } else if (OPENING.contains(notice.method())) {
      return; // Its servers would reach the agent as they are.
    }
    agent.send(notice);
  }

  private void initialize(RpcMessage.Request request) {
    if (request.params() instanceof ObjectNode params
        && params.path(VERSION).doubleValue(0) > Acp.VERSION) {
      params.put(VERSION, Acp.VERSION);
    }
    agent.ask(
        request,
        answer ->
            editor.reply(
                request,
                answer instanceof RpcResponse.Value(ObjectNode offer)
                    ? initialized(offer)
                    : answer));
  }

  private RpcResponse initialized(ObjectNode offer) {
    if (offer.path(VERSION).doubleValue(0) > Acp.VERSION) {
      return new RpcResponse.Refused(
          RpcException.INTERNAL_ERROR,
          "the agent does not speak ACP version "
              + Acp.VERSION
              + ", the only one that Capstile can gate");
    }
    sessions.setAgentName(offer.path("agentInfo").path("name").stringValue(""));
    // The gate connects to the editor's servers, so the editor is told the gate's transports.
    ObjectNode transports =
        offer.withObject("/agentCapabilities/mcpCapabilities", JsonNode.OverwriteMode.ALL, true);
    opener.agentTakesHttp(transports.path("http").booleanValue(false));
    transports.put("http", true).put("sse", true).remove("acp");
    return new RpcResponse.Value(offer);
  }
}
