package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.writes.DuplicateFinder;
import dev.capstile.internal.writes.DuplicateStatus;
import dev.capstile.internal.writes.Leases;
import dev.capstile.internal.writes.StoredResult;
import dev.capstile.internal.writes.WriteTransitions;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The step that keeps a write from running twice. */
final class ReplayStep {
  private final DuplicateFinder duplicates;

  ReplayStep(Leases leases) {
    this.duplicates = new DuplicateFinder(leases);
  }

  /** Deals with a write that repeats an earlier one. Empty if the call is new. */
  Optional<Admission> check(Transaction ledger, PreparedCall prepared) {
    if (prepared.write() == null) {
      return Optional.empty();
    }
    return switch (duplicates.find(
        ledger,
        prepared.write(),
        requireNonNull(prepared.fingerprint()),
        prepared.received().waited().retryOf())) {
      case DuplicateStatus.None none -> Optional.empty();
      case DuplicateStatus.Answered(var first, var match) ->
          Optional.of(replay(ledger, prepared, first, match));
      case DuplicateStatus.UnderWay first -> Optional.of(new Admission.WaitsForEqualCall(first));
      case DuplicateStatus.Taken(var match) ->
          Optional.of(prepared.refuse(ledger, Reason.KEY_REUSED, taken(prepared, match)));
      case DuplicateStatus.InDoubt(var first) ->
          Optional.of(
              mayResend(prepared, first)
                  ? IntentStep.resend(ledger, prepared, first)
                  : stillUnknown(ledger, prepared, first));
    };
  }

  /**
   * Sending again is running the tool, so it takes a caller who is there and needs no approval. A
   * intent holds one key, so a call that brings another could not be told from a new write later.
   */
  private static boolean mayResend(PreparedCall prepared, IntentRecord first) {
    String key = requireNonNull(prepared.write()).key();
    return prepared.call().tool().mapping().retries().idempotent()
        && !prepared.call().needsApproval()
        && !prepared.received().request().receipt().isAbandoned()
        && (key == null || key.equals(requireNonNull(first.write()).key()));
  }

  private static Admission replay(
      Transaction ledger, PreparedCall prepared, IntentRecord first, DuplicateStatus.Match match) {
    StoredResult answer;
    try {
      answer = ResultMemory.stored(prepared.received().request(), first);
    } catch (Refusal overBudget) {
      return prepared.end(ledger, overBudget.toOutcome(prepared.call().id()), Map.of());
    }
    var outcome =
        new Outcome.Replayed(
            prepared.call().id(),
            first.callId(),
            answer.failure() != null,
            message(prepared.call(), first, answer, match, ledger.now()),
            answer.result());

    prepared.end(ledger, outcome, Map.of(AuditedCall.FIRST_CALL_ID, first.callId()));
    if (match == DuplicateStatus.Match.DEDUPE) {
      WriteTransitions.shareAnswer(
          ledger,
          first,
          prepared.call().id(),
          requireNonNull(prepared.write()),
          prepared.received().config().writes().keep());
    }
    boolean outdated = match == DuplicateStatus.Match.OUTDATED_ANSWER;
    if (first.progress().undeliveredFrom() == null) {
      return new Admission.Ended(prepared.call().state(), outcome, null, outdated);
    }
    WriteTransitions.redeliver(ledger, first, prepared.received().config().writes().keep());
    return new Admission.Ended(prepared.call().state(), outcome, first.callId(), outdated);
  }

  /** Says that nothing ran, what became of the first call, and what calling again would do. */
  private static String message(
      AuthorizedCall call,
      IntentRecord first,
      StoredResult answer,
      DuplicateStatus.Match match,
      Instant now) {
    String opening =
        switch (match) {
          case KEY -> "Not run again: this repeats %s, which had the same key.";
          case DEDUPE -> "Not run again: this repeats %s, which had the same arguments.";
          case UNDELIVERED_ANSWER ->
              "Not run again: this repeats %s, whose answer had not reached you. Nothing ran now.";
          case OUTDATED_ANSWER ->
              "Nothing ran now. An equal call, %s, ran earlier, and its answer had not reached you.";
        };
    IntentRecord.Dedupe hold = requireNonNull(first.write()).dedupe();
    boolean held = hold != null && !now.isAfter(hold.until());
    String advice = "";
    if (held && answer.failure() != null) {
      advice =
          "The tool may have acted before it failed, so do not try it another way. "
              + howToResolve(call, first.callId(), "--did-not-happen");
    } else if (!held && match != DuplicateStatus.Match.KEY) {
      advice = "If you want it done a second time, call again and it will run.";
    }
    return Stream.of(opening.formatted(first.callId()), answer.remarks(), advice)
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static Admission stillUnknown(
      Transaction ledger, PreparedCall prepared, IntentRecord first) {
    String message =
        "Not run again: this repeats "
            + first.callId()
            + ". "
            + doubt(prepared.call(), first.callId());
    var outcome = new Outcome.Unknown(prepared.call().id(), message);
    return prepared.end(ledger, outcome, Map.of(AuditedCall.FIRST_CALL_ID, first.callId()));
  }

  /** Tells a model what an unknown write means, and a person what to do. */
  static String doubt(AuthorizedCall call, String doubtfulCallId) {
    return "The write may or may not have happened, so do not try it another way. "
        + howToResolve(call, doubtfulCallId, "--happened (or --did-not-happen)");
  }

  /** An application's user may be a customer, who has no command line. */
  private static String howToResolve(AuthorizedCall call, String doubtfulCallId, String flags) {
    return call.received().request().door() == Door.JAVA
        ? "Tell the user that a person must check it, under the reference %s."
            .formatted(doubtfulCallId)
        : "A person can check, and then run: capstile resolve %s %s"
            .formatted(doubtfulCallId, flags);
  }

  /** Says nothing of the other call, which may be another caller's. */
  private static String taken(PreparedCall prepared, DuplicateStatus.Match match) {
    RetrySettings.Dedupe dedupe = prepared.call().tool().mapping().retries().dedupe();
    return match == DuplicateStatus.Match.DEDUPE && dedupe != null
        ? "a different call of %s already has this %s"
            .formatted(prepared.call().tool().name(), String.join(" and ", dedupe.by()))
        : "this idempotency key belongs to a different call; use a new key for each new write";
  }
}
