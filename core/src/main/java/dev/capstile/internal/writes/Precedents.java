package dev.capstile.internal.writes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the earlier write that a call repeats. */
public final class Precedents {
  /** A model retries within a turn; much later, the same call may be meant anew. */
  private static final Duration RETRY_WINDOW = Duration.ofMinutes(10);

  private final Leases leases;

  /** The open writes that an earlier key or version left. No running process adds to them. */
  private volatile @Nullable List<String> underOtherKeys;

  public Precedents(Leases leases) {
    this.leases = leases;
  }

  /**
   * Looks by key, or without one for an equal write whose answer is unheard, and then by dedupe.
   *
   * @param retryOf the call that this one was found to repeat while that was still running
   */
  public Precedent find(
      Transaction ledger, Claim.Write write, Fingerprint fingerprint, @Nullable String retryOf) {
    Precedent own =
        write.key() == null
            ? withoutKey(ledger, write, fingerprint, retryOf)
            : compare(
                ledger,
                ledger.claims().byKey(write.key()),
                write,
                fingerprint,
                Precedent.Match.KEY);
    if (!(own instanceof Precedent.None) || write.dedupe() == null) {
      return own;
    }
    Optional<Claim> holder = ledger.claims().byDedupe(write.dedupe().hash());
    if (holder.isPresent() && isPastDedupeWindow(holder.get(), ledger.now())) {
      ledger.claims().releaseDedupe(holder.get().callId());
      return own;
    }
    return compare(ledger, holder, write, fingerprint, Precedent.Match.DEDUPE);
  }

  private Precedent compare(
      Transaction ledger,
      Optional<Claim> holder,
      Claim.Write write,
      Fingerprint fingerprint,
      Precedent.Match match) {
    if (holder.isEmpty()) {
      return new Precedent.None();
    }
    if (!isEqual(writeOf(holder.get()), write, fingerprint)) {
      return new Precedent.Taken(match);
    }
    return repeat(leases.expireIfLapsed(ledger, holder.get()), match);
  }

  private Precedent withoutKey(
      Transaction ledger, Claim.Write write, Fingerprint fingerprint, @Nullable String retryOf) {
    Optional<Claim> awaited = retryOf == null ? Optional.empty() : ledger.claims().byCall(retryOf);
    if (awaited.isPresent()) {
      Claim first = leases.expireIfLapsed(ledger, awaited.get());
      return first.progress().state() == Claim.State.ANSWERED
          ? unheardAnswer(ledger, first)
          : repeat(first, Precedent.Match.UNHEARD_ANSWER);
    }
    List<Claim> equal =
        Stream.concat(Stream.of(write.likeness()), underOtherKeys(ledger, fingerprint))
            .flatMap(likeness -> ledger.claims().open(likeness).stream())
            .filter(claim -> isEqual(writeOf(claim), write, fingerprint))
            .map(claim -> leases.expireIfLapsed(ledger, claim))
            .toList();
    for (Claim claim : equal) {
      if (claim.progress().state() == Claim.State.UNKNOWN) {
        return new Precedent.InDoubt(claim);
      }
    }
    return equal.isEmpty() ? new Precedent.None() : unheard(ledger, equal.getFirst(), write);
  }

  /**
   * Another session's running write may have lost its caller or its process without anyone knowing
   * yet, and so may an answer that is being handed over. Both are waited out.
   */
  private static Precedent unheard(Transaction ledger, Claim claim, Claim.Write write) {
    if (claim.progress().state() == Claim.State.RUNNING) {
      boolean sameSession = writeOf(claim).sessionId().equals(write.sessionId());
      if (sameSession) {
        Fates.retried(ledger, claim);
      }
      return new Precedent.UnderWay(claim, sameSession);
    }
    return ledger.now().isBefore(requireNonNull(claim.progress().unheardFrom()))
        ? new Precedent.UnderWay(claim, false)
        : unheardAnswer(ledger, claim);
  }

  private static Precedent unheardAnswer(Transaction ledger, Claim claim) {
    Instant since = requireNonNullElse(claim.progress().unheardFrom(), ledger.now());
    boolean outdated = ledger.now().isAfter(since.plus(RETRY_WINDOW)) || isOvertaken(ledger, claim);
    return new Precedent.Answered(
        claim, outdated ? Precedent.Match.OUTDATED_ANSWER : Precedent.Match.UNHEARD_ANSWER);
  }

  private Stream<String> underOtherKeys(Transaction ledger, Fingerprint fingerprint) {
    List<String> all = underOtherKeys;
    if (all == null) {
      all = ledger.claims().openLikenessesExcept(fingerprint.keyId());
      underOtherKeys = all;
    }
    return all.stream().filter(other -> fingerprint.matches(other) || fingerprint.mayMatch(other));
  }

  /** Where the arguments cannot be compared, writes to the same resources count as equal. */
  private static boolean isEqual(Claim.Write stored, Claim.Write write, Fingerprint fingerprint) {
    return fingerprint.matches(stored.likeness())
        || (fingerprint.mayMatch(stored.likeness())
            && stored.resources().equals(write.resources()));
  }

  private static Precedent repeat(Claim first, Precedent.Match match) {
    return switch (first.progress().state()) {
      case RUNNING, ALLOWED ->
          new Precedent.UnderWay(first, match == Precedent.Match.UNHEARD_ANSWER);
      case ANSWERED -> new Precedent.Answered(first, match);
      case UNKNOWN -> new Precedent.InDoubt(first);
    };
  }

  private static boolean isOvertaken(Transaction ledger, Claim claim) {
    return ledger.claims().touchedAfter(claim.callId(), writeOf(claim).resources());
  }

  private static boolean isPastDedupeWindow(Claim claim, Instant now) {
    return claim.progress().state() == Claim.State.ANSWERED
        && now.isAfter(requireNonNull(writeOf(claim).dedupe()).until());
  }

  private static Claim.Write writeOf(Claim claim) {
    return requireNonNull(claim.write(), "only a write has a key or a likeness");
  }
}
