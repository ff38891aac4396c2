package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.NoEffectException;
import dev.capstile.Rule;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PipelineTest extends HarnessFixture {

  @Test
  void aBlockedCallIsRecordedAndNeverReachesItsTool() {
    Outcome outcome = harness(pay(call -> "paid")).runTool(CLERK, call("pay", "boss"));

    assertThat(assertBlocked(outcome, Reason.OUT_OF_SCOPE).message())
        .startsWith("clerk lacks bank.pay on account:boss");
    assertThat(reached).isEmpty();
    assertThat(audit())
        .singleElement()
        .satisfies(
            entry -> {
              assertThat(entry.callId()).isEqualTo(outcome.callId());
              assertThat(entry.reason()).isEqualTo("out_of_scope");
            });
  }

  @Test
  void aWritesIntentIsDurableBeforeItsToolRuns() {
    Outcome outcome = harness(pay(call -> auditedOutcomes())).runTool(CLERK, call("pay", "shop"));

    assertThat(outcome).isEqualTo(new Outcome.Success(outcome.callId(), List.of("running")));
    assertThat(auditedOutcomes()).containsExactly("success");
  }

  @Test
  void fetchingAUrlIsRecordedBeforehandThoughItIsARead() {
    Tool fetch = Tool.read("fetch", call -> auditedOutcomes()).needs("web.read on url:{+url}");
    Harness harness = builder(clerk().allow("web.read"), fetch).build();

    Outcome outcome =
        harness.runTool(CLERK, Call.of("fetch", Map.of("url", "https://a.example/x")));

    assertThat(outcome).isEqualTo(new Outcome.Success(outcome.callId(), List.of("running")));
  }

  @Test
  void withoutALedgerNoWriteRunsAndNoReadIsReleased() {
    Harness harness = harness(lookUp(), pay(call -> "paid"));
    ledger.close();

    assertBlocked(harness.runTool(CLERK, call("pay", "shop")), Reason.STORE_UNAVAILABLE);
    assertThat(reached).isEmpty();
    assertBlocked(harness.runTool(CLERK, call("look-up", "shop")), Reason.STORE_UNAVAILABLE);
  }

  @Test
  void aWriteWhoseOutcomeCannotBeRecordedIsUnknown() {
    Tool pay =
        pay(
            call -> {
              ledger.close();
              return "paid";
            });

    assertThat(harness(pay).runTool(CLERK, call("pay", "shop")))
        .isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void aWriteThatThrowsIsUnknownUnlessItDeclaresNoEffect() {
    Harness harness =
        harness(
            pay(
                call -> {
                  throw "shop".equals(call.args().get("account"))
                      ? new IllegalStateException("token=hunter2")
                      : new NoEffectException("the account is closed");
                }));

    Outcome threw = harness.runTool(CLERK, call("pay", "shop"));
    Outcome declined = harness.runTool(CLERK, call("pay", "shop-2"));

    assertThat(threw).isInstanceOf(Outcome.Unknown.class).asString().doesNotContain("hunter2");
    assertThat(declined)
        .isEqualTo(new Outcome.Failure(declined.callId(), "the account is closed", null));
    assertThat(auditedOutcomes()).containsExactly("unknown", "error");
  }

  @Test
  void aDryRunNamesItsNeedsAndReachesNoTool() {
    Outcome outcome =
        harness(pay(call -> "paid")).runTool(CLERK, call("pay", "shop").withDryRun(true));

    assertThat(((Outcome.DryRun) outcome).needs()).containsExactly("bank.pay on account:shop");
    assertThat(reached).isEmpty();
  }

  @Test
  void unknownAgentsAndToolsAreRefusedAndRecordedInBoundedSize() {
    Harness harness = harness(lookUp());

    assertBlocked(
        harness.runTool(Caller.agent("nobody"), call("look-up", "shop")), Reason.UNAUTHENTICATED);
    assertBlocked(harness.runTool(CLERK, call("x".repeat(100_000), "shop")), Reason.UNKNOWN_TOOL);

    assertThat(audit())
        .hasSize(2)
        .allSatisfy(entry -> assertThat(entry.toJson()).hasSizeLessThan(3000));
  }

  @Test
  void theAuditKeepsOnlyTheArgumentsThatAToolLists() {
    harness(pay(call -> "receipt-9").recording("amount"))
        .runTool(
            CLERK, Call.of("pay", Map.of("account", "shop", "amount", 1250, "pin", "hunter2")));

    assertThat(audit().getFirst().toJson())
        .contains("\"args\":{\"amount\":1250}", "allow bank.* on account:shop*")
        .doesNotContain("hunter2", "receipt-9");
  }

  @Test
  void aToolWithoutNeedsIsClosedUntilARuleNamesIt() {
    Tool ping = Tool.read("ping", call -> "pong");
    Call call = Call.of("ping", Map.of());

    assertBlocked(harness(ping).runTool(CLERK, call), Reason.NO_CAPABILITY);
    assertThat(builder(clerk().allow("tool.ping"), ping).build().runTool(CLERK, call))
        .isInstanceOf(Outcome.Success.class);
  }

  @Test
  void theLedgerIsOutOfEveryAgentsReach() {
    Tool cat = Tool.read("cat", noting(call -> "")).needs("fs.read on file:{+path}");
    Harness harness = builder(Agent.named("clerk").allow("*"), cat).build();

    Outcome outcome =
        harness.runTool(CLERK, Call.of("cat", Map.of("path", place.ownFile().toString())));

    assertBlocked(outcome, Reason.DENIED_BY_RULE);
    assertThat(reached).isEmpty();
  }

  @Test
  void theLargestNumberThatParsesIsJudgedAndRecorded() {
    Rule small = Rule.of("bank.pay").when("args.amount < 10");
    Harness harness = builder(Agent.named("clerk").allow(small), pay(call -> "paid")).build();
    var huge = new BigDecimal("100e2147483647");

    assertBlocked(
        harness.runTool(CLERK, Call.of("pay", Map.of("account", "shop", "amount", huge))),
        Reason.CONDITION_FAILED);
    assertThat(auditedOutcomes()).containsExactly("blocked");
  }

  @Test
  void everyConditionOfARuleMustHold() {
    Rule small = Rule.of("bank.pay").when("args.amount > 0").when("args.amount < 10");
    Harness harness = builder(Agent.named("clerk").allow(small), pay(call -> "paid")).build();

    assertThat(
            Stream.of(-1, 5, 50)
                .map(
                    amount ->
                        harness
                            .runTool(
                                CLERK, Call.of("pay", Map.of("account", "shop", "amount", amount)))
                            .code()))
        .containsExactly("blocked", "success", "blocked");
  }
}
