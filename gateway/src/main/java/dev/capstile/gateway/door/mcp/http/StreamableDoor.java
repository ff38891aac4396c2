package dev.capstile.gateway.door.mcp.http;

import dev.capstile.call.Reason;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.mcp.Modern;
import dev.capstile.gateway.rpc.MessageCodec;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.SharedPermits;
import java.time.InstantSource;
import java.util.List;

/** The MCP endpoint, for callers who have logged in. Safe for concurrent use. */
public final class StreamableDoor implements AutoCloseable {
  /** One for each agent that can have a call in flight by default. Each holds a connection. */
  public static final int MAX_STREAMS = 1024;

  private final McpSession stateless;
  private final HeaderCheck headers;

  private final LegacySessions sessions;
  private final LegacyPosts legacy;
  private final SharedPermits streams = new SharedPermits(MAX_STREAMS);
  private volatile boolean draining;

  public StreamableDoor(Gate gate, McpDoor door) {
    this.stateless = door.stateless();
    this.headers = new HeaderCheck(gate);
    this.sessions = new LegacySessions(door, InstantSource.system());
    this.legacy = new LegacyPosts(sessions);
  }

  /** Takes a message of either era. The body decides which, and the headers must agree. */
  public void post(McpHttpRequest visit, McpCaller caller, RpcMessage message) throws Refusal {
    boolean modern = Modern.REVISION.equals(visit.header(McpHeaders.VERSION));
    try {
      switch (message) {
        case RpcMessage.Request request
            when Era.of(request.method(), request.params()) == Era.MODERN ->
            answerModern(visit, caller, request);
        case RpcMessage.Request request when request.method().equals(Mcp.INITIALIZE) ->
            legacy.initialize(visit, caller, request);
        case RpcMessage.Request request when modern -> answerModern(visit, caller, request);
        case RpcMessage.Unreadable input -> {
          if (input.reply() && visit.header(McpHeaders.SESSION) != null) {
            session(visit, caller).accept(input);
          }
          visit.send(400, MessageCodec.write(input.error()));
        }
        case RpcMessage.Notification _ when modern -> visit.send(202, new byte[0]);
        default -> legacy.post(visit, caller, session(visit, caller), message);
      }
    } catch (HttpRejection rejection) {
      rejection.send(visit, message);
    }
  }

  /** A legacy session's stream, for what belongs to no request. */
  public void get(McpHttpRequest visit, McpCaller caller) throws Refusal {
    try {
      requireLegacy(visit);
      LegacySession session = session(visit, caller);
      holdStream(
          visit,
          caller,
          () -> {
            var outlet = new ResponseStream(visit);
            outlet.open();
            session.listen(outlet);
            ResponseStream.Ending ending =
                outlet.pump(
                    () ->
                        !draining
                            && caller.live().getAsBoolean()
                            && sessions.find(session.id, caller.owner()).isPresent());
            if (ending != ResponseStream.Ending.CLIENT_GONE) {
              outlet.end();
            }
          });
    } catch (HttpRejection rejection) {
      rejection.send(visit, null);
    }
  }

  /** Ends a legacy session. */
  public void delete(McpHttpRequest visit, McpCaller caller) {
    try {
      requireLegacy(visit);
      sessions.end(session(visit, caller));
      visit.send(200, new byte[0]);
    } catch (HttpRejection rejection) {
      rejection.send(visit, null);
    }
  }

  /** Ends the streams that answer no call. Calls in flight can still be cancelled, and ask. */
  public void drain() {
    draining = true;
    stateless.close();
  }

  @Override
  public void close() {
    drain();
    sessions.endAll();
  }

  private void answerModern(McpHttpRequest visit, McpCaller caller, RpcMessage.Request request)
      throws HttpRejection, Refusal {
    var responder = new PostResponder(visit, caller, Era.MODERN);
    if (request.method().equals(Mcp.LISTEN)) {
      headers.require(visit, request);
      responder.add(request, null);
      holdStream(visit, caller, () -> responder.run(stateless, caller.live(), List::getFirst));
    } else {
      // First, since the check may wait for a server that is starting.
      visit.takePlace(caller.key(request));
      headers.require(visit, request);
      responder.add(request, null);
      responder.run(stateless, () -> !caller.isRevoked(), List::getFirst);
    }
  }

  /** A stream that only waits takes no call's place, and no drain waits for it. */
  private void holdStream(McpHttpRequest visit, McpCaller caller, Runnable serve)
      throws HttpRejection, Refusal {
    if (!ResponseStream.canStream(visit)) {
      throw new HttpRejection(406, "Accept must list " + McpHeaders.EVENT_STREAM);
    }
    if (draining) {
      throw Refusal.shuttingDown();
    }
    Runnable leave = streams.take(caller.key()).orElse(null);
    if (leave == null) {
      throw new Refusal(Reason.OVERLOADED, MAX_STREAMS + " streams are open; try again shortly");
    }
    try {
      serve.run();
    } finally {
      leave.run();
    }
  }

  /** The version header may be missing, as the session knows its revision. */
  private LegacySession session(McpHttpRequest visit, McpCaller caller) throws HttpRejection {
    String version = visit.header(McpHeaders.VERSION);
    if (version != null && !Mcp.REVISIONS.contains(version)) {
      throw version.equals(Modern.REVISION)
          ? new HttpRejection(400, "this revision takes one request in each POST")
          : new HttpRejection(400, Modern.unsupported(version));
    }
    String id = visit.header(McpHeaders.SESSION);
    if (id == null) {
      throw new HttpRejection(400, McpHeaders.SESSION + " is missing; start with initialize");
    }
    return sessions
        .find(id, caller.owner())
        .orElseThrow(() -> new HttpRejection(404, "no such session; start again with initialize"));
  }

  private static void requireLegacy(McpHttpRequest visit) throws HttpRejection {
    String version = visit.header(McpHeaders.VERSION);
    if (version == null
        ? visit.header(McpHeaders.SESSION) == null
        : version.equals(Modern.REVISION)) {
      visit.setHeader("Allow", "POST");
      throw new HttpRejection(405, "outside a session, this endpoint takes only POST");
    }
  }
}
