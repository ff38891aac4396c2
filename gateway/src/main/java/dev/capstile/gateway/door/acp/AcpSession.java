package dev.capstile.gateway.door.acp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.store.StoreException;
import dev.capstile.service.gate.Gate;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One ACP session, and the turn that it is in. Safe for concurrent use. */
final class AcpSession {
  final Path folder;
  final AcpEnvironment.SessionTools tools;
  final SessionCredential credential = new SessionCredential();
  final ToolCallReports reports;
  final Gate gate;
  final AcpConnection editor;

  private final SessionIdentities identities;
  private final Approver approver;
  private final AcpConnection agent;

  /**
   * The agent is answering the first. The others wait for its answer, since a late call of one turn
   * must not be taken for a call of the next.
   */
  private final Deque<RpcMessage.Request> prompts = new ArrayDeque<>();

  private volatile TurnContext idle;
  private volatile @Nullable TurnContext openTurn;

  AcpSession(
      Path folder,
      AcpEnvironment.SessionTools tools,
      AcpEnvironment host,
      LaunchFlags flags,
      AcpConnection editor,
      AcpConnection agent) {
    this.folder = folder;
    this.tools = tools;
    this.approver = host.approver();
    this.editor = editor;
    this.agent = agent;
    this.identities = new SessionIdentities(host.gate(), flags, credential, folder);
    this.reports = new ToolCallReports(host.gate(), folder);
    this.gate = host.gate();
    this.idle = new TurnContext(identities.idle(null), "", approver, editor);
  }

  /** Takes the id that the agent has given the session. */
  void setId(String id) {
    idle = new TurnContext(identities.idle(id), id, approver, editor);
  }

  /** The caller as it would be in the session with this id. */
  Identity identityIn(String id) {
    return identities.idle(id);
  }

  /** The open turn, or else the time between turns. */
  TurnContext turn() {
    TurnContext open = openTurn;
    return open == null || open.isOver() ? idle : open;
  }

  /** The request with the tools of the editor's servers beside the configured ones. */
  Request withMcpTools(Request request) {
    return request.withTools(
        configured -> request.tools().apply(configured.and(tools.editorServers())));
  }

  /** Whether the agent has yet to answer a prompt, even one that was cancelled. */
  boolean isBusy() {
    return openTurn != null;
  }

  synchronized void prompt(RpcMessage.Request prompt) {
    prompts.add(prompt);
    if (prompts.size() == 1) {
      begin(prompt);
    }
  }

  /** Ends the turn at once, though the agent may take a while to stop. */
  synchronized void cancel() {
    while (prompts.size() > 1) {
      editor.reply(
          prompts.removeLast(),
          new RpcResponse.Value(JsonTrees.object().put("stopReason", "cancelled")));
    }
    endTurn();
  }

  /** Cancels the turn, if this is the id of one of its prompts. */
  synchronized void cancel(JsonNode requestId) {
    if (!prompts.isEmpty() && prompts.getFirst().id().equals(requestId)) {
      endTurn();
      return;
    }
    List<RpcMessage.Request> waiting =
        prompts.stream().filter(prompt -> prompt.id().equals(requestId)).toList();
    prompts.removeAll(waiting);
    waiting.forEach(
        prompt -> editor.reply(prompt, new RpcResponse.Refused(Acp.CANCELLED, "cancelled")));
  }

  /** Takes no more calls. The tools stay, so that those in flight can end. */
  void end() {
    credential.end();
    cancel();
    idle.end();
    reports.flush();
    gate.sessions().end(idle.identity, null);
  }

  private void begin(RpcMessage.Request prompt) {
    try {
      openTurn =
          new TurnContext(
              identities.turn(prompt.params(), requireNonNull(idle.identity.turn()).sessionId()),
              Acp.sessionId(prompt.params()),
              approver,
              editor);
      gate.sessions().addPrompt(idle.identity, typedText(prompt.params()));
      agent.ask(prompt, this::finish);
    } catch (Refusal refusal) {
      finish(Acp.refusal(gate.refuse(Door.ACP, idle.identity, Acp.PROMPT, refusal)));
    } catch (StoreException _) {
      finish(
          new RpcResponse.Refused(
              RpcException.INTERNAL_ERROR, "the ledger cannot record this turn"));
    }
  }

  /** Attached files and pages are blocks of other types, and are not the person's words. */
  private static String typedText(JsonNode params) {
    return params
        .path("prompt")
        .valueStream()
        .filter(block -> block.path("type").stringValue("").equals("text"))
        .map(block -> block.path("text").stringValue(""))
        .collect(Collectors.joining("\n"));
  }

  private synchronized void finish(RpcResponse answer) {
    endTurn();
    openTurn = null;
    reports.flush();
    editor.reply(prompts.removeFirst(), answer);
    if (!prompts.isEmpty()) {
      begin(prompts.getFirst());
    }
  }

  private void endTurn() {
    TurnContext open = openTurn;
    if (open != null) {
      open.end();
    }
  }
}
