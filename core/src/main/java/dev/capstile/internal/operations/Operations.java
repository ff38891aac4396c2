package dev.capstile.internal.operations;

import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.writes.UnknownWriteResolver;
import dev.capstile.internal.writes.WriteSettings;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What operators do and ask. Every action takes the operator, and is committed together with its
 * audit event. Questions take none, because every operator may read everything. No door offers this
 * class to an agent.
 */
public final class Operations {
  /** The result of resolving, and the write that it concerned; null if no call has the id. */
  public record Resolution(UnknownWriteResolver.Result result, @Nullable AuditedCall write) {}

  private final Store store;
  private final Supplier<WriteSettings> writes;
  private final ApprovalInbox inbox;

  /** The store stays the caller's to close. {@code writes} gives the current settings. */
  public Operations(Store store, Supplier<WriteSettings> writes) {
    this.store = store;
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

  /** One request, answered or not; empty if it was used, has expired, or was never made. */
  public Optional<Approval> approval(String id) {
    return inbox.find(id);
  }

  /** Approves or rejects a request. The first answer counts. */
  public ApprovalInbox.Result answer(
      Operator by, String id, boolean approved, @Nullable String why) {
    return inbox.answer(id, new Approval.Answer(approved, by.name(), why));
  }

  /** Records whether an unknown write happened. The id may be the write's or that of a retry. */
  public Resolution resolve(Operator by, String callId, boolean happened, @Nullable String why) {
    var resolver = new UnknownWriteResolver(store, writes.get());
    String writeId = resolver.writeOf(callId).map(AuditedCall::callId).orElse(callId);
    UnknownWriteResolver.Result result = resolver.resolve(writeId, happened, by.name(), why);
    // Read again, because the tool's answer may have arrived meanwhile.
    return new Resolution(result, store.audit().call(writeId).orElse(null));
  }

  /** Makes a grant, which holds in every process within a second. */
  public Grant grant(Operator by, Grants.Terms terms) {
    return store.journal().commit(ledger -> Grants.create(ledger, terms, by.name()));
  }

  /** Revokes a grant, and returns it as it was before; empty if none has this id. */
  public Optional<Grant> revokeGrant(Operator by, String id, @Nullable String why) {
    return store.journal().commit(ledger -> Grants.revoke(ledger, id, by.name(), why));
  }
}
