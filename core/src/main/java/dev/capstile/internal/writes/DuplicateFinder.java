package dev.capstile.internal.writes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the earlier write that a call repeats. */
public final class DuplicateFinder {
  /** A model retries within a turn; much later, the same call may be meant anew. */
  private static final Duration RETRY_WINDOW = Duration.ofMinutes(10);

  private final Leases leases;

  /** The open writes that an earlier key or version left. No running process adds to them. */
  private volatile @Nullable List<String> underOtherKeys;

  public DuplicateFinder(Leases leases) {
    this.leases = leases;
  }

  /**
   * Looks by key, or without one for an equal write whose answer is undelivered, and then by
   * dedupe.
   *
   * @param retryOf the call that this one was found to repeat while that was still running
   */
  public DuplicateStatus find(
      Transaction ledger,
      IntentRecord.Write write,
      WriteFingerprint fingerprint,
      @Nullable String retryOf) {
    DuplicateStatus own =
        write.key() == null
            ? withoutKey(ledger, write, fingerprint, retryOf)
            : compare(
                ledger,
                ledger.intents().byKey(write.key()),
                write,
                fingerprint,
                DuplicateStatus.Match.KEY);
    if (!(own instanceof DuplicateStatus.None) || write.dedupe() == null) {
      return own;
    }
    Optional<IntentRecord> holder = ledger.intents().byDedupe(write.dedupe().hash());
    if (holder.isPresent() && isPastDedupeWindow(holder.get(), ledger.now())) {
      ledger.intents().releaseDedupe(holder.get().callId());
      return own;
    }
    return compare(ledger, holder, write, fingerprint, DuplicateStatus.Match.DEDUPE);
  }

  private DuplicateStatus compare(
      Transaction ledger,
      Optional<IntentRecord> holder,
      IntentRecord.Write write,
      WriteFingerprint fingerprint,
      DuplicateStatus.Match match) {
    if (holder.isEmpty()) {
      return new DuplicateStatus.None();
    }
    if (!isEqual(writeOf(holder.get()), write, fingerprint)) {
      return new DuplicateStatus.Taken(match);
    }
    return repeat(leases.expireIfLapsed(ledger, holder.get()), match);
  }

  private DuplicateStatus withoutKey(
      Transaction ledger,
      IntentRecord.Write write,
      WriteFingerprint fingerprint,
      @Nullable String retryOf) {
    Optional<IntentRecord> awaited =
        retryOf == null ? Optional.empty() : ledger.intents().byCall(retryOf);
    if (awaited.isPresent()) {
      IntentRecord first = leases.expireIfLapsed(ledger, awaited.get());
      return first.progress().state() == IntentRecord.State.ANSWERED
          ? undeliveredAnswer(ledger, first)
          : repeat(first, DuplicateStatus.Match.UNDELIVERED_ANSWER);
    }
    List<IntentRecord> equal =
        Stream.concat(Stream.of(write.fingerprint()), underOtherKeys(ledger, fingerprint))
            .flatMap(text -> ledger.intents().open(text).stream())
            .filter(intent -> isEqual(writeOf(intent), write, fingerprint))
            .map(intent -> leases.expireIfLapsed(ledger, intent))
            .toList();
    for (IntentRecord intent : equal) {
      if (intent.progress().state() == IntentRecord.State.UNKNOWN) {
        return new DuplicateStatus.InDoubt(intent);
      }
    }
    return equal.isEmpty()
        ? new DuplicateStatus.None()
        : undelivered(ledger, equal.getFirst(), write);
  }

  /**
   * Another session's running write may have lost its caller or its process without anyone knowing
   * yet, and so may an answer that is being handed over. Both are waited out.
   */
  private static DuplicateStatus undelivered(
      Transaction ledger, IntentRecord intent, IntentRecord.Write write) {
    if (intent.progress().state() == IntentRecord.State.RUNNING) {
      boolean sameSession = writeOf(intent).sessionId().equals(write.sessionId());
      if (sameSession) {
        WriteTransitions.retried(ledger, intent);
      }
      return new DuplicateStatus.UnderWay(intent, sameSession);
    }
    return ledger.now().isBefore(requireNonNull(intent.progress().undeliveredFrom()))
        ? new DuplicateStatus.UnderWay(intent, false)
        : undeliveredAnswer(ledger, intent);
  }

  private static DuplicateStatus undeliveredAnswer(Transaction ledger, IntentRecord intent) {
    Instant since = requireNonNullElse(intent.progress().undeliveredFrom(), ledger.now());
    boolean outdated =
        ledger.now().isAfter(since.plus(RETRY_WINDOW)) || isOvertaken(ledger, intent);
    return new DuplicateStatus.Answered(
        intent,
        outdated
            ? DuplicateStatus.Match.OUTDATED_ANSWER
            : DuplicateStatus.Match.UNDELIVERED_ANSWER);
  }

  private Stream<String> underOtherKeys(Transaction ledger, WriteFingerprint fingerprint) {
    List<String> all = underOtherKeys;
    if (all == null) {
      all = ledger.intents().openFingerprintsExcept(fingerprint.keyId());
      underOtherKeys = all;
    }
    return all.stream().filter(other -> fingerprint.matches(other) || fingerprint.mayMatch(other));
  }

  /** Where the arguments cannot be compared, writes to the same resources count as equal. */
  private static boolean isEqual(
      IntentRecord.Write stored, IntentRecord.Write write, WriteFingerprint fingerprint) {
    return fingerprint.matches(stored.fingerprint())
        || (fingerprint.mayMatch(stored.fingerprint())
            && stored.resources().equals(write.resources()));
  }

  private static DuplicateStatus repeat(IntentRecord first, DuplicateStatus.Match match) {
    return switch (first.progress().state()) {
      case RUNNING, ALLOWED ->
          new DuplicateStatus.UnderWay(first, match == DuplicateStatus.Match.UNDELIVERED_ANSWER);
      case ANSWERED -> new DuplicateStatus.Answered(first, match);
      case UNKNOWN -> new DuplicateStatus.InDoubt(first);
    };
  }

  private static boolean isOvertaken(Transaction ledger, IntentRecord intent) {
    return ledger.intents().touchedAfter(intent.callId(), writeOf(intent).resources());
  }

  private static boolean isPastDedupeWindow(IntentRecord intent, Instant now) {
    return intent.progress().state() == IntentRecord.State.ANSWERED
        && now.isAfter(requireNonNull(writeOf(intent).dedupe()).until());
  }

  private static IntentRecord.Write writeOf(IntentRecord intent) {
    return requireNonNull(intent.write(), "only a write has a key or a fingerprint");
  }
}
