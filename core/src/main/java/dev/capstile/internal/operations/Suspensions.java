package dev.capstile.internal.operations;

import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.store.Transaction;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes and lifts suspensions. Each change shares a commit with its event in the audit. */
final class Suspensions {
  private Suspensions() {}

  /** False if this suspension was in force already. */
  static boolean add(
      Transaction ledger,
      Operator by,
      String agentId,
      @Nullable String actorId,
      @Nullable String why) {
    if (find(ledger, agentId, actorId).isPresent()) {
      return false;
    }
    var suspension = new Suspension(agentId, actorId, why, new ChangedBy(by.name(), ledger.now()));
    ledger.suspensions().add(suspension);
    ledger.append(event("agent_suspended", suspension, by, why));
    return true;
  }

  /** False if there was no such suspension. */
  static boolean lift(
      Transaction ledger,
      Operator by,
      String agentId,
      @Nullable String actorId,
      @Nullable String why) {
    Optional<Suspension> found = find(ledger, agentId, actorId);
    if (found.isPresent()) {
      ledger.suspensions().remove(found.get());
      ledger.append(event("agent_resumed", found.get(), by, why));
    }
    return found.isPresent();
  }

  private static Optional<Suspension> find(
      Transaction ledger, String agentId, @Nullable String actorId) {
    return ledger.suspensions().all().stream()
        .filter(each -> (each.actorId() == null) == (actorId == null))
        .filter(each -> each.covers(agentId, actorId))
        .findFirst();
  }

  private static ChainEntry event(
      String type, Suspension suspension, Operator by, @Nullable String why) {
    Map<String, Object> detail = new TreeMap<>();
    if (suspension.actorId() != null) {
      detail.put("actorId", suspension.actorId());
    }
    if (why != null) {
      detail.put("why", why);
    }
    return new ChainEntry.Event(type, suspension.agentId(), by.name(), detail);
  }
}
