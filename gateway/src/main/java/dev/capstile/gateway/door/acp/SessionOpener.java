package dev.capstile.gateway.door.acp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.store.StoreException;
import dev.capstile.service.gate.Gate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens sessions with the gate as their only MCP server, and closes them. */
final class SessionOpener implements AutoCloseable {
  private final AcpConnection editor;
  private final AcpConnection agent;
  private final AcpSessions sessions;
  private final AcpEnvironment host;
  private final LaunchFlags flags;
  private final @Nullable AgentSandbox sandbox;
  private final Map<AcpSession, McpListener> listeners = new ConcurrentHashMap<>();
  private volatile boolean http;

  SessionOpener(
      AcpConnection editor,
      AcpConnection agent,
      AcpSessions sessions,
      AcpEnvironment host,
      LaunchFlags flags,
      @Nullable AgentSandbox sandbox) {
    this.sandbox = sandbox;
    this.editor = editor;
    this.agent = agent;
    this.sessions = sessions;
    this.host = host;
    this.flags = flags;
  }

  void agentTakesHttp(boolean http) {
    this.http = http && sandbox == null;
  }

  /** Relays a {@code session/new}, {@code load}, {@code resume} or {@code fork}. */
  void open(RpcMessage.Request request) {
    JsonNode params = request.params();
    String again = request.method().matches("session/(load|resume)") ? Acp.sessionId(params) : "";
    try {
      Path folder = folder(params.path("cwd").stringValue(""));
      AcpSession known = again.isEmpty() ? null : sessions.find(params);
      // An agent that still has the session may keep its connection, so the credential stays.
      boolean kept = known != null && known.folder.equals(folder);
      AcpSession session =
          kept ? requireNonNull(known) : create(folder, params.path(Acp.MCP_SERVERS));
      JsonNode entry = requireNonNull(listeners.get(session)).entry();
      ((ObjectNode) params).putArray(Acp.MCP_SERVERS).add(entry);
      session.reports.replaying(true);
      Identity original =
          request.method().equals("session/fork")
              ? session.identityIn(Acp.sessionId(params))
              : null;
      agent.ask(
          request,
          answer -> {
            session.reports.replaying(false);
            String id =
                again.isEmpty() && answer instanceof RpcResponse.Value(var value)
                    ? Acp.sessionId(value)
                    : again;
            if (answer instanceof RpcResponse.Value && !id.isBlank()) {
              register(id, session);
              if (original != null) {
                inherit(original, session);
              }
            } else if (!kept) {
              close(session);
            }
            editor.reply(request, answer);
          });
    } catch (IllegalArgumentException e) {
      editor.reply(
          request,
          new RpcResponse.Refused(RpcException.INVALID_PARAMS, String.valueOf(e.getMessage())));
    } catch (IOException e) {
      editor.reply(
          request,
          new RpcResponse.Refused(
              RpcException.INTERNAL_ERROR,
              "the session's MCP server cannot listen: " + e.getMessage()));
    }
  }

  void close(AcpSession session) {
    sessions.remove(session);
    session.end();
    Thread.startVirtualThread(() -> release(session));
  }

  /** Ends every turn and credential. */
  void endAll() {
    listeners.keySet().forEach(AcpSession::end);
  }

  /** Ends the editor's servers, and waits until they are gone. */
  @Override
  public void close() {
    listeners.keySet().forEach(this::release);
  }

  private AcpSession create(Path folder, JsonNode servers) throws IOException {
    if (sandbox != null) {
      sandbox.enter(folder);
    }
    var session =
        new AcpSession(folder, host.startTools(folder, servers), host, flags, editor, agent);
    Gate gate = host.gate().with(new SessionMcpRequests(session, sessions, flags.identity()));
    var door = new McpDoor(gate, session.tools.directory());
    Identity caller = session.turn().identity;
    try {
      listeners.put(
          session,
          http
              ? new HttpMcpListener(gate, door, caller)
              : new SocketMcpListener(door, caller, sandbox));
    } catch (IOException e) {
      session.tools.close();
      throw e;
    }
    return session;
  }

  /** A copy of a conversation has read all that it has. One whose state is lost makes no call. */
  private void inherit(Identity original, AcpSession copy) {
    try {
      host.gate().sessions().fork(original, copy.turn().identity);
    } catch (StoreException _) {
      close(copy);
    }
  }

  private void register(String id, AcpSession session) {
    session.setId(id);
    AcpSession replaced = sessions.put(id, session);
    if (replaced != null && !replaced.equals(session)) {
      close(replaced);
    }
  }

  private synchronized void release(AcpSession session) {
    try (McpListener _ = listeners.remove(session)) {
      session.tools.close();
    }
  }

  private static Path folder(String cwd) {
    if (!cwd.startsWith("/")) {
      throw new IllegalArgumentException("cwd must be an absolute path");
    }
    return PathResolver.resolve(Path.of("/"), cwd).path();
  }
}
