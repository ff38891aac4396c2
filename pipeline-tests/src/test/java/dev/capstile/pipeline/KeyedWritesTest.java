package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.NoEffectException;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyedWritesTest extends HarnessFixture {
  private static final Call PAY = call("pay", "shop").withKey("k");

  private Tool counting() {
    return pay(call -> "receipt-" + reached.size());
  }

  @Test
  void aRetryGetsTheFirstResultAlsoAfterARestart() {
    Outcome first = harness(counting()).runTool(CLERK, PAY);
    reopenLedger();

    var retry = (Outcome.Replayed) harness(counting()).runTool(CLERK, PAY);

    assertThat(retry.result()).isEqualTo("receipt-1");
    assertThat(retry.firstCallId()).isEqualTo(first.callId());
    assertThat(reached).hasSize(1);
    assertThat(auditedOutcomes()).containsExactly("success", "replayed");
  }

  @Test
  void aKeyFitsOneToolOneDocumentAndOneSetOfArguments() {
    Tool other = Tool.write("other", noting(call -> "")).needs("bank.pay on account:{account}");
    Harness harness = harness(counting(), other);
    harness.runTool(CLERK, PAY);

    for (Call different :
        List.of(call("pay", "shop-2"), call("other", "shop"), PAY.with(Field.DOCUMENT_ID, "d"))) {
      assertBlocked(harness.runTool(CLERK, different.withKey("k")), Reason.KEY_REUSED);
    }
    assertThat(reached).hasSize(1);
  }

  @Test
  void argumentsAreEqualByExactValue() {
    Harness harness = harness(counting());

    assertThat(
            Stream.of("9007199254740992", "9007199254740992.0", "9007199254740993")
                .map(id -> Call.of("pay", Map.of("account", "shop", "id", new BigDecimal(id))))
                .map(call -> harness.runTool(CLERK, call.withKey("k")).code()))
        .containsExactly("success", "replayed", "blocked");
  }

  @Test
  void twoCallersNeverShareAKeyNotEvenAtTheTool() {
    Harness harness = builder(clerk(), counting()).agent(Agent.named("intern").allow("*")).build();

    Stream.of(CLERK, CLERK.actingFor("user-2"), CLERK.inWorkspace("w2"), Caller.agent("intern"))
        .forEach(caller -> harness.runTool(caller, PAY));

    assertThat(reached)
        .extracting(call -> call.get(Field.IDEMPOTENCY_KEY))
        .hasSize(4)
        .doesNotHaveDuplicates();
  }

  @Test
  void aRevokedRightCannotReplayAStoredResult() {
    harness(counting()).runTool(CLERK, PAY);

    Outcome retry = builder(clerk().deny("bank.pay"), counting()).build().runTool(CLERK, PAY);

    assertBlocked(retry, Reason.DENIED_BY_RULE);
  }

  @Test
  void aBlockADryRunAndAToolThatDidNothingLeaveTheKeyFree() {
    builder(Agent.named("clerk"), counting()).build().runTool(CLERK, PAY);
    harness(counting()).runTool(CLERK, PAY.withDryRun(true));
    harness(
            pay(
                call -> {
                  throw new NoEffectException("closed");
                }))
        .runTool(CLERK, PAY);

    harness(counting()).runTool(CLERK, PAY);

    assertThat(auditedOutcomes()).containsExactly("blocked", "dry_run", "error", "success");
  }

  @Test
  void aPreviewIsRecordedFirstAndDoesNotUseTheWritesKey() {
    Harness harness = harness(counting().preview(noting(call -> auditedOutcomes())));

    var dryRun = (Outcome.DryRun) harness.runTool(CLERK, PAY.withDryRun(true));
    harness.runTool(CLERK, PAY);

    assertThat(dryRun.preview()).isEqualTo(List.of("running"));
    assertThat(reached).extracting(Call::dryRun).containsExactly(true, false);
    assertThat(reached).extracting(call -> call.get(Field.IDEMPOTENCY_KEY)).doesNotHaveDuplicates();
  }

  @Test
  void theCallerOfAnAskGetsNoPreview() {
    Harness harness =
        builder(clerk().ask("bank.pay"), counting().preview(noting(call -> "secret"))).build();

    var dryRun = (Outcome.DryRun) harness.runTool(CLERK, PAY.withDryRun(true));

    assertThat(dryRun.needsApproval()).isTrue();
    assertThat(reached).isEmpty();
  }

  @Test
  void aResultTooLargeToKeepStillBlocksASecondRun() {
    Harness harness = harness(pay(call -> "x".repeat(1024 * 1024)));

    assertThat(((Outcome.Success) harness.runTool(CLERK, PAY)).result())
        .asString()
        .hasSize(1024 * 1024);
    var retry = (Outcome.Replayed) harness.runTool(CLERK, PAY);

    assertThat(retry.result()).isNull();
    assertThat(retry.message()).contains("too large to keep");
    assertThat(reached).hasSize(1);
  }

  @Test
  void aKeyIsKeptForADayAndThenErased() {
    Harness harness = harness(counting());
    harness.runTool(CLERK, PAY);

    clock.advance(Duration.ofHours(24).minusSeconds(5));
    assertThat(harness.runTool(CLERK, PAY)).isInstanceOf(Outcome.Replayed.class);
    clock.advance(Duration.ofSeconds(10));
    assertThat(harness.runTool(CLERK, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aConcurrentDuplicateWaitsForTheFirst() throws Exception {
    var release = new CountDownLatch(1);
    Harness harness =
        harness(
            pay(
                call -> {
                  release.await();
                  return "paid";
                }));
    var first = inBackground(() -> harness.runTool(CLERK, PAY));
    await().until(() -> !reached.isEmpty());

    var duplicate = inBackgroundUntilItWaits(() -> harness.runTool(CLERK, PAY));
    release.countDown();

    assertThat(first.get()).isInstanceOf(Outcome.Success.class);
    assertThat(((Outcome.Replayed) duplicate.get()).result()).isEqualTo("paid");
    assertThat(reached).hasSize(1);
  }

  @Test
  void aDuplicateIsInProgressOnceItsWaitRunsOut() {
    policy = "writes: {wait: 50ms}";
    Harness other = builder(clerk(), counting()).configuration(configuration()).build();

    Outcome first = harness(pay(call -> other.runTool(CLERK, PAY).toString())).runTool(CLERK, PAY);

    assertThat(((Outcome.Success) first).result()).asString().contains("IN_PROGRESS");
    assertThat(reached).hasSize(1);
  }
}
