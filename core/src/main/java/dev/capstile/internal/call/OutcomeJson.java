package dev.capstile.internal.call;

import dev.capstile.call.Outcome;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An outcome as every door spells it in JSON. */
public final class OutcomeJson {
  private OutcomeJson() {}

  /** The whole answer: {@code outcome}, {@code callId}, and whatever else this outcome has. */
  public static Map<String, Object> json(Outcome outcome) {
    Map<String, Object> answer = envelope(outcome);
    Object result = result(outcome);
    if (result != null) {
      answer.put("result", result);
    }
    return answer;
  }

  /** The answer less its {@code result}. */
  public static Map<String, Object> envelope(Outcome outcome) {
    Map<String, Object> answer = new LinkedHashMap<>();
    answer.put("outcome", outcome.code());
    answer.put("callId", outcome.callId());
    if (outcome instanceof Outcome.Blocked blocked) {
      answer.put("reason", blocked.reason().code());
    }
    String message = message(outcome);
    if (message != null) {
      answer.put("message", message);
    }
    switch (outcome) {
      case Outcome.Blocked blocked when !blocked.missing().isEmpty() ->
          answer.put("missing", blocked.missing());
      case Outcome.Pending pending -> answer.put("approvalId", pending.approvalId());
      case Outcome.Replayed replayed -> answer.put("firstCallId", replayed.firstCallId());
      case Outcome.DryRun dryRun -> {
        answer.put("needs", dryRun.needs());
        answer.put("needsApproval", dryRun.needsApproval());
      }
      default -> {}
    }
    return answer;
  }

  /** What the gate has to say; null for a success that has its result. */
  public static @Nullable String message(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Success success ->
          success.result() instanceof OmittedResult(var why)
              ? "The call succeeded, so there is nothing to retry. There is no body: " + why + "."
              : null;
      case Outcome.Replayed replayed -> replayed.message();
      case Outcome.DryRun dryRun -> dryRun.message();
      case Outcome.Failure failure -> failure.message();
      case Outcome.Blocked blocked -> blocked.message();
      case Outcome.Pending pending -> pending.message();
      case Outcome.Unknown unknown -> unknown.message();
    };
  }

  /** What the tool gave, if anything. */
  public static @Nullable Object result(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Success success ->
          success.result() instanceof OmittedResult ? null : success.result();
      case Outcome.Replayed replayed -> replayed.result();
      case Outcome.DryRun dryRun -> dryRun.preview();
      case Outcome.Failure failure -> failure.result();
      case Outcome.Blocked blocked -> null;
      case Outcome.Pending pending -> null;
      case Outcome.Unknown unknown -> null;
    };
  }
}
