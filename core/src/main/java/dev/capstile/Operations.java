package dev.capstile;

import dev.capstile.audit.AuditEntry;
import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.approvals.OriginalCall;
import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.writes.UnknownWriteResolver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one operator may do and ask. All of it is kept in the ledger, so it works after a restart
 * and from any replica. Safe for concurrent use.
 *
 * <p>An action is on disk, with its audit event, when it returns. One that the operator may not
 * take is recorded, and throws {@link SecurityException}. Any method throws an unchecked exception
 * if the ledger cannot be reached.
 */
public final class Operations {
  /** Each role includes the ones before it. */
  public enum Role {
    /** May list and query. */
    VIEWER,
    /** May also approve and reject. */
    APPROVER,
    /** May also resolve, suspend and grant. */
    ADMIN
  }

  /** Few enough that a short look at the newest calls reads little. */
  private static final int PAGE = 100;

  private final OperatorActions actions;
  private final Operator operator;
  private final Supplier<ConfigSnapshot> config;

  Operations(OperatorActions actions, Operator operator, Supplier<ConfigSnapshot> config) {
    this.actions = actions;
    this.operator = operator;
    this.config = config;
  }

  /** The requests that wait for an answer, oldest first, read as the stream is used. */
  public Stream<ApprovalRequest> pending() {
    return actions.pendingApprovals(Integer.MAX_VALUE).requests().map(this::request);
  }

  /** The approved requests whose calls have not run, and that {@link Harness#carryOut} takes. */
  public Stream<ApprovalRequest> approved() {
    return actions
        .unusedApprovals()
        .filter(it -> OriginalCall.of(it).isPresent())
        .map(this::request);
  }

  /**
   * Lets a call run once: when its caller repeats it, or a host carries it out.
   *
   * @return false if the request was answered before, has expired, or was never made
   */
  public boolean approve(String approvalId) {
    return actions.answer(operator, approvalId, true, null) == ApprovalInbox.Result.RECORDED;
  }

  /**
   * Refuses a call, and its retries until the answer expires.
   *
   * @param why is told to the agent
   * @return as for {@link #approve}
   */
  public boolean reject(String approvalId, @Nullable String why) {
    return actions.answer(operator, approvalId, false, why) == ApprovalInbox.Result.RECORDED;
  }

  /**
   * Records whether an unknown write happened. If it did, a retry is replayed; if not, it runs.
   *
   * @return false if there is no such write, its outcome is known, or it is still running
   */
  public boolean resolve(String callId, boolean happened, @Nullable String why) {
    return actions.resolve(operator, callId, happened, why).result()
        == UnknownWriteResolver.Result.RESOLVED;
  }

  /**
   * Blocks an agent's calls, in every process within a second. A running tool is not stopped.
   *
   * @param actorId null for every actor
   * @return false if this suspension was in force already
   * @throws IllegalArgumentException if the policy has no such agent, and none has ever called
   */
  public boolean suspend(String agentId, @Nullable String actorId, @Nullable String why) {
    return actions.suspend(operator, known(agentId), actorId, why);
  }

  /** Lifts the suspension of exactly this agent and actor. False if there was none. */
  public boolean resume(String agentId, @Nullable String actorId, @Nullable String why) {
    return actions.resume(operator, agentId, actorId, why);
  }

  /**
   * Allows an agent a capability, written {@code NAME on SCOPE}, for a time. It holds in every
   * process within a second. A deny or ask still comes first.
   *
   * @return the grant's id
   * @throws IllegalArgumentException if the agent is unknown, the capability is malformed, or the
   *     time is not between zero and 366 days
   */
  public String grant(String agentId, String capability, Duration ttl, @Nullable String why) {
    Path base = config.get().policy().spec().base();
    return actions
        .grant(operator, new Grants.Terms(known(agentId), capability, base, ttl, why))
        .id();
  }

  /** Ends a grant. False if none has this id, or it was revoked before. */
  public boolean revokeGrant(String grantId, @Nullable String why) {
    return actions
        .revokeGrant(operator, grantId, why)
        .filter(it -> it.revoked() == null)
        .isPresent();
  }

  /** One call, with its latest outcome. */
  public Optional<AuditEntry> call(String callId) {
    return actions.audit().call(callId).map(AuditEntry.class::cast);
  }

  /**
   * The calls that match all that is given, newest first, read as the stream is used.
   *
   * @param agentId null for any
   * @param outcome as {@link AuditEntry#outcome} spells it, such as {@code unknown}; null for any
   * @throws IllegalArgumentException if there is no such outcome
   */
  public Stream<AuditEntry> calls(
      @Nullable String agentId, @Nullable String outcome, Map<Field, String> fields) {
    if (outcome != null && !AuditedCall.OUTCOMES.contains(outcome)) {
      throw new IllegalArgumentException("the outcomes are " + AuditedCall.OUTCOMES);
    }
    var filter = new AuditFilter(agentId, null, outcome, Map.copyOf(fields), null, null);
    CallHistory history = actions.audit().history();
    return Stream.iterate(
            Optional.of(history.newest(filter, null, PAGE)),
            Optional::isPresent,
            page ->
                page.map(CallHistory.Page::next).map(next -> history.newest(filter, next, PAGE)))
        .flatMap(page -> page.orElseThrow().calls().stream());
  }

  private ApprovalRequest request(Approval approval) {
    return new ApprovalRequest(actions, approval, operator.role());
  }

  /** A misspelt name would stop nothing, and look as if it had. */
  private String known(String agentId) {
    if (config.get().policy().agent(agentId) == null && !actions.hasCalled(agentId)) {
      throw new IllegalArgumentException("no agent is named " + FieldText.clip(agentId));
    }
    return agentId;
  }
}
