package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.store.Approval;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A prompt turn, or the time between two: whom its calls are for, and what it asks the person. */
final class TurnContext {
  final Identity identity;
  private final String sessionId;
  private final Approver approver;
  private final AcpConnection editor;

  /**
   * By approval, so that a retry joins the question that is on the screen, or was just answered.
   */
  private final Map<String, ApprovalQuestion> questions = new HashMap<>();

  private volatile boolean over;

  TurnContext(Identity identity, String sessionId, Approver approver, AcpConnection editor) {
    this.identity = identity;
    this.sessionId = sessionId;
    this.approver = approver;
    this.editor = editor;
  }

  boolean isOver() {
    return over;
  }

  /**
   * A request from this turn's caller. If the pipeline wants an approval, the person at the editor
   * is asked. If the editor cannot ask them, the call ends as pending.
   *
   * @param agentsRequest the agent's permission request, to be shown in place of ours; else null
   */
  Request request(Call call, DeliveryReceipt receipt, @Nullable JsonNode agentsRequest) {
    ApprovalOptions.Listener inEditor = (approval, _, _) -> ask(approval, agentsRequest, receipt);
    return Request.of(Door.ACP, identity, call)
        .with(receipt)
        .with(new ApprovalOptions(Duration.ZERO, inEditor));
  }

  /** Withdraws every question, which rejects its call. */
  void end() {
    List<ApprovalQuestion> open;
    synchronized (this) {
      over = true;
      open = List.copyOf(questions.values());
    }
    open.forEach(ApprovalQuestion::withdraw);
  }

  /** Returns once the question is closed, or the caller has gone. */
  private void ask(Approval approval, @Nullable JsonNode agentsRequest, DeliveryReceipt receipt) {
    ApprovalQuestion question;
    synchronized (this) {
      questions.values().removeIf(ApprovalQuestion::wentUnanswered);
      question =
          questions.computeIfAbsent(
              approval.id(), _ -> new ApprovalQuestion(approval, approver, editor));
    }
    if (over) {
      question.withdraw();
    } else {
      question.show(sessionId, agentsRequest);
    }
    question.await(receipt);
  }
}
