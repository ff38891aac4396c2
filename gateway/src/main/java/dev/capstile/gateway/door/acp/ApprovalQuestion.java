package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** One request for approval, as a permission request in the editor. */
final class ApprovalQuestion {
  private final Approval approval;
  private final Approver approver;
  private final AcpConnection editor;

  /** Unknown to the agent, which could otherwise update what the editor shows under it. */
  private final JsonNode requestId = StringNode.valueOf(Ids.next(Acp.SERVER));

  private final AtomicBoolean closed = new AtomicBoolean();

  /** Completes once the answer is in the ledger, or the editor could give none. */
  private final CompletableFuture<Void> over = new CompletableFuture<>();

  private boolean put;

  ApprovalQuestion(Approval approval, Approver approver, AcpConnection editor) {
    this.approval = approval;
    this.approver = approver;
    this.editor = editor;
  }

  /** Shows the question, unless that has been done. */
  synchronized void put(String sessionId, @Nullable JsonNode agentsOwn) {
    if (put || closed.get()) {
      return;
    }
    put = true;
    JsonNode params = agentsOwn == null ? params(sessionId) : agentsOwn;
    var options = new PermissionOptions(params);
    editor.ask(
        new RpcMessage.Request(requestId, Acp.REQUEST_PERMISSION, params),
        answer ->
            close(answer instanceof RpcResponse.Value(var value) ? options.allows(value) : null));
  }

  /** Rejects the call, unless the person was first. */
  synchronized void withdraw() {
    if (close(false) && put) {
      editor.send(
          new RpcMessage.Notification(
              Acp.CANCEL_REQUEST, JsonTrees.object().set("requestId", requestId)));
    }
  }

  boolean isOver() {
    return over.isDone();
  }

  /** Waits until it is closed. The question stays if the caller goes, for its retry to join. */
  void await(DeliveryReceipt receipt) {
    CompletableFuture<Void> wait = over.copy();
    receipt.cancellation().whenCancelled(() -> wait.complete(null));
    wait.join();
  }

  private boolean close(@Nullable Boolean approved) {
    if (closed.getAndSet(true)) {
      return false;
    }
    try {
      if (approved != null) {
        approver.answer(approval, approved);
      }
    } catch (StoreException _) {
      // The pipeline finds no answer, so the call does not run.
    } finally {
      over.complete(null);
    }
    return true;
  }

  private ObjectNode params(String sessionId) {
    ApprovalDetails subject = ApprovalDetails.of(approval);
    ObjectNode params = JsonTrees.object().put(Acp.SESSION_ID, sessionId);
    ObjectNode call =
        params
            .putObject("toolCall")
            .put("toolCallId", requestId.stringValue())
            .put("title", "Capstile: run " + subject.tool() + "?")
            .put("kind", "other")
            .put("status", "pending");
    call.set("rawInput", JsonTrees.of(subject.args()));
    // Editors render Markdown, in which an indented block has no way out.
    String shown = approver.show(approval).indent(4);
    call.putArray("content")
        .addObject()
        .put("type", "content")
        .putObject("content")
        .put("type", "text")
        .put("text", shown);
    return params.set("options", PermissionOptions.onceOnly());
  }
}
