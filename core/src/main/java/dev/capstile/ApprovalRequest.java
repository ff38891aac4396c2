package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.OperatorRole;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for a person. Answer it at once, or keep it and answer later from any thread;
 * {@link Operations} and {@code capstile approve} can answer it too, also after a restart. The
 * first answer counts.
 *
 * <p>The arguments and the preview come from an agent and a tool. Show them as text.
 */
public final class ApprovalRequest {
  private final OperatorActions operations;
  private final Approval approval;
  private final ApprovalDetails details;
  private final OperatorRole role;

  /** Whoever answers through this object has {@code role}, so a viewer's list gives no more. */
  ApprovalRequest(OperatorActions operations, Approval approval, OperatorRole role) {
    this.role = role;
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
    return details.call();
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

  /** The request as {@code capstile approvals --json} shows it, with its times and approvers. */
  public String toJson() {
    return Json.write(details.json(approval));
  }

  /**
   * Lets this call run once, if the policy still allows it then.
   *
   * @param by the person, for the audit
   * @return true once the answer is on disk; false if the request was answered before, or has
   *     expired
   * @throws SecurityException if the rule names approvers, which takes {@link Operations#approve}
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
    var operator = new Operator(requireNonNull(by, "by"), role, List.of());
    return operations.answer(operator, approval.id(), approved, why)
        == ApprovalInbox.Result.RECORDED;
  }
}
