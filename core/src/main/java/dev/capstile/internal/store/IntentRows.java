package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The claims in the ledger. Stores and finds; what a claim means is the harness's to say. */
public interface IntentRows {

  /** The claim of this call. */
  Optional<IntentRecord> byCall(String callId);

  /** The claim that holds this key. */
  Optional<IntentRecord> byKey(String key);

  /** The claim that holds this dedupe hash, even past its window. */
  Optional<IntentRecord> byDedupe(String hash);

  /** The writes of this likeness that are running, unknown or unheard, newest first. */
  List<IntentRecord> open(String fingerprint);

  /** The likenesses of all such writes, except those that begin with these hex digits. */
  List<String> openFingerprintsExcept(String prefix);

  /** Whether a write that was claimed after this one touches one of these resources. */
  boolean touchedAfter(String callId, List<String> resources);

  /** Some of the claims whose lease has ended, or whose deadline has passed. */
  List<IntentRecord> lapsed();

  /** Adds a claim, whose key and dedupe hash must be free. */
  void add(IntentRecord intent);

  /** Replaces a claim's progress, and says whether the claim was there. */
  boolean advance(String callId, IntentRecord.Progress progress);

  /** Sets {@link IntentRecord.Progress#undeliveredFrom} of an answered claim. */
  void undeliveredFrom(String callId, @Nullable Instant from);

  /** Extends the leases of those of these claims that are still running. */
  void renew(Collection<String> callIds, Instant until);

  /** Frees a claim's dedupe hash. */
  void releaseDedupe(String callId);

  /** Erases a claim, which frees its key. */
  void remove(String callId);

  /** Some of the answered claims whose time is up, and whose answer is unheard. */
  List<IntentRecord> expiredUndelivered();

  /** Erases some of the other claims whose time is up, and says whether more may be left. */
  boolean eraseExpired();
}
