package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The intents in the ledger. Stores and finds; what an intent means is the harness's to say. */
public interface IntentRows {

  /** The intent of this call. */
  Optional<IntentRecord> byCall(String callId);

  /** The intent that holds this key. */
  Optional<IntentRecord> byKey(String key);

  /** The intent that holds this dedupe hash, even past its window. */
  Optional<IntentRecord> byDedupe(String hash);

  /** The writes of this fingerprint that are running, unknown or undelivered, newest first. */
  List<IntentRecord> open(String fingerprint);

  /** The fingerprints of all such writes, except those that begin with these hex digits. */
  List<String> openFingerprintsExcept(String prefix);

  /** Whether a write that was recorded after this one touches one of these resources. */
  boolean touchedAfter(String callId, List<String> resources);

  /** Some of the intents whose lease has ended, or whose deadline has passed. */
  List<IntentRecord> lapsed();

  /**
   * The ids of an actor's answered and unknown writes. Those that were pruned are found by the hash
   * in their authorization.
   */
  List<String> answeredFor(String actorId, String actorHash);

  /** The actors of the answered and unknown writes that have not been pruned. */
  List<String> actorsOfAnswered();

  /** Adds an intent, whose key and dedupe hash must be free. */
  void add(IntentRecord intent);

  /** Replaces an intent's progress, and says whether the intent was there. */
  boolean advance(String callId, IntentRecord.Progress progress);

  /** Sets {@link IntentRecord.Progress#undeliveredFrom} of an answered intent. */
  void undeliveredFrom(String callId, @Nullable Instant from);

  /** Extends the leases of those of these intents that are still running. */
  void renew(Collection<String> callIds, Instant until);

  /** Frees an intent's dedupe hash. */
  void releaseDedupe(String callId);

  /** Erases an intent, which frees its key. */
  void remove(String callId);

  /** Some of the answered intents whose time is up, and whose answer is undelivered. */
  List<IntentRecord> expiredUndelivered();

  /** Erases some of the other intents whose time is up, and says whether more may be left. */
  boolean eraseExpired();
}
