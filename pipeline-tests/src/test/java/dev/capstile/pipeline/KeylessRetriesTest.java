package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.Leases;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class KeylessRetriesTest extends HarnessFixture {
  private static final Call PAY = call("pay", "shop");

  private final CountDownLatch release = new CountDownLatch(1);

  private ToolReply slowly(ToolInvocation invocation) throws InterruptedException {
    release.await();
    return new ToolReply.Done("receipt-" + reached.size());
  }

  /** A gate whose first caller went away before the answer to {@link #PAY} could be handed over. */
  private Gate afterACutOffWrite() {
    release.countDown();
    Gate gate = gate(this::slowly);
    var receipt = new DeliveryReceipt();
    gate.run(request(PAY, receipt));
    receipt.abandon();
    store().journal().run(ledger -> {}); // The mark is queued, and must be made before time moves.
    return gate;
  }

  @Test
  void afterADeliveredAnswerTheSameCallIsANewWrite() {
    release.countDown();
    Gate gate = gate(this::slowly);
    var receipt = new DeliveryReceipt();
    gate.run(request(PAY, receipt));
    receipt.deliver();
    receipt.abandon();

    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void anEqualCallWaitsForADeliveryHoweverShortTheConfiguredWait() throws Exception {
    policy += "\nwrites: {wait: 1ms}";
    release.countDown();
    Gate gate = gate(this::slowly);
    var receipt = new DeliveryReceipt();
    gate.run(request(PAY, receipt));

    var second = new FutureTask<>(() -> send(gate, PAY));
    Thread caller = Thread.ofPlatform().start(second);
    // Being seen to pause three times, it has waited far longer than 1ms.
    var pauses = new AtomicInteger();
    await()
        .pollInterval(Duration.ofMillis(10))
        .until(
            () ->
                !caller.isAlive()
                    || (caller.getState() == Thread.State.TIMED_WAITING
                        && pauses.incrementAndGet() == 3));
    receipt.deliver();

    assertThat(second.get()).isInstanceOf(Outcome.Success.class);
    assertThat(reached).hasSize(2);
  }

  @Test
  void anUnheardAnswerIsReplayedOnce() {
    Gate gate = afterACutOffWrite();

    var retry = (Outcome.Replayed) send(gate, PAY);

    assertThat(retry.result()).isEqualTo("receipt-1");
    assertThat(retry.message()).contains("had not reached you");
    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void anUnheardAnswerIsToldOnceHoweverOldItIs() {
    Gate gate = afterACutOffWrite();
    clock.advance(Duration.ofDays(400));

    var retry = (Outcome.Replayed) send(gate, PAY);

    assertThat(retry.message())
        .startsWith("Nothing ran now.")
        .contains("its result is no longer kept", "call again and it will run");
    assertThat(retry.result()).isNull();
    assertThat(reached).hasSize(1);
    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aLaterWriteToTheSameResourceMakesTheAnswerOutdatedButItIsStillTold() {
    Gate gate = afterACutOffWrite();
    send(gate, call("pay", "shop-2"));
    var receipt = new DeliveryReceipt();
    CallResult untouched = gate.run(request(PAY, receipt));
    receipt.abandon();
    send(gate, Call.of("pay", Map.of("account", "shop", "amount", 1)));

    var second = new DeliveryReceipt();
    CallResult overtaken = gate.run(request(PAY, second));
    second.deliver();

    assertThat(untouched.outcome()).isInstanceOf(Outcome.Replayed.class);
    assertThat(untouched.outdated()).isFalse();
    assertThat(overtaken.outdated()).isTrue();
    assertThat(((Outcome.Replayed) overtaken.outcome()).result()).isEqualTo("receipt-1");
    assertThat(reached).hasSize(3);
    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aSessionWhoseRetryGaveUpIsStillToldOfTheFirstWrite() throws Exception {
    policy += "\nwrites: {wait: 1ms}";
    Gate gate = gate(this::slowly);
    Call inSession = PAY.with(Field.SESSION_ID, "s1");
    var first = inBackground(() -> send(gate, inSession));
    await().until(() -> !reached.isEmpty());
    assertBlocked(send(gate, inSession), Reason.IN_PROGRESS);
    release.countDown();
    first.get(); // Written to a client that had stopped listening.
    clock.advance(Leases.LENGTH);

    assertThat(send(gate, inSession)).isInstanceOf(Outcome.Replayed.class);
    assertThat(send(gate, inSession)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void anAnswerThatItsProcessNeverHandedOverCountsAsUnheard() {
    release.countDown();
    gate(this::slowly).run(request(PAY, new DeliveryReceipt()));
    reopenLedger();
    clock.advance(Leases.LENGTH);

    assertThat(send(gate(this::slowly), PAY)).isInstanceOf(Outcome.Replayed.class);
  }

  @Test
  void aRunningWriteIsRepeatedByItsOwnSessionAndNotByAnother() throws Exception {
    Gate gate = gate(this::slowly);
    Call inSession = PAY.with(Field.SESSION_ID, "s1");
    var first = inBackground(() -> send(gate, inSession));
    await().until(() -> !reached.isEmpty());

    var retry = inBackgroundUntilItWaits(() -> send(gate, inSession));
    var another = inBackgroundUntilItWaits(() -> send(gate, PAY.with(Field.SESSION_ID, "s2")));
    release.countDown();

    assertThat(List.of(first.get().code(), retry.get().code(), another.get().code()))
        .containsExactly("success", "replayed", "success");
  }

  @Test
  void aCancelledWriteRunsOnAndAnswersTheRetryOfANewSession() throws Exception {
    Gate gate =
        gate(
            invocation ->
                invocation.cancellable()
                    ? new ToolReply.Lost("gave up", null)
                    : slowly(invocation));
    var receipt = new DeliveryReceipt();
    var first = inBackground(() -> gate.run(request(PAY, receipt)).outcome());
    await().until(() -> !reached.isEmpty());
    receipt.abandon();

    var retry = inBackgroundUntilItWaits(() -> send(gate, PAY));
    release.countDown();

    assertThat(List.of(first.get().code(), retry.get().code()))
        .containsExactly("success", "replayed");
  }

  @Test
  void aWriteThatIsCancelledBeforeItIsSentDoesNotRun() {
    var receipt = new DeliveryReceipt();
    receipt.abandon();

    assertThat(gate(this::slowly).run(request(PAY, receipt)).outcome())
        .isInstanceOf(Outcome.Failure.class);
    assertThat(reached).isEmpty();
  }
}
