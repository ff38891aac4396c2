package dev.capstile.e2e.writes;

import static dev.capstile.e2e.writes.PaymentFixture.outcome;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.capstile.e2e.writes.PaymentFixture.Payment;
import dev.capstile.e2e.writes.PaymentOperator.Resolution;
import dev.capstile.e2e.writes.RetryingCallers.Attempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Holds the tool's account against the callers', the operator's and the ledger's. */
final class PaymentReconciliation {
  private static final JsonNode ABSENT = MissingNode.getInstance();

  private final List<String> violations = new ArrayList<>();
  private final Map<String, Integer> counts = new TreeMap<>();
  private final Set<String> receipts = new HashSet<>();
  private final Map<String, String> receiptByKey = new HashMap<>();
  private final Map<String, Integer> paymentsByLimit = new HashMap<>();

  /** For each keyless order, the receipt of the payment that its caller has not been told of. */
  private final Map<String, String> untold = new HashMap<>();

  private final Map<String, JsonNode> callsByAttempt;
  private final Map<String, JsonNode> calls;
  private final Map<String, String> unusedApprovals;
  private final Map<String, Resolution> resolutions;

  /** For a run with no operator. */
  PaymentReconciliation(PaymentFixture bank, List<Attempt> attempts) {
    this(bank, attempts, Map.of(), List.of());
  }

  /**
   * To be made once every order has had a final answer.
   *
   * @param approvals the invoice of each approval that was given, by its id
   */
  PaymentReconciliation(
      PaymentFixture bank,
      List<Attempt> attempts,
      Map<String, String> approvals,
      List<Resolution> resolved) {
    List<JsonNode> audit = bank.audit();
    callsByAttempt = by("toolCallId", audit);
    calls = by("callId", audit);
    unusedApprovals = new HashMap<>(approvals);
    resolutions = resolved.stream().collect(toMap(Resolution::callId, identity()));
    bank.payments().forEach(this::checkEffect);
    attempts.forEach(this::checkAnswer);
    attempts.stream()
        .filter(attempt -> !PaymentKind.of(attempt.order()).hasKey())
        .forEach(this::checkKeyless);
    resolved.forEach(this::checkResolution);
    audit.forEach(this::checkEntry);
    require(bank.chainVerifies(), "the chain does not verify", "see capstile audit verify");
  }

  List<String> violations() {
    return violations;
  }

  /** How often each thing happened, by name. What never happened is left out. */
  Map<String, Integer> counts() {
    return counts;
  }

  private void checkEffect(Payment payment) {
    receipts.add(payment.receipt());
    JsonNode call = callsByAttempt.getOrDefault(payment.receipt(), ABSENT);
    require(
        outcome(call).equals("success") || wasInDoubt(call),
        "an effect without an intent",
        payment);
    PaymentKind kind = PaymentKind.of(payment.key());
    count("effects");
    count("effects." + kind);
    if (wasInDoubt(call)) {
      count("cutOffAfterEffect." + kind);
    }
    if (kind.hasKey()) {
      // An invoice may be paid under several keys, and then only the audit knows which it was.
      String key = call.path("idempotencyKey").asString(payment.key());
      require(receiptByKey.put(key, payment.receipt()) == null, "a second effect", payment);
    }
    if (kind.needsApproval()) {
      String approved = unusedApprovals.remove(call.path("approvalId").asString(""));
      require(payment.key().equals(approved), "an effect without an approval of its own", payment);
    }
    if (kind == PaymentKind.LIMITED) {
      int paid = paymentsByLimit.merge(payment.key(), 1, Integer::sum);
      require(paid <= PaymentFixture.LIMIT, "an effect over the limit", payment);
    }
  }

  private void checkAnswer(Attempt attempt) {
    count("calls");
    JsonNode answer = attempt.answer();
    if (answer.isMissingNode() || RetryingCallers.isUnavailable(answer)) {
      return;
    }
    JsonNode call = call(answer, "callId");
    require(
        outcome(call).equals(outcome(answer))
            || (outcome(answer).equals("unknown") && call.has("resolvedBy")),
        "an answer that the audit lacks",
        attempt);
    PaymentKind kind = PaymentKind.of(attempt.order());
    JsonNode write = call.has("firstCallId") ? call(call, "firstCallId") : call;
    switch (outcome(answer)) {
      case "success" -> checkReceipt(attempt, write);
      case "replayed" -> {
        count(kind.hasKey() ? "replays.keyed" : "replays.keyless");
        checkReceipt(attempt, write);
      }
      case "unknown" -> {
        require(wasInDoubt(write), "doubt about a write that was not cut off", attempt);
        Resolution resolution = resolutions.get(write.path("callId").asString(""));
        require(
            resolution == null || attempt.sentAt() < resolution.acknowledgedAt(),
            "doubt about a write that was resolved",
            attempt);
      }
      case "pending" -> require(kind.needsApproval(), "a needless request for approval", attempt);
      default -> {
        if (kind == PaymentKind.LIMITED && PaymentFixture.reason(answer).equals("limit_reached")) {
          count("overLimit");
        } else {
          require(RetryingCallers.isInProgress(answer), "an unexpected answer", attempt);
        }
      }
    }
  }

  private void checkReceipt(Attempt attempt, JsonNode write) {
    String receipt = write.path("toolCallId").asString("");
    require(receipts.contains(receipt), "an answer without its effect", attempt);
    if (PaymentKind.of(attempt.order()).hasKey()) {
      // A write that a person resolved is replayed without a result.
      String result = write.has("resolvedBy") ? receipt : PaymentFixture.receipt(attempt.answer());
      require(result.equals(receiptByKey.get(attempt.order())), "not the key's receipt", attempt);
    }
  }

  /** An order's attempts come one after the other, so their order is that of its effects. */
  private void checkKeyless(Attempt attempt) {
    if (receipts.contains(attempt.id())) {
      require(
          untold.put(attempt.order(), attempt.id()) == null,
          "an equal write before its caller was told of the first",
          attempt);
    }
    JsonNode answer = attempt.answer();
    if (Set.of("success", "replayed").contains(outcome(answer))) {
      JsonNode write = call(answer, answer.has("firstCallId") ? "firstCallId" : "callId");
      untold.remove(attempt.order(), write.path("toolCallId").asString(""));
    }
  }

  private void checkResolution(Resolution resolution) {
    count(resolution.happened() ? "resolved.happened" : "resolved.didNotHappen");
    JsonNode call = calls.getOrDefault(resolution.callId(), ABSENT);
    require(
        resolution.happened() == receipts.contains(call.path("toolCallId").asString("")),
        "a resolution that the tool contradicts",
        resolution);
    require(
        call.has("resolvedBy") && outcome(call).equals(resolution.happened() ? "success" : "error"),
        "a resolution that the audit lacks",
        resolution);
  }

  private void checkEntry(JsonNode call) {
    require(!outcome(call).equals("running"), "neither settled nor unknown", call);
    if (outcome(call).equals("success")) {
      require(
          receipts.contains(call.path("toolCallId").asString()),
          "a success without its effect",
          call);
    }
  }

  private JsonNode call(JsonNode naming, String member) {
    return calls.getOrDefault(naming.path(member).asString(""), ABSENT);
  }

  private void count(String what) {
    counts.merge(what, 1, Integer::sum);
  }

  private void require(boolean holds, String violation, Object evidence) {
    if (!holds) {
      violations.add(violation + ": " + evidence);
    }
  }

  /**
   * A retry that is told of the doubt reads unknown too, but it names the write that it repeats.
   */
  private static boolean wasInDoubt(JsonNode call) {
    return call.has("resolvedBy") || (outcome(call).equals("unknown") && !call.has("firstCallId"));
  }

  private static Map<String, JsonNode> by(String member, List<JsonNode> audit) {
    return audit.stream().collect(toMap(call -> call.path(member).asString(), identity()));
  }
}
