package dev.capstile.internal.path;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Answers;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.claim.Fates;
import dev.capstile.internal.claim.KeptAnswer;
import dev.capstile.internal.claim.Leases;
import dev.capstile.internal.claim.Precedent;
import dev.capstile.internal.claim.Precedents;
import dev.capstile.internal.need.Repetition;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Claim;
import dev.capstile.internal.store.Transaction;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The step that keeps a write from running twice. */
public final class Replays {
  private final Precedents precedents;

  Replays(Leases leases) {
    this.precedents = new Precedents(leases);
  }

  /** Deals with a write that repeats an earlier one. Empty if the call is new. */
  public Optional<Admission> check(Transaction ledger, Attempt attempt) {
    if (attempt.write == null) {
      return Optional.empty();
    }
    return switch (precedents.find(
        ledger, attempt.write, requireNonNull(attempt.fingerprint), attempt.passage.retryOf())) {
      case Precedent.None none -> Optional.empty();
      case Precedent.Answered(var first, var match) ->
          Optional.of(replay(ledger, attempt, first, match));
      case Precedent.UnderWay first -> Optional.of(new Admission.Waiting(first));
      case Precedent.Taken(var match) ->
          Optional.of(attempt.refuse(ledger, Reason.KEY_REUSED, taken(attempt, match)));
      case Precedent.InDoubt(var first) ->
          Optional.of(
              mayResend(attempt, first)
                  ? Intents.resend(ledger, attempt, first)
                  : stillUnknown(ledger, attempt, first));
    };
  }

  /**
   * Sending again is running the tool, so it takes a caller who is there and needs no approval. A
   * claim holds one key, so a call that brings another could not be told from a new write later.
   */
  private static boolean mayResend(Attempt attempt, Claim first) {
    String key = requireNonNull(attempt.write).key();
    return attempt.call.tool.mapping().repetition().idempotent()
        && !attempt.call.needsApproval()
        && !attempt.passage.request().exchange().isAbandoned()
        && (key == null || key.equals(requireNonNull(first.write()).key()));
  }

  private static Admission replay(
      Transaction ledger, Attempt attempt, Claim first, Precedent.Match match) {
    KeptAnswer answer;
    try {
      answer = ResultMemory.stored(attempt.passage.request(), first);
    } catch (Refusal noRoom) {
      return attempt.end(ledger, noRoom.toOutcome(attempt.passage.callId()), Map.of());
    }
    var outcome =
        new Outcome.Replayed(
            attempt.passage.callId(),
            first.callId(),
            answer.failure() != null,
            message(first, answer, match, ledger.now()),
            answer.result());
    Admission.Over over =
        attempt.end(ledger, outcome, Map.of(AuditedCall.FIRST_CALL_ID, first.callId()));
    if (match == Precedent.Match.DEDUPE) {
      Fates.shareAnswer(
          ledger,
          first,
          attempt.passage.callId(),
          requireNonNull(attempt.write),
          attempt.passage.setup().writes().keep());
    }
    if (first.progress().unheardFrom() == null) {
      return over;
    }
    Fates.retold(ledger, first, attempt.passage.setup().writes().keep());
    return new Admission.Over(outcome, first.callId());
  }

  /** Says that nothing ran, what became of the first call, and what calling again would do. */
  private static String message(
      Claim first, KeptAnswer answer, Precedent.Match match, Instant now) {
    String opening =
        switch (match) {
          case KEY -> "Not run again: this repeats %s, which had the same key.";
          case DEDUPE -> "Not run again: this repeats %s, which had the same arguments.";
          case UNHEARD_ANSWER ->
              "Not run again: this repeats %s, whose answer had not reached you. Nothing ran now.";
          case OUTDATED_ANSWER ->
              Answers.NOTHING_RAN_NOW
                  + " An equal call, %s, ran earlier, and its answer had not reached you.";
        };
    Claim.Dedupe hold = requireNonNull(first.write()).dedupe();
    boolean held = hold != null && !now.isAfter(hold.until());
    String advice = "";
    if (held && answer.failure() != null) {
      advice =
          "The tool may have acted before it failed, so do not try it another way. A person can check, and then run: capstile resolve %s --did-not-happen"
              .formatted(first.callId());
    } else if (!held && match != Precedent.Match.KEY) {
      advice = "If you want it done a second time, call again and it will run.";
    }
    return Stream.of(opening.formatted(first.callId()), answer.remarks(), advice)
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static Admission stillUnknown(Transaction ledger, Attempt attempt, Claim first) {
    String message = "Not run again: this repeats " + first.callId() + ". " + doubt(first.callId());
    var outcome = new Outcome.Unknown(attempt.passage.callId(), message);
    return attempt.end(ledger, outcome, Map.of(AuditedCall.FIRST_CALL_ID, first.callId()));
  }

  /** Tells a model what an unknown write means, and a person what to do. */
  static String doubt(String callId) {
    return "The write may or may not have happened, so do not try it another way. A person can check, and then run: capstile resolve "
        + callId
        + " --happened (or --did-not-happen)";
  }

  /** Says nothing of the other call, which may be another caller's. */
  private static String taken(Attempt attempt, Precedent.Match match) {
    Repetition.Dedupe dedupe = attempt.call.tool.mapping().repetition().dedupe();
    return match == Precedent.Match.DEDUPE && dedupe != null
        ? "a different call of %s already has this %s"
            .formatted(attempt.call.tool.name(), String.join(" and ", dedupe.by()))
        : "this idempotency key belongs to a different call; use a new key for each new write";
  }
}
