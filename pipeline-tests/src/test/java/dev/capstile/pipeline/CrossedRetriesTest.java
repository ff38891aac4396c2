package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.writes.Leases;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Retries that meet a late answer, a dedupe window or a changed policy. */
class CrossedRetriesTest extends HarnessFixture {
  private static final Call PAY = call("pay", "shop");
  private static final Duration WINDOW = Duration.ofMinutes(1);
  private static final RetrySettings.Dedupe BY_ACCOUNT =
      new RetrySettings.Dedupe(List.of("account"), WINDOW);

  private final CompletableFuture<ToolReply> late = new CompletableFuture<>();

  private ToolReply paid(ToolInvocation invocation) {
    return new ToolReply.Done("paid");
  }

  private ToolReply lostAtFirst(ToolInvocation invocation) {
    return reached.size() == 1 ? new ToolReply.Lost("timed out", late) : paid(invocation);
  }

  @Test
  void aWriteThatNowNeedsApprovalIsNotSentAgain() {
    send(gate(tool -> tool.idempotent(true), this::lostAtFirst), PAY);
    policy = "agents: {clerk: {allow: [bank.* on account:shop*], ask: [bank.pay on account:shop]}}";

    Outcome retry = send(gate(tool -> tool.idempotent(true), this::paid), PAY);

    assertThat(retry).isInstanceOf(Outcome.Unknown.class);
    assertThat(reached).hasSize(1);
  }

  @Test
  void aCancelledRetryIsNotSent() {
    Gate gate = gate(tool -> tool.idempotent(true), this::lostAtFirst);
    send(gate, PAY);
    var cancelled = new DeliveryReceipt();
    cancelled.abandon();

    gate.run(request(PAY, cancelled));

    assertThat(reached).hasSize(1);
  }

  @Test
  void aLateAnswerToAWriteThatWasSentAgainDoesNotSwallowTheNextWrite() {
    Gate gate = gate(tool -> tool.idempotent(true), this::lostAtFirst);
    send(gate, PAY);
    send(gate, PAY);

    late.complete(new ToolReply.Done("paid late"));

    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aSecondSendingIsRepeatedByItsOwnSession() throws Exception {
    Gate gate =
        gate(
            tool -> tool.idempotent(true),
            invocation -> reached.size() == 1 ? new ToolReply.Lost("timed out", null) : late.get());
    send(gate, PAY.with(Field.SESSION_ID, "s1"));
    Call inNewSession = PAY.with(Field.SESSION_ID, "s2");
    var resent = inBackground(() -> send(gate, inNewSession));
    await().until(() -> reached.size() == 2);

    var retry = inBackgroundUntilItWaits(() -> send(gate, inNewSession));
    late.complete(new ToolReply.Done("paid"));

    assertThat(List.of(resent.get().code(), retry.get().code()))
        .containsExactly("success", "replayed");
  }

  @Test
  void aSecondSendingStartsTheDedupeWindowAnew() {
    Gate gate = gate(tool -> tool.idempotent(true).dedupe(BY_ACCOUNT), this::lostAtFirst);
    send(gate, PAY);
    clock.advance(WINDOW.multipliedBy(2));
    send(gate, PAY);

    assertBlocked(send(gate, PAY.with(Field.ACTOR_ID, "user-2")), Reason.KEY_REUSED);
  }

  @Test
  void anUnknownWriteIsNotSentAgainUnderAnotherKey() {
    Gate gate = gate(tool -> tool.idempotent(true).dedupe(BY_ACCOUNT), this::lostAtFirst);
    send(gate, PAY.withKey("k1"));

    assertThat(send(gate, PAY.withKey("k2"))).isInstanceOf(Outcome.Unknown.class);
    assertThat(send(gate, PAY.withKey("k1"))).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aKeyThatDedupeAnsweredOutlastsTheWindow() {
    Gate gate = gate(tool -> tool.dedupe(BY_ACCOUNT), this::paid);
    send(gate, PAY.withKey("k1"));
    send(gate, PAY.withKey("k2"));
    clock.advance(WINDOW.multipliedBy(2));

    assertThat(send(gate, PAY.withKey("k2"))).isInstanceOf(Outcome.Replayed.class);
    assertBlocked(send(gate, call("pay", "shop-2").withKey("k2")), Reason.KEY_REUSED);
  }

  @Test
  void anAnswerThatARetryHeardStaysHeardWhenTheFirstCallerIsFoundGone() {
    Gate gate = gate(this::paid);
    var stalled = new DeliveryReceipt();
    gate.run(request(PAY, stalled));
    clock.advance(Leases.LENGTH);
    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Replayed.class);

    stalled.abandon();

    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aKeylessDuplicateIsNotInvitedToWriteTwice() {
    policy += "\nwrites: {wait: 1ms}";
    Gate gate = gate(invocation -> late.get());
    var _ = inBackground(() -> send(gate, PAY));
    await().until(() -> !reached.isEmpty());

    Outcome duplicate = send(gate, PAY);
    late.complete(new ToolReply.Done("paid"));

    assertThat(assertBlocked(duplicate, Reason.IN_PROGRESS).message()).contains("twice");
  }
}
