package dev.capstile.gateway.door.acp;

import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.service.gate.RequestAdapter;

/**
 * Assigns each request on a session's MCP connection to the turn that is open.
 *
 * @param launched the caller as the launch flags name it, with no session
 */
record SessionMcpRequests(AcpSession session, AcpSessions sessions, Identity launched)
    implements RequestAdapter {

  @Override
  public Request forCall(Request sent) {
    return sessions
        .owner(session, sent.call())
        .map(owner -> inSession(owner, sent))
        .orElseGet(() -> Request.of(Door.ACP, ofUnknownSession(), sent.call()));
  }

  @Override
  public Request forList(Request sent) {
    return inSession(session, sent);
  }

  private Identity ofUnknownSession() {
    return new Identity(launched.agentId(), launched.bound(), SessionCredential.ambiguous());
  }

  private static Request inSession(AcpSession owner, Request sent) {
    Request inTurn = owner.turn().request(sent.call(), sent.receipt(), null);
    return owner.withMcpTools(
        inTurn.withClient(sent.client()).withHints(sent.hints(), null).withTools(sent.tools()));
  }
}
