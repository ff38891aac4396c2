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
   * Looks by key, or without one for an equal write whose answer is unheard, and then by dedupe.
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
                ledger.claims().byKey(write.key()),
                write,
                fingerprint,
                DuplicateStatus.Match.KEY);
    if (!(own instanceof DuplicateStatus.None) || write.dedupe() == null) {
      return own;
    }
    Optional<IntentRecord> holder = ledger.claims().byDedupe(write.dedupe().hash());
    if (holder.isPresent() && isPastDedupeWindow(holder.get(), ledger.now())) {
      ledger.claims().releaseDedupe(holder.get().callId());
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
        retryOf == null ? Optional.empty() : ledger.claims().byCall(retryOf);
    if (awaited.isPresent()) {
      IntentRecord first = leases.expireIfLapsed(ledger, awaited.get());
      return first.progress().state() == IntentRecord.State.ANSWERED
          ? unheardAnswer(ledger, first)
          : repeat(first, DuplicateStatus.Match.UNHEARD_ANSWER);
    }
    List<IntentRecord> equal =
        Stream.concat(Stream.of(write.likeness()), underOtherKeys(ledger, fingerprint))
            .flatMap(likeness -> ledger.claims().open(likeness).stream())
            .filter(claim -> isEqual(writeOf(claim), write, fingerprint))
            .map(claim -> leases.expireIfLapsed(ledger, claim))
            .toList();
    for (IntentRecord claim : equal) {
      if (claim.progress().state() == IntentRecord.State.UNKNOWN) {
        return new DuplicateStatus.InDoubt(claim);
      }
    }
    return equal.isEmpty() ? new DuplicateStatus.None() : unheard(ledger, equal.getFirst(), write);
  }

  /**
   * Another session's running write may have lost its caller or its process without anyone knowing
   * yet, and so may an answer that is being handed over. Both are waited out.
   */
  private static DuplicateStatus unheard(
      Transaction ledger, IntentRecord claim, IntentRecord.Write write) {
    if (claim.progress().state() == IntentRecord.State.RUNNING) {
      boolean sameSession = writeOf(claim).sessionId().equals(write.sessionId());
      if (sameSession) {
        WriteTransitions.retried(ledger, claim);
      }
      return new DuplicateStatus.UnderWay(claim, sameSession);
    }
    return ledger.now().isBefore(requireNonNull(claim.progress().unheardFrom()))
        ? new DuplicateStatus.UnderWay(claim, false)
        : unheardAnswer(ledger, claim);
  }

  private static DuplicateStatus unheardAnswer(Transaction ledger, IntentRecord claim) {
    Instant since = requireNonNullElse(claim.progress().unheardFrom(), ledger.now());
    boolean outdated = ledger.now().isAfter(since.plus(RETRY_WINDOW)) || isOvertaken(ledger, claim);
    return new DuplicateStatus.Answered(
        claim,
        outdated ? DuplicateStatus.Match.OUTDATED_ANSWER : DuplicateStatus.Match.UNHEARD_ANSWER);
  }

  private Stream<String> underOtherKeys(Transaction ledger, WriteFingerprint fingerprint) {
    List<String> all = underOtherKeys;
    if (all == null) {
      all = ledger.claims().openLikenessesExcept(fingerprint.keyId());
      underOtherKeys = all;
    }
    return all.stream().filter(other -> fingerprint.matches(other) || fingerprint.mayMatch(other));
  }

  /** Where the arguments cannot be compared, writes to the same resources count as equal. */
  private static boolean isEqual(
      IntentRecord.Write stored, IntentRecord.Write write, WriteFingerprint fingerprint) {
    return fingerprint.matches(stored.likeness())
        || (fingerprint.mayMatch(stored.likeness())
            && stored.resources().equals(write.resources()));
  }

  private static DuplicateStatus repeat(IntentRecord first, DuplicateStatus.Match match) {
    return switch (first.progress().state()) {
      case RUNNING, ALLOWED ->
          new DuplicateStatus.UnderWay(first, match == DuplicateStatus.Match.UNHEARD_ANSWER);
      case ANSWERED -> new DuplicateStatus.Answered(first, match);
      case UNKNOWN -> new DuplicateStatus.InDoubt(first);
    };
  }

  private static boolean isOvertaken(Transaction ledger, IntentRecord claim) {
    return ledger.claims().touchedAfter(claim.callId(), writeOf(claim).resources());
  }

  private static boolean isPastDedupeWindow(IntentRecord claim, Instant now) {
    return claim.progress().state() == IntentRecord.State.ANSWERED
        && now.isAfter(requireNonNull(writeOf(claim).dedupe()).until());
  }

  private static IntentRecord.Write writeOf(IntentRecord claim) {
    return requireNonNull(claim.write(), "only a write has a key or a likeness");
  }
}
