package dev.capstile.internal.store;

import dev.capstile.internal.call.CallerKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The approvals in the ledger. Stores and finds; what one allows is the harness's to say. */
public interface ApprovalRows {

  /** The approval with this id. */
  Optional<Approval> byId(String id);

  /** The approval with this binding. */
  Optional<Approval> byBinding(String binding);

  /** A request that has no answer and has not expired, without its details, which may be large. */
  record Pending(String id, Instant requestedAt, CallerKey asker) {}

  /** All such requests, oldest first. */
  List<Pending> pending();

  /** Who made each of this agent's. No other commit adds one until this one ends. */
  List<CallerKey> askers(String agentId);

  /** The ids of all that hold a call's arguments, which a rejected one does not. */
  List<String> withDetails();

  /** Some of the approvals that have expired. */
  List<Approval> expired();

  /** Adds a request, whose binding must be free. */
  void add(Approval approval, CallerKey asker);

  /** Records the answer. A rejection erases the details. */
  void answer(String id, Approval.Answer answer, Instant expiresAt);

  /** Erases an approval with its details. */
  void remove(String id);
}
