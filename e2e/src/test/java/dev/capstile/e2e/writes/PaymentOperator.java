package dev.capstile.e2e.writes;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Field;
import dev.capstile.e2e.writes.RetryingCallers.Attempt;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.writes.UnknownWriteResolver;
import dev.capstile.ledger.internal.open.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;

/** Approves what is pending, and resolves what is unknown by looking at the tool. */
final class PaymentOperator {
  private static final Operator OPERATOR = new Operator("operator");

  /**
   * One that the ledger acknowledged.
   *
   * @param acknowledgedAt by {@link System#nanoTime}
   */
  record Resolution(String callId, boolean happened, long acknowledgedAt) {}

  private final ConfigurationFile file;
  private final PaymentFixture bank;
  private final BlockingQueue<Attempt> asked = new LinkedBlockingQueue<>();
  private final Map<String, String> approvals = new HashMap<>();
  private final List<Resolution> resolutions = new ArrayList<>();

  PaymentOperator(Path folder, PaymentFixture bank) {
    this.file = ConfigurationFile.load(folder.resolve("capstile.yaml"), System::getenv);
    this.bank = bank;
  }

  /** An order that asks again while it waits keeps its place. */
  void ask(Attempt attempt) {
    if (asked.stream().noneMatch(waiting -> waiting.order().equals(attempt.order()))) {
      asked.add(attempt);
    }
  }

  /** Closes the ledger again, so that after a kill it is the next gateway that recovers it. */
  void workUntil(Duration patience, Callable<Boolean> done) throws Exception {
    Instant deadline = Instant.now().plus(patience);
    try (Store store = Stores.open(file.store())) {
      var actions = new OperatorActions(store, file::writes);
      while (!done.call()) {
        assertThat(Instant.now()).as("the callers get on").isBefore(deadline);
        Attempt next = asked.poll(10, MILLISECONDS);
        if (next != null && PaymentFixture.outcome(next.answer()).equals("pending")) {
          approve(actions, next);
        } else if (next != null) {
          resolve(actions, next);
        }
      }
    }
  }

  private void approve(OperatorActions actions, Attempt pending) {
    String id = pending.answer().path("approvalId").asString();
    if (actions.answer(OPERATOR, id, true, null) == ApprovalInbox.Result.RECORDED) {
      assertThat(approvals).as("an approval is never forgotten").doesNotContainKey(id);
      approvals.put(id, PaymentKind.invoiceOf(pending.order()));
    }
  }

  private void resolve(OperatorActions actions, Attempt unknown) {
    String told = unknown.answer().path("callId").asString();
    String writeId = actions.audit().call(told).orElseThrow().firstCallId();
    AuditedCall write = actions.audit().call(writeId).orElseThrow();
    boolean happened = bank.hasPaid(write.call().fields().get(Field.TOOL_CALL_ID));
    if (actions.resolve(OPERATOR, writeId, happened, null).result()
        == UnknownWriteResolver.Result.RESOLVED) {
      resolutions.add(new Resolution(writeId, happened, System.nanoTime()));
    }
  }

  /** The invoice of each approval that the ledger acknowledged, by its id. */
  Map<String, String> approvals() {
    return approvals;
  }

  List<Resolution> resolutions() {
    return resolutions;
  }
}
