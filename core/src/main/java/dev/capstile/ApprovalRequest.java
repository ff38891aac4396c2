package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for a person. Answer it at once, or keep it and answer later from any thread;
 * {@code capstile approve} can answer it too, also after a restart. The first answer counts.
 *
 * <p>The arguments and the preview come from an agent and a tool. Show them as text.
 */
public final class ApprovalRequest {
  private final OperatorActions operations;
  private final Approval approval;
  private final ApprovalDetails details;

  ApprovalRequest(OperatorActions operations, Approval approval) {
    this.operations = operations;
    this.approval = approval;
    this.details = ApprovalDetails.of(approval);
  }

  /** The id that the pending outcome carries. */
  public String id() {
    return approval.id();
  }

  /** The agent that called. */
  public String agentId() {
    return approval.agentId();
  }

  /** The task of the call's run, or else of the nearest run above it; null if there is none. */
  public @Nullable String task() {
    return details.task();
  }

  /** The call, with exactly the arguments that the tool would get. */
  public Call call() {
    Call call = Call.of(details.tool(), details.args());
    for (Field field : Field.values()) {
      call = call.with(field, (String) details.fields().get(field.jsonName()));
    }
    return call;
  }

  /** The capabilities that the call would use, with their resources resolved. */
  public List<String> needs() {
    return details.needs();
  }

  /** What speaks against the call in its untrusted session; null if only a rule asks. */
  public @Nullable String why() {
    return details.why();
  }

  /** What the tool says that it would do, as a JSON value; null if it has no preview. */
  public @Nullable Object preview() {
    return details.preview();
  }

  /**
   * Lets this call run once, if the policy still allows it then.
   *
   * @param by the person, for the audit
   * @return true once the answer is on disk; false if the request was answered before, or has
   *     expired
   * @throws SecurityException if the rule names approvers, which a name alone cannot satisfy
   * @throws RuntimeException if the ledger cannot be written
   */
  public boolean approve(String by) {
    return answer(by, true, null);
  }

  /**
   * Refuses this call, and its retries until the answer expires.
   *
   * @param by the person, for the audit
   * @param why is told to the agent
   * @return true once the answer is on disk; false if the request was answered before, or has
   *     expired
   * @throws RuntimeException if the ledger cannot be written
   */
  public boolean reject(String by, String why) {
    return answer(by, false, requireNonNull(why, "why"));
  }

  private boolean answer(String by, boolean approved, @Nullable String why) {
    var operator = new Operator(requireNonNull(by, "by"));
    return operations.answer(operator, approval.id(), approved, why)
        == ApprovalInbox.Result.RECORDED;
  }
}
