package dev.capstile.internal.operations;

import dev.capstile.internal.approvals.ApprovalHistory;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.limits.LimitCounter;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.store.Validity;
import dev.capstile.internal.writes.UnknownWriteResolver;
import dev.capstile.internal.writes.WriteInDoubt;
import dev.capstile.internal.writes.WriteSettings;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What operators do and ask. Every action takes the operator, and is committed together with its
 * audit event. It throws {@link NotPermitted} if they may not take it. Questions take none, because
 * every operator may read everything. No door offers this class to an agent.
 */
public final class OperatorActions {
  /** The result of resolving, and the write that it concerned; null if no call has the id. */
  public record Resolution(UnknownWriteResolver.Result result, @Nullable AuditedCall write) {}

  /**
   * How many stored results, and how many requests for approval, were erased.
   *
   * @param otherSpellings the ids that differ only in letter case, and still have such data
   */
  public record Erased(int results, int requests, List<String> otherSpellings) {}

  private final Store store;
  private final OperatorRights rights;
  private final Supplier<WriteSettings> writes;
  private final ApprovalInbox inbox;

  /** The store stays the caller's to close. {@code writes} gives the current settings. */
  public OperatorActions(Store store, Supplier<WriteSettings> writes) {
    this.store = store;
    this.rights = new OperatorRights(store.journal());
    this.writes = writes;
    this.inbox = new ApprovalInbox(store.journal());
  }

  /** The recorded calls and events. */
  public AuditReader audit() {
    return store.audit();
  }

  /** At most {@code limit} of the requests that wait for approval. */
  public ApprovalInbox.Listing pendingApprovals(int limit) {
    return inbox.list(limit);
  }

  /**
   * One page of the requests that wait for approval, oldest first.
   *
   * @param after the cursor that the page before gave; null for the first
   * @param limit at least 1
   * @throws IllegalArgumentException if no page gave this cursor
   */
  public ApprovalInbox.Page approvals(@Nullable String after, int limit) {
    return inbox.page(after, limit);
  }

  /** The requests that were approved, and whose calls have not run. */
  public Stream<Approval> unusedApprovals() {
    return inbox.approved();
  }

  /**
   * Why {@link #answer} would refuse this operator's approval, for a form to say; empty if it would
   * not.
   */
  public Optional<String> whyNotAnswer(Operator by, Approval request) {
    return OperatorRights.whyNotAnswer(by, request, true);
  }

  /** One request, answered or not; empty if it was used, has expired, or was never made. */
  public Optional<Approval> approval(String id) {
    return inbox.find(id);
  }

  /** Who answered a request, or how else it ended. */
  public ApprovalHistory approvalHistory(String id) {
    return new ApprovalHistory(audit().eventsOf("approvalId", id));
  }

  /** What is kept of an unknown write until it is resolved. */
  public Optional<WriteInDoubt> writeInDoubt(String callId) {
    return store
        .journal()
        .commit(LockKey.ofCall(callId), ledger -> ledger.intents().byCall(callId))
        .flatMap(WriteInDoubt::of);
  }

  /** A person's latest word on whether a write happened; empty if nobody has resolved it. */
  public Optional<AuditedEvent> resolution(String callId) {
    return audit().eventsOf("callId", callId).reversed().stream()
        .filter(found -> found.event().type().equals("call_resolved"))
        .findFirst();
  }

  /**
   * What is left at this moment of a limit that has a window, on one of an agent's own rules.
   *
   * @param member the actor, workspace or resource with a count of its own, or else empty
   */
  public BigDecimal limitLeft(String agentId, RuleSpec rule, Limit limit, String member) {
    String counter = LimitCounter.id(agentId, null, rule, limit, null, member);
    BigDecimal used =
        store
            .journal()
            .commit(
                List.of(LockKey.Kind.COUNTER.of(counter)),
                ledger -> new LimitCounter(ledger, counter).used());
    return limit.max().subtract(used).max(BigDecimal.ZERO);
  }

  /** Approves or rejects a request. The first answer counts. */
  public ApprovalInbox.Result answer(
      Operator by, String id, boolean approved, @Nullable String why) {
    // Whom a request needs never changes, so it can be read before the answer's commit.
    rights.requireApprover(by, id, inbox.find(id).orElse(null), approved);
    return inbox.answer(id, new Approval.Answer(approved, by.name(), why));
  }

  /** Records whether an unknown write happened. The id may be the write's or that of a retry. */
  public Resolution resolve(Operator by, String callId, boolean happened, @Nullable String why) {
    rights.requireAdmin(by, "resolve a call");
    var resolver = new UnknownWriteResolver(store, writes.get());
    String writeId = resolver.writeOf(callId).map(AuditedCall::callId).orElse(callId);
    UnknownWriteResolver.Result result = resolver.resolve(writeId, happened, by.name(), why);
    // Read again, because the tool's answer may have arrived meanwhile.
    return new Resolution(result, store.audit().call(writeId).orElse(null));
  }

  /** Makes a grant, which holds in every process within a second. */
  public Grant grant(Operator by, Grants.Terms terms) {
    rights.requireAdmin(by, "make a grant");
    return store.journal().commit(ledger -> Grants.create(ledger, terms, by.name()));
  }

  /** Revokes a grant, and returns it as it was before; empty if none has this id. */
  public Optional<Grant> revokeGrant(Operator by, String id, @Nullable String why) {
    rights.requireAdmin(by, "revoke a grant");
    return store.journal().commit(ledger -> Grants.revoke(ledger, id, by.name(), why));
  }

  /**
   * Blocks an agent's calls: at once through this store, and within a second in every process. A
   * tool that is already running is not stopped.
   *
   * @param actorId null for every actor
   * @return false if this suspension was in force already
   * @throws IllegalArgumentException if the actor is blank
   */
  public boolean suspend(
      Operator by, String agentId, @Nullable String actorId, @Nullable String why) {
    rights.requireAdmin(by, "suspend an agent");
    if (actorId != null && actorId.isBlank()) {
      throw new IllegalArgumentException("the actor must not be blank");
    }
    return changeSuspensions(ledger -> Suspensions.add(ledger, by, agentId, actorId, why));
  }

  /** Lifts the suspension of exactly this agent and actor. False if there was none. */
  public boolean resume(
      Operator by, String agentId, @Nullable String actorId, @Nullable String why) {
    rights.requireAdmin(by, "resume an agent");
    return changeSuspensions(ledger -> Suspensions.lift(ledger, by, agentId, actorId, why));
  }

  /** The suspensions in force, oldest first. */
  public List<Suspension> suspensions() {
    store.suspensions().refresh();
    return store.suspensions().recent();
  }

  /**
   * Erases all that a session has read and knows, for a caller that has begun a new conversation.
   * Takes a second.
   */
  public SessionReset resetSession(
      Operator by, String agentId, SessionKey session, @Nullable String why)
      throws InterruptedException {
    rights.requireAdmin(by, "reset a session");
    Map<String, Object> detail = why == null ? Map.of() : Map.of("why", why);
    return SessionReset.of(
        store.journal(),
        session,
        new ChainEntry.Event("session_reset", agentId, by.name(), detail));
  }

  /** Whether the audit has a call of this agent, which a Java program may have declared in code. */
  public boolean hasCalled(String agentId) {
    var filter = new AuditFilter(agentId, null, null, Map.of(), null, null);
    return !audit().history().newest(filter, null, 1).calls().isEmpty();
  }

  /**
   * Erases an actor's stored results, and withdraws their requests for approval with the arguments
   * in them. Their idempotency keys stay taken, and the audit's entries stay.
   */
  public Erased erase(Operator by, String actorId, @Nullable String why) {
    rights.requireAdmin(by, "erase an actor's data");
    return new ActorEraser(store.journal(), actorId).erase(by, why);
  }

  /**
   * The OS user of a process that has opened the ledger, with the role and groups of the live keys
   * in their name. With no key they are an admin in no group.
   */
  public Operator localUser(String name) {
    List<OperatorCredential> keys =
        store.operatorCredentials().all().stream()
            .filter(key -> key.kind() == OperatorCredential.Kind.KEY && key.operator().equals(name))
            .filter(key -> key.stateAt(store.clock().instant()) == Validity.LIVE)
            .toList();
    return new Operator(
        name,
        keys.stream()
            .map(OperatorCredential::role)
            .max(Comparator.naturalOrder())
            .orElse(OperatorRole.ADMIN),
        keys.stream().flatMap(key -> key.groups().stream()).toList());
  }

  private boolean changeSuspensions(Function<Transaction, Boolean> change) {
    boolean changed = store.journal().commit(change);
    store.suspensions().refresh();
    return changed;
  }
}
