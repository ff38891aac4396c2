package dev.capstile.gateway.door.acp;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.gate.Gate;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the agent sends. All but a few methods pass to the editor unread. */
final class AgentMessages {
  private static final System.Logger LOG = System.getLogger(AgentMessages.class.getName());

  /** Far more than a model asks for at once. */
  private static final int MAX_IN_FLIGHT = 256;

  /** MCP over ACP would reach the editor's servers around the gate. */
  private static final String MCP_TUNNEL = "mcp/";

  private final AcpConnection editor;
  private final AcpConnection agent;
  private final AcpSessions sessions;
  private final Gate gate;
  private final Identity launched;
  private final Map<JsonNode, DeliveryReceipt> inFlight = new ConcurrentHashMap<>();

  /** Platform threads, since a write to an editor that does not read would pin a virtual one. */
  private final ExecutorService workers =
      new ThreadPoolExecutor(
          0,
          MAX_IN_FLIGHT,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          Thread.ofPlatform().daemon().name("acp-request").factory());

  AgentMessages(
      AcpConnection editor,
      AcpConnection agent,
      AcpSessions sessions,
      Gate gate,
      Identity launched) {
    this.editor = editor;
    this.agent = agent;
    this.sessions = sessions;
    this.gate = gate;
    this.launched = launched;
  }

  /** Returns when the agent's output ends. */
  void read() {
    agent.read(this::request, this::notice, this::dropLine);
  }

  private void request(RpcMessage.Request request) {
    String method = request.method();
    JsonNode params = request.params();
    AcpSession session = sessions.findOrParent(params);
    if (method.startsWith(MCP_TUNNEL)) {
      refuse(method, params, Reason.UNKNOWN_TOOL, "MCP over ACP is not passed on");
      agent.send(RpcException.methodNotFound().answering(request.id()));
    } else if (!isGated(method)) {
      editor.relay(request, agent);
    } else if (session == null) {
      String why = "the request names no open session";
      agent.reply(request, Acp.refusal(refuse(method, params, Reason.UNAUTHENTICATED, why)));
    } else {
      answerOnAWorker(request, session);
    }
  }

  private void answerOnAWorker(RpcMessage.Request request, AcpSession session) {
    // Taken now: by the time a worker runs, later messages may have ended the turn.
    TurnContext turn = session.turn();
    ToolCallReport report = session.reports.merged(request.params().path("toolCall"));
    var permission =
        new PermissionRequest(new PermissionOptions(request.params()), report, session, turn);
    var receipt = new DeliveryReceipt();
    Supplier<Optional<RpcResponse>> work =
        request.method().equals(Acp.REQUEST_PERMISSION)
            ? () -> permission.answer(receipt)
            : () -> Optional.of(EditorTools.answer(request, session, turn, receipt));
    agent.keepMemoryFor(receipt);
    inFlight.put(request.id(), receipt);
    try {
      workers.execute(
          () -> {
            Optional<RpcResponse> answer = attempt(work);
            inFlight.remove(request.id(), receipt);
            if (receipt.isAbandoned()) {
              agent.reply(request, new RpcResponse.Refused(Acp.CANCELLED, "cancelled"));
            } else if (answer.isPresent()) {
              agent.reply(request, answer.get(), receipt);
            } else {
              receipt.deliver();
              permission.askThePerson(request.id(), choice -> agent.reply(request, choice));
            }
          });
    } catch (RejectedExecutionException _) {
      receipt.abandon();
      inFlight.remove(request.id(), receipt);
      String why = "more than " + MAX_IN_FLIGHT + " requests are open";
      refuse(request.method(), request.params(), Reason.OVERLOADED, why);
      agent.reply(request, new RpcResponse.Unsent(why));
    }
  }

  /** Has the pipeline record a message that is not passed on. */
  private Outcome refuse(String method, JsonNode params, Reason reason, String why) {
    AcpSession session = sessions.findOrParent(params);
    Identity caller = session == null ? launched : session.turn().identity;
    return gate.refuse(Door.ACP, caller, method, new Refusal(reason, why));
  }

  private static Optional<RpcResponse> attempt(Supplier<Optional<RpcResponse>> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      return Optional.of(RpcException.logged(e).toAnswer());
    }
  }

  private void notice(RpcMessage.Notification notice) {
    // An editor might carry out a request that lacks its id.
    if (isGated(notice.method()) || notice.method().startsWith(MCP_TUNNEL)) {
      refuse(notice.method(), notice.params(), Reason.INVALID_ARGUMENTS, "the message has no id");
      return;
    }
    if (notice.method().equals(Acp.CANCEL_REQUEST)) {
      Optional.ofNullable(inFlight.get(notice.params().path("requestId")))
          .ifPresent(DeliveryReceipt::abandon);
    } else if (notice.method().equals("session/update")) {
      update(sessions.findOrParent(notice.params()), notice.params().path("update"));
    }
    editor.send(notice);
  }

  private void update(@Nullable AcpSession session, JsonNode update) {
    if (session == null) {
      return;
    }
    switch (update.path("sessionUpdate").stringValue("")) {
      case "tool_call", "tool_call_update" ->
          session.reports.update(update, session.turn().identity);
      case "subagent_update" -> sessions.addSubAgent(Acp.sessionId(update), session);
      default -> {}
    }
  }

  /** Agents print banners and logs by mistake. The editor's input is for protocol alone. */
  private void dropLine(RpcMessage.Failure error) {
    LOG.log(Level.WARNING, () -> "a line of the agent's output was dropped: " + error.text());
    if (!error.id().isNull()) {
      agent.send(error);
    }
  }

  private static boolean isGated(String method) {
    return method.equals(Acp.REQUEST_PERMISSION) || EditorTools.METHODS.contains(method);
  }
}
