package dev.capstile.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.ApprovalRequest;
import dev.capstile.Harness;
import dev.capstile.NoEffectException;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.ledger.Database;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.RunTokens;
import dev.capstile.service.token.TokenLogins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApprovalsTest extends HarnessFixture {
  private static final Call PAY =
      Call.of("pay", Map.of("account", "shop", "note", "for-the-approver"));

  private Harness asking(Tool tool) {
    return builder(Agent.named("clerk").ask("bank.* on account:*"), tool).build();
  }

  private Harness asking() {
    return asking(pay(call -> "paid"));
  }

  private ApprovalInbox inbox() {
    return new ApprovalInbox(store().journal());
  }

  private static String id(Outcome outcome) {
    return ((Outcome.Pending) outcome).approvalId();
  }

  private ApprovalInbox.Result approve(Outcome pending) {
    return inbox().answer(id(pending), new Approval.Answer(true, "operator", null));
  }

  @Test
  void retriesMakeNoSecondRequestNotEvenAfterARestart() {
    Outcome first = asking().runTool(CLERK, PAY);
    reopenLedger();

    assertThat(id(asking().runTool(CLERK, PAY.withKey("k")))).isEqualTo(id(first));
    assertThat(inbox().pending())
        .singleElement()
        .satisfies(request -> assertThat(ApprovalDetails.of(request).args()).isEqualTo(PAY.args()));
    assertThat(reached).isEmpty();
  }

  @Test
  void anApprovalThatComesAfterTheCallerGaveUpRunsItsRetryOnce() {
    approve(asking().runTool(CLERK, PAY));

    asking().runTool(CLERK, PAY.withKey("k"));
    asking().runTool(CLERK, PAY.withKey("k"));
    asking().runTool(CLERK, PAY);

    assertThat(auditedOutcomes()).containsExactly("pending", "success", "replayed", "pending");
    assertThat(audit().get(1).toJson()).contains("\"approver\":\"operator\"");
    assertThat(reached).hasSize(1);
  }

  @Test
  void ofTwoWaitingCallsOnlyTheApprovedOneRuns() {
    Call other = call("pay", "shop-2");
    asking().runTool(CLERK, PAY);
    approve(asking().runTool(CLERK, other));

    assertThat(asking().runTool(CLERK, PAY)).isInstanceOf(Outcome.Pending.class);
    assertThat(asking().runTool(CLERK, other)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void anApprovalIsBoundToItsCallerAndDocument() {
    approve(asking().runTool(CLERK, PAY));

    asking().runTool(CLERK.actingFor("user-2"), PAY);
    asking().runTool(CLERK.inWorkspace("w2"), PAY);
    asking().runTool(CLERK, PAY.with(Field.DOCUMENT_ID, "d"));

    assertThat(reached).isEmpty();
  }

  @Test
  void anApprovalIsBoundToItsToolAndArgumentsEvenWhereTheNeedsAreEqual() {
    Tool close = Tool.write("close", noting(call -> "")).needs("bank.pay on account:{account}");
    Harness harness = builder(clerk().ask("bank.pay"), pay(call -> "paid"), close).build();
    approve(harness.runTool(CLERK, PAY));

    harness.runTool(CLERK, Call.of("close", PAY.args()));
    harness.runTool(CLERK, Call.of("pay", Map.of("account", "shop", "note", "another")));
    harness.runTool(CLERK, PAY);

    assertThat(auditedOutcomes()).containsExactly("pending", "pending", "pending", "success");
  }

  @Test
  void anApprovalIsBoundToTheRunOfAToken() throws Refusal {
    policy = "agents: {clerk: {ask: [bank.pay]}}";
    Gate gate = gate(invocation -> new ToolReply.Done("paid"));
    Identity one = runWithAToken(gate);
    Identity other = runWithAToken(gate);
    approve(payAs(one, gate));

    assertThat(payAs(other, gate)).isInstanceOf(Outcome.Pending.class);
    assertThat(payAs(one, gate)).isInstanceOf(Outcome.Success.class);
  }

  private Identity runWithAToken(Gate gate) throws Refusal {
    var terms = new AgentTokens.Terms(Identity.of("clerk"), Duration.ofHours(1), null);
    var run =
        new CredentialOperations(store().journal())
            .createToken(
                new Operator("operator"),
                terms,
                new RunTokens(gate),
                RunSpec.ofCaps(List.of("bank.pay")));
    return new TokenLogins(store().tokens(), store().journal(), clock)
        .authenticate(run.secret().reveal(), "peer");
  }

  private static Outcome payAs(Identity identity, Gate gate) {
    return gate.run(Request.of(Door.MCP, identity, PAY)).outcome();
  }

  @Test
  void aDryRunDoesNotShowTheAgentWhatIsForTheApprover() {
    Harness harness = asking(pay(call -> "paid").preview(call -> "would move 9000"));

    assertThat(harness.runTool(CLERK, PAY.withDryRun(true)))
        .isInstanceOf(Outcome.DryRun.class)
        .asString()
        .doesNotContain("would move");
  }

  @Test
  void anApprovalIsBoundToTheFileThatALinkLedTo() throws IOException {
    Tool save = Tool.write("save", noting(call -> "")).needs("fs.write on file:{+path}");
    Harness harness = builder(Agent.named("clerk").ask("fs.write"), save).build();
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("notes"));
    Call call = Call.of("save", Map.of("path", link.toString()));
    approve(harness.runTool(CLERK, call));

    Files.delete(link);
    Files.createSymbolicLink(link, folder.resolve("payroll"));

    assertThat(harness.runTool(CLERK, call)).isInstanceOf(Outcome.Pending.class);
  }

  @Test
  void thePolicyIsCheckedAgainWhenAnApprovalIsUsed() {
    approve(asking().runTool(CLERK, PAY));

    Harness denying = builder(clerk().deny("bank.pay"), pay(call -> "paid")).build();

    assertBlocked(denying.runTool(CLERK, PAY), Reason.DENIED_BY_RULE);
  }

  @Test
  void requestsAndAnswersExpire() {
    Outcome first = asking().runTool(CLERK, PAY);
    clock.advance(ApprovalSettings.DEFAULT.ttl());
    assertThat(approve(first)).isEqualTo(ApprovalInbox.Result.GONE);

    approve(asking().runTool(CLERK, PAY));
    clock.advance(ApprovalSettings.DEFAULT.ttl());

    assertThat(asking().runTool(CLERK, PAY)).isInstanceOf(Outcome.Pending.class);
  }

  @Test
  void anExpiredApprovalIsRefusedBeforeItIsErased() {
    Harness harness = asking();
    approve(harness.runTool(CLERK, PAY));
    clock.advance(ApprovalSettings.DEFAULT.ttl().minusMillis(1));
    harness.runTool(CLERK, call("pay", "shop-2")); // Does the upkeep, so that the next call won't.
    clock.advance(Duration.ofMillis(1));

    assertThat(harness.runTool(CLERK, PAY)).isInstanceOf(Outcome.Pending.class);
  }

  @Test
  void aRejectionHoldsForRetriesAndErasesTheArguments() throws IOException {
    Outcome pending = asking().runTool(CLERK, PAY);
    inbox().answer(id(pending), new Approval.Answer(false, "operator", "wrong account"));

    assertThat(approve(pending)).isEqualTo(ApprovalInbox.Result.ALREADY_ANSWERED);
    for (int retry = 0; retry < 2; retry++) {
      assertThat(assertBlocked(asking().runTool(CLERK, PAY), Reason.APPROVAL_REJECTED).message())
          .endsWith("wrong account");
    }
    assertThat(inbox().find(id(pending)).orElseThrow().details()).isNull();
    if (database == Database.SQLITE) { // PostgreSQL keeps the old row until a vacuum.
      ledger.close();
      assertThat(new String(Files.readAllBytes(folder.resolve("ledger.db")), UTF_8))
          .doesNotContain("for-the-approver");
    }
  }

  @Test
  void aChangedPreviewAsksAgain() {
    var balance = new AtomicInteger(100);
    Harness harness = asking(pay(call -> "paid").preview(call -> "would move " + balance));
    Outcome first = harness.runTool(CLERK, PAY);
    assertThat(first.toString()).doesNotContain("would move");
    approve(first);

    balance.set(9000);
    Outcome second = harness.runTool(CLERK, PAY);

    assertThat(ApprovalDetails.of(inbox().pending().getFirst()).preview())
        .isEqualTo("would move 9000");
    approve(second);
    assertThat(harness.runTool(CLERK, PAY)).isInstanceOf(Outcome.Success.class);
    assertThat(reached).hasSize(1);
  }

  @Test
  void aPreviewThatCannotBeHadLeavesTheApprovalUnused() {
    Harness up = asking(pay(call -> "paid").preview(call -> "would pay"));
    Harness down =
        asking(
            pay(call -> "paid")
                .preview(
                    call -> {
                      throw new NoEffectException("down");
                    }));
    approve(up.runTool(CLERK, PAY));

    assertThat(down.runTool(CLERK, PAY)).isInstanceOf(Outcome.Failure.class);
    assertThat(up.runTool(CLERK, PAY)).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aReadIsNotMadeBeforeItsApproval() {
    Outcome pending = asking(lookUp()).runTool(CLERK, call("look-up", "shop"));
    assertThat(reached).isEmpty();
    approve(pending);

    assertThat(asking(lookUp()).runTool(CLERK, call("look-up", "shop")))
        .isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aCallbackCanAnswerAtOnceOrLater() {
    List<ApprovalRequest> later = new ArrayList<>();
    Harness harness =
        builder(clerk().ask("bank.pay"), pay(call -> "paid"))
            .onApprovalRequest(
                request -> {
                  if (request.call().args().containsKey("note")) {
                    request.approve("operator");
                  } else {
                    later.add(request);
                  }
                })
            .build();

    harness.runTool(CLERK, PAY);
    harness.runTool(CLERK, call("pay", "shop"));
    harness.runTool(CLERK, call("pay", "shop"));
    assertThat(later).singleElement().matches(request -> request.reject("operator", "no"));
    harness.runTool(CLERK, call("pay", "shop"));

    assertThat(auditedOutcomes()).containsExactly("success", "pending", "pending", "blocked");
  }

  @Test
  void aPreviewThatNeverHoldsStillEndsTheCall() {
    var ticks = new AtomicInteger();
    Harness harness =
        builder(
                clerk().ask("bank.pay"),
                pay(call -> "paid").preview(call -> ticks.incrementAndGet()))
            .onApprovalRequest(request -> request.approve("operator"))
            .build();

    assertBlocked(harness.runTool(CLERK, PAY), Reason.APPROVAL_REJECTED);
  }

  @Test
  void aCallCanWaitForItsAnswer() throws Exception {
    policy = "approvals: {wait: 10m}\nagents: {clerk: {ask: [bank.pay]}}";
    Gate gate = gate(invocation -> new ToolReply.Done("paid"));
    var waiting = inBackgroundUntilItWaits(() -> send(gate, PAY));

    inbox().answer(inbox().pending().getFirst().id(), new Approval.Answer(true, "operator", null));

    assertThat(waiting.get()).isInstanceOf(Outcome.Success.class);
    assertThat(auditedOutcomes()).containsExactly("success");
  }

  @Test
  void aDenyThatComesWhileACallWaitsEndsIt() throws Exception {
    policy = "approvals: {wait: 10m}\nagents: {clerk: {ask: [bank.pay]}}";
    ToolRunner runner = invocation -> new ToolReply.Done("paid");
    LiveGate gate = gate(runner);
    var waiting = inBackgroundUntilItWaits(() -> send(gate, PAY));

    policy += "\ndeny: [bank.pay]";
    gate.apply(setup(tool -> {}, runner));

    assertBlocked(waiting.get(1, MINUTES), Reason.DENIED_BY_RULE);
  }

  @Test
  void aTokenThatIsRevokedWhileItsCallWaitsEndsIt() throws Exception {
    policy = "approvals: {wait: 10m}\nagents: {clerk: {ask: [bank.pay]}}";
    Gate gate = gate(invocation -> new ToolReply.Done("paid"));
    Identity caller = runWithAToken(gate);
    var waiting = inBackgroundUntilItWaits(() -> payAs(caller, gate));

    new CredentialOperations(store().journal())
        .revokeToken(new Operator("operator"), caller.credential().id());
    clock.advance(Duration.ofSeconds(1));

    assertBlocked(waiting.get(1, MINUTES), Reason.UNAUTHENTICATED);
  }

  @Test
  void anAgentCannotFloodTheInbox() {
    Harness harness = asking();
    IntStream.range(0, 100).forEach(i -> harness.runTool(CLERK, call("pay", "shop-" + i)));

    assertBlocked(harness.runTool(CLERK, PAY), Reason.LIMIT_REACHED);
  }

  @Test
  void oneActorsFloodNeitherBlocksNorHidesAnothersFirstRequest() {
    Harness harness = asking();
    IntStream.range(0, 100).forEach(i -> payFor(harness, "ann", i));

    assertBlocked(payFor(harness, "ann", 100), Reason.LIMIT_REACHED);
    String bobs = id(payFor(harness, "bob", 0));
    assertThat(inbox().list(2).ids()).hasSize(2).contains(bobs);
    assertThat(inbox().list(2).total()).isEqualTo(101);
  }

  private static Outcome payFor(Harness harness, String actor, int shop) {
    return harness.runTool(CLERK, call("pay", "shop-" + shop).with(Field.ACTOR_ID, actor));
  }

  @Test
  void argumentsThatCouldNotBeShownMakeNoRequest() {
    Object deep = Json.parse("[".repeat(Json.MAX_DEPTH - 1) + "]".repeat(Json.MAX_DEPTH - 1));

    for (Object note : List.of(deep, "x".repeat(1 << 20))) {
      Call call = Call.of("pay", Map.of("account", "shop", "note", note));
      assertBlocked(asking().runTool(CLERK, call), Reason.TOO_LARGE);
    }
    assertThat(inbox().pending()).isEmpty();
  }

  @Test
  void theApproverSeesEvenHalfASurrogatePair() {
    Call call = Call.of("pay", Map.of("account", "shop", "note", "a" + (char) 0xD800 + "b"));

    asking().runTool(CLERK, call);

    assertThat(ApprovalDetails.of(inbox().pending().getFirst()).args()).isEqualTo(call.args());
  }

  @Test
  void aCallWhoseRequestExpiresWhileItWaitsMakesNoSecondOne() throws Exception {
    policy = "approvals: {wait: 10m}\nagents: {clerk: {ask: [bank.pay]}}";
    Gate gate = gate(invocation -> new ToolReply.Done("paid"));
    var waiting = inBackgroundUntilItWaits(() -> send(gate, PAY));

    clock.advance(ApprovalSettings.DEFAULT.ttl());

    assertThat(assertBlocked(waiting.get(), Reason.APPROVAL_REJECTED).message())
        .contains("expired");
    assertThat(inbox().pending()).isEmpty();
  }

  @Test
  void twoCallsThatWaitForOneApprovalRunOnceAndAskOnce() throws Exception {
    policy = "approvals: {wait: 10m}\nagents: {clerk: {ask: [bank.pay]}}";
    Gate gate = gate(invocation -> new ToolReply.Done("paid"));
    var one = inBackgroundUntilItWaits(() -> send(gate, PAY.withKey("1")));
    var other = inBackgroundUntilItWaits(() -> send(gate, PAY.withKey("2")));

    inbox().answer(inbox().pending().getFirst().id(), new Approval.Answer(true, "operator", null));

    assertThat(List.of(one.get().code(), other.get().code()))
        .containsExactlyInAnyOrder("success", "blocked");
    assertThat(inbox().pending()).isEmpty();
  }

  @Test
  void aGateThatEndsLeavesAWaitingCallPendingAndTakesNoOther() throws Exception {
    policy = "approvals: {wait: 10m}\nagents: {clerk: {ask: [bank.pay]}}";
    LiveGate gate = gate(invocation -> new ToolReply.Done("paid"));
    var waiting = inBackgroundUntilItWaits(() -> send(gate, PAY));

    gate.stopTakingCalls();

    assertThat(id(waiting.get())).isEqualTo(inbox().pending().getFirst().id());
    assertBlocked(send(gate, PAY), Reason.OVERLOADED);
  }
}
