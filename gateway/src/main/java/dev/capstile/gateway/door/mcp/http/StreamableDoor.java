package dev.capstile.gateway.door.mcp.http;

import dev.capstile.call.Reason;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.mcp.StatelessEra;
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

  private final HttpMcpSessions sessions;
  private final SessionPosts sessionPosts;
  private final SharedPermits streams = new SharedPermits(MAX_STREAMS);
  private volatile boolean draining;

  public StreamableDoor(Gate gate, McpDoor door) {
    this.stateless = door.stateless();
    this.headers = new HeaderCheck(gate);
    this.sessions = new HttpMcpSessions(door, InstantSource.system());
    this.sessionPosts = new SessionPosts(sessions);
  }

  /** Takes a message of either era. The body decides which, and the headers must agree. */
  public void post(McpHttpRequest http, McpCaller caller, RpcMessage message) throws Refusal {
    boolean isStateless = StatelessEra.REVISION.equals(http.header(McpHeaders.VERSION));
    try {
      switch (message) {
        case RpcMessage.Request request
            when Era.of(request.method(), request.params()) == Era.STATELESS ->
            answerStateless(http, caller, request);
        case RpcMessage.Request request when request.method().equals(Mcp.INITIALIZE) ->
            sessionPosts.initialize(http, caller, request);
        case RpcMessage.Request request when isStateless -> answerStateless(http, caller, request);
        case RpcMessage.Unreadable input -> {
          if (input.reply() && http.header(McpHeaders.SESSION) != null) {
            session(http, caller).accept(input);
          }
          http.send(400, MessageCodec.write(input.error()));
        }
        case RpcMessage.Notification _ when isStateless -> http.send(202, new byte[0]);
        default -> sessionPosts.post(http, caller, session(http, caller), message);
      }
    } catch (HttpRejection rejection) {
      rejection.send(http, message);
    }
  }

  /** A stateful session's stream, for what belongs to no request. */
  public void get(McpHttpRequest http, McpCaller caller) throws Refusal {
    try {
      requireStateful(http);
      HttpMcpSession session = session(http, caller);
      holdStream(
          http,
          caller,
          () -> {
            var stream = new ResponseStream(http);
            stream.open();
            session.listen(stream);
            ResponseStream.EndReason ending =
                stream.pump(
                    () ->
                        !draining
                            && caller.live().getAsBoolean()
                            && sessions.find(session.id, caller.owner()).isPresent());
            if (ending != ResponseStream.EndReason.CLIENT_GONE) {
              stream.end();
            }
          });
    } catch (HttpRejection rejection) {
      rejection.send(http, null);
    }
  }

  /** Ends a stateful session. */
  public void delete(McpHttpRequest http, McpCaller caller) {
    try {
      requireStateful(http);
      sessions.end(session(http, caller));
      http.send(200, new byte[0]);
    } catch (HttpRejection rejection) {
      rejection.send(http, null);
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

  private void answerStateless(McpHttpRequest http, McpCaller caller, RpcMessage.Request request)
      throws HttpRejection, Refusal {
    var responder = new PostResponder(http, caller, Era.STATELESS);
    if (request.method().equals(Mcp.LISTEN)) {
      headers.require(http, request);
      responder.add(request, null);
      holdStream(http, caller, () -> responder.run(stateless, caller.live(), List::getFirst));
    } else {
      // First, since the check may wait for a server that is starting.
      http.takePlace(caller.key(request));
      headers.require(http, request);
      responder.add(request, null);
      responder.run(stateless, () -> !caller.isRevoked(), List::getFirst);
    }
  }

  /** A stream that only waits takes no call's place, and no drain waits for it. */
  private void holdStream(McpHttpRequest http, McpCaller caller, Runnable serve)
      throws HttpRejection, Refusal {
    if (!ResponseStream.canStream(http)) {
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
  private HttpMcpSession session(McpHttpRequest http, McpCaller caller) throws HttpRejection {
    String version = http.header(McpHeaders.VERSION);
    if (version != null && !Mcp.REVISIONS.contains(version)) {
      throw version.equals(StatelessEra.REVISION)
          ? new HttpRejection(400, "this revision takes one request in each POST")
          : new HttpRejection(400, StatelessEra.unsupported(version));
    }
    String id = http.header(McpHeaders.SESSION);
    if (id == null) {
      throw new HttpRejection(400, McpHeaders.SESSION + " is missing; start with initialize");
    }
    return sessions
        .find(id, caller.owner())
        .orElseThrow(() -> new HttpRejection(404, "no such session; start again with initialize"));
  }

  private static void requireStateful(McpHttpRequest http) throws HttpRejection {
    String version = http.header(McpHeaders.VERSION);
    if (version == null
        ? http.header(McpHeaders.SESSION) == null
        : version.equals(StatelessEra.REVISION)) {
      http.setHeader("Allow", "POST");
      throw new HttpRejection(405, "outside a session, this endpoint takes only POST");
    }
  }
}
