package dev.capstile.e2e.writes;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Holds three accounts against each other: the tool's, the callers' and the ledger's. */
final class PaymentReconciliation {
  private final List<String> violations = new ArrayList<>();
  private final Map<String, String> receiptByKey = new HashMap<>();

  /** The audit's calls, by the {@code toolCallId} of their attempt. */
  private final Map<String, JsonNode> attempts;

  private final Map<String, JsonNode> calls;

  /** To be made once every key has had a final answer. */
  PaymentReconciliation(PaymentFixture bank, List<RetryingCallers.Heard> heard) {
    List<JsonNode> audit = bank.audit();
    attempts = by("toolCallId", audit);
    calls = by("callId", audit);
    bank.payments().forEach(this::checkEffect);
    heard.forEach(this::checkAnswer);
    audit.forEach(this::checkEntry);
    require(bank.chainVerifies(), "the chain does not verify", "see capstile audit verify");
  }

  List<String> violations() {
    return violations;
  }

  /** The writes that were running at a death. */
  long unknown() {
    return calls.values().stream().filter(PaymentReconciliation::isUnknownWrite).count();
  }

  /** Those of them that had reached the tool, so that running one again would have paid twice. */
  long unknownWithEffect() {
    return receiptByKey.values().stream()
        .map(attempts::get)
        .filter(call -> call != null && isUnknownWrite(call))
        .count();
  }

  private void checkEffect(PaymentFixture.Payment payment) {
    JsonNode call = attempts.get(payment.receipt());
    // An invoice may be paid under several keys, and then only the audit knows which it was.
    String key = call == null ? payment.key() : call.path("idempotencyKey").asString();
    require(receiptByKey.put(key, payment.receipt()) == null, "a second effect", payment);
    boolean hasIntent =
        call != null && (PaymentFixture.outcome(call).equals("success") || isUnknownWrite(call));
    require(hasIntent, "an effect without an intent", payment);
  }

  private void checkAnswer(RetryingCallers.Heard heard) {
    JsonNode answer = heard.answer();
    String outcome = PaymentFixture.outcome(answer);
    JsonNode call = calls.get(answer.path("callId").asString(""));
    require(
        call != null && PaymentFixture.outcome(call).equals(outcome),
        "an answer that the audit lacks",
        heard);
    switch (outcome) {
      case "success", "replayed" ->
          require(
              PaymentFixture.receipt(answer).equals(receiptByKey.get(heard.key())),
              "not the key's receipt",
              heard);
      case "unknown" -> {
        JsonNode first = call == null ? null : calls.get(call.path("firstCallId").asString(""));
        require(
            first != null && isUnknownWrite(first),
            "doubt about a write that was not cut off",
            heard);
      }
      default -> require(RetryingCallers.isInProgress(answer), "an unexpected answer", heard);
    }
  }

  private void checkEntry(JsonNode call) {
    String outcome = PaymentFixture.outcome(call);
    require(!outcome.equals("running"), "neither settled nor unknown", call);
    if (outcome.equals("success")) {
      String receipt = receiptByKey.get(call.path("idempotencyKey").asString());
      require(
          call.path("toolCallId").asString().equals(receipt), "a success without its effect", call);
    }
  }

  private void require(boolean holds, String violation, Object evidence) {
    if (!holds) {
      violations.add(violation + ": " + evidence);
    }
  }

  /**
   * A retry that is told of the doubt reads unknown too, but it names the write that it repeats.
   */
  private static boolean isUnknownWrite(JsonNode call) {
    return PaymentFixture.outcome(call).equals("unknown") && !call.has("firstCallId");
  }

  private static Map<String, JsonNode> by(String member, List<JsonNode> audit) {
    return audit.stream().collect(toMap(call -> call.path(member).asString(), identity()));
  }
}
