package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.LockKey;
import dev.capstile.ledger.internal.chain.StoredText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The intents that a batch's locks name, read in one query and known until they change. */
final class PrefetchedIntents {
  private static final List<LockKey.Kind> KINDS =
      List.of(LockKey.Kind.CALL, LockKey.Kind.KEY, LockKey.Kind.DEDUPE, LockKey.Kind.FINGERPRINT);

  /** Of a fingerprint it tells only whether any intent is open. */
  private static final String QUERY =
      """
      SELECT * FROM claims WHERE call_id = ANY (?)
      UNION ALL SELECT * FROM claims WHERE key_hash = ANY (?)
      UNION ALL SELECT * FROM claims WHERE dedupe_hash = ANY (?)
      UNION ALL SELECT * FROM claims WHERE likeness = ANY (?) AND
      """
          + IntentTable.OPEN;

  private final Map<LockKey, List<IntentRecord>> known = new HashMap<>();

  void read(SqlTable table, List<LockKey> locked) {
    List<LockKey> named =
        locked.stream().filter(lockKey -> KINDS.contains(lockKey.kind())).toList();
    if (named.isEmpty()) {
      return;
    }
    Object[] ids = KINDS.stream().map(kind -> idsOf(kind, named)).toArray();
    named.forEach(lockKey -> known.put(lockKey, List.of()));
    for (IntentRecord intent :
        table.listLocked(IntentTable::lockKey, QUERY, IntentTable::intent, ids)) {
      uniqueNames(intent).forEach(name -> known.replace(name, List.of(intent)));
      known.put(IntentTable.lockKey(intent), List.of(intent));
      forgetFingerprint(intent);
    }
  }

  /** The intents with this name; empty if that must be asked of the database. */
  Optional<List<IntentRecord>> find(LockKey name) {
    return Optional.ofNullable(known.get(name));
  }

  /** Forgets whatever a change to this call's intent could make wrong. */
  void changed(String callId) {
    find(LockKey.Kind.CALL.of(callId))
        .ifPresentOrElse(intents -> intents.forEach(this::forget), this::forgetAll);
  }

  void forget(IntentRecord intent) {
    known.remove(IntentTable.lockKey(intent));
    uniqueNames(intent).forEach(known::remove);
    forgetFingerprint(intent);
  }

  void forgetAll() {
    known.clear();
  }

  /** The key and the dedupe hash, as far as the intent has them. */
  static List<LockKey> uniqueNames(IntentRecord intent) {
    List<LockKey> names = new ArrayList<>();
    IntentRecord.Write write = intent.write();
    if (write != null && write.key() != null) {
      names.add(LockKey.Kind.KEY.of(write.key()));
    }
    if (write != null && write.dedupe() != null) {
      names.add(LockKey.Kind.DEDUPE.of(write.dedupe().hash()));
    }
    return names;
  }

  private void forgetFingerprint(IntentRecord intent) {
    if (intent.write() != null) {
      known.remove(LockKey.Kind.FINGERPRINT.of(intent.write().fingerprint()));
    }
  }

  private static String[] idsOf(LockKey.Kind kind, List<LockKey> locks) {
    return locks.stream()
        .filter(lockKey -> lockKey.kind() == kind)
        .map(lockKey -> StoredText.encode(lockKey.id()))
        .toArray(String[]::new);
  }
}
