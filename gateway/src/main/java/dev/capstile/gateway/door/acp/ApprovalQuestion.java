package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.operations.NotPermitted;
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

  /** True once an answer is in the ledger; false if the editor could give none. */
  private final CompletableFuture<Boolean> answered = new CompletableFuture<>();

  private boolean shown;

  ApprovalQuestion(Approval approval, Approver approver, AcpConnection editor) {
    this.approval = approval;
    this.approver = approver;
    this.editor = editor;
  }

  /** Shows the question, unless that has been done. */
  synchronized void show(String sessionId, @Nullable JsonNode agentsRequest) {
    if (shown || closed.get()) {
      return;
    }
    if (!approver.mayAnswer(approval)) {
      close(null);
      return;
    }
    shown = true;
    JsonNode params = agentsRequest == null ? params(sessionId) : withReason(agentsRequest);
    var options = new PermissionOptions(params);
    editor.ask(
        new RpcMessage.Request(requestId, Acp.REQUEST_PERMISSION, params),
        answer ->
            close(answer instanceof RpcResponse.Value(var value) ? options.allows(value) : null));
  }

  /** Rejects the call, unless the person was first. */
  synchronized void withdraw() {
    if (close(false) && shown) {
      editor.send(
          new RpcMessage.Notification(
              Acp.CANCEL_REQUEST, JsonTrees.object().set("requestId", requestId)));
    }
  }

  boolean wentUnanswered() {
    return !answered.getNow(true);
  }

  /** Waits until it is closed. The question stays if the caller goes, for its retry to join. */
  void await(DeliveryReceipt receipt) {
    CompletableFuture<Boolean> wait = answered.copy();
    receipt.cancellation().whenCancelled(() -> wait.complete(false));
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
      answered.complete(approved != null);
    } catch (StoreException | NotPermitted _) {
      answered.complete(false);
    }
    return true;
  }

  /** The agent's own request does not say that its session is the reason for asking. */
  private JsonNode withReason(JsonNode agentsRequest) {
    String why = ApprovalDetails.of(approval).why();
    JsonNode copy = agentsRequest.deepCopy();
    if (why != null && copy.path("toolCall") instanceof ObjectNode call) {
      call.withArray("/content", JsonNode.OverwriteMode.ALL, true)
          .insertObject(0)
          .put("type", "content")
          .putObject("content")
          .put("type", "text")
          .put("text", ("Capstile asks: " + why).indent(4));
    }
    return copy;
  }

  private ObjectNode params(String sessionId) {
    ApprovalDetails details = ApprovalDetails.of(approval);
    ObjectNode params = JsonTrees.object().put(Acp.SESSION_ID, sessionId);
    ObjectNode call =
        params
            .putObject("toolCall")
            .put("toolCallId", requestId.stringValue())
            .put("title", "Capstile: run " + details.tool() + "?")
            .put("kind", "other")
            .put("status", "pending");
    call.set("rawInput", JsonTrees.of(details.args()));
    // Editors render Markdown, and no text can break out of an indented block.
    String text = approver.show(approval).indent(4);
    call.putArray("content")
        .addObject()
        .put("type", "content")
        .putObject("content")
        .put("type", "text")
        .put("text", text);
    return params.set("options", PermissionOptions.onceOnly());
  }
}
