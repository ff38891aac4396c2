package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.LockKey;
import dev.capstile.ledger.internal.chain.StoredText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The claims that a batch's stakes name, read in one query and known until they change. */
final class PrefetchedIntents {
  private static final List<LockKey.Kind> KINDS =
      List.of(LockKey.Kind.CALL, LockKey.Kind.KEY, LockKey.Kind.DEDUPE, LockKey.Kind.LIKENESS);

  /** Of a likeness it tells only whether any claim is open. */
  private static final String QUERY =
      """
      SELECT * FROM claims WHERE call_id = ANY (?)
      UNION ALL SELECT * FROM claims WHERE key_hash = ANY (?)
      UNION ALL SELECT * FROM claims WHERE dedupe_hash = ANY (?)
      UNION ALL SELECT * FROM claims WHERE likeness = ANY (?) AND
      """
          + IntentTable.OPEN;

  private final Map<LockKey, List<IntentRecord>> known = new HashMap<>();

  void read(SqlTable table, List<LockKey> held) {
    List<LockKey> named = held.stream().filter(stake -> KINDS.contains(stake.kind())).toList();
    if (named.isEmpty()) {
      return;
    }
    Object[] ids = KINDS.stream().map(kind -> idsOf(kind, named)).toArray();
    named.forEach(stake -> known.put(stake, List.of()));
    for (IntentRecord claim : table.listHeld(IntentTable::stake, QUERY, IntentTable::claim, ids)) {
      uniqueNames(claim).forEach(name -> known.replace(name, List.of(claim)));
      known.put(IntentTable.stake(claim), List.of(claim));
      forgetLikeness(claim);
    }
  }

  /** The claims with this name; empty if that must be asked of the database. */
  Optional<List<IntentRecord>> find(LockKey name) {
    return Optional.ofNullable(known.get(name));
  }

  /** Forgets whatever a change to this call's claim could make wrong. */
  void changed(String callId) {
    find(LockKey.Kind.CALL.of(callId))
        .ifPresentOrElse(claims -> claims.forEach(this::forget), this::forgetAll);
  }

  void forget(IntentRecord claim) {
    known.remove(IntentTable.stake(claim));
    uniqueNames(claim).forEach(known::remove);
    forgetLikeness(claim);
  }

  void forgetAll() {
    known.clear();
  }

  /** The key and the dedupe hash, as far as the claim has them. */
  static List<LockKey> uniqueNames(IntentRecord claim) {
    List<LockKey> names = new ArrayList<>();
    IntentRecord.Write write = claim.write();
    if (write != null && write.key() != null) {
      names.add(LockKey.Kind.KEY.of(write.key()));
    }
    if (write != null && write.dedupe() != null) {
      names.add(LockKey.Kind.DEDUPE.of(write.dedupe().hash()));
    }
    return names;
  }

  private void forgetLikeness(IntentRecord claim) {
    if (claim.write() != null) {
      known.remove(LockKey.Kind.LIKENESS.of(claim.write().likeness()));
    }
  }

  private static String[] idsOf(LockKey.Kind kind, List<LockKey> stakes) {
    return stakes.stream()
        .filter(stake -> stake.kind() == kind)
        .map(stake -> StoredText.encode(stake.id()))
        .toArray(String[]::new);
  }
}
