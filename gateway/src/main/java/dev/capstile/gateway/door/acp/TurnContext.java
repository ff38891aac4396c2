package dev.capstile.gateway.door.acp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.TurnState;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.store.Approval;
import dev.capstile.service.gate.ToolGate;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A prompt turn, or the time between two: whom its calls are for, and what it asks the person. */
final class TurnContext {
  /** A preview that differs every time would have one call ask for ever. */
  private static final int MAX_QUESTIONS_OF_A_CALL = 3;

  final Identity identity;
  private final String sessionId;
  private final AcpEnvironment host;
  private final AcpConnection editor;

  /** By approval, so that a retry joins the question that is on the screen. */
  private final Map<String, ApprovalQuestion> questions = new HashMap<>();

  private volatile boolean over;

  TurnContext(Identity identity, String sessionId, AcpEnvironment host, AcpConnection editor) {
    this.identity = identity;
    this.sessionId = sessionId;
    this.host = host;
    this.editor = editor;
  }

  boolean isOver() {
    return over;
  }

  /** Whether a write that is allowed would be made. */
  boolean writes() {
    TurnState turn = requireNonNull(identity.turn());
    return turn.open() && !turn.dryRun();
  }

  /**
   * Makes a call as this phase's caller. If it needs approval, the person is asked and the call is
   * made again, so the gate acts on their answer as on any other.
   *
   * @param agentsOwn the agent's permission request, to be shown in place of ours; else null
   */
  CallResult call(ToolGate gate, Request sent, @Nullable JsonNode agentsOwn) {
    var request =
        Request.of(Door.ACP, identity, sent.call())
            .withHints(sent.hints(), null)
            .with(sent.receipt())
            .withClient(sent.client())
            .with(new ApprovalOptions(Duration.ZERO, null));
    CallResult result = gate.run(request);
    for (int asked = 0; asked < MAX_QUESTIONS_OF_A_CALL; asked++) {
      if (!(result.outcome() instanceof Outcome.Pending pending)
          || !isAnswered(pending.approvalId(), agentsOwn, request.receipt())) {
        break;
      }
      result = gate.run(request);
    }
    return result;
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

  private boolean isAnswered(
      String approvalId, @Nullable JsonNode agentsOwn, DeliveryReceipt receipt) {
    ApprovalQuestion question;
    synchronized (this) {
      // Before the ledger is read: a question that is over has its answer there, or got none.
      questions.values().removeIf(ApprovalQuestion::isOver);
      Approval approval = host.approval(approvalId).orElse(null);
      if (approval == null || approval.answer() != null) {
        return true;
      }
      question =
          questions.computeIfAbsent(
              approvalId, _ -> new ApprovalQuestion(approval, host.approver(), editor));
    }
    if (over) {
      question.withdraw();
    } else {
      question.put(sessionId, agentsOwn);
    }
    return question.await(receipt);
  }
}
