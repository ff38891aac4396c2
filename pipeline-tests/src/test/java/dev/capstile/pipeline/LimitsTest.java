package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.gate.Gate;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LimitsTest extends LimitsFixture {
  private static final Identity AGENT = Identity.of("clerk");

  @Test
  void theLimitThatLastsLongestIsNamedWithTheTimeToWait() {
    Gate gate = limitedTo("[1 per minute, {max: 1, per: day}]");
    assertRan(send(gate, pay(1)));
    clock.advance(Duration.ofSeconds(30));

    assertThat(assertFull(send(gate, pay(2))))
        .startsWith(
            "this call would go over the limit of 1 per day on bank.pay; there is room again at ")
        .endsWith(", in 23h59m30s");
    assertThat(reached).hasSize(1);
  }

  @Test
  void sumsAreExactAndANegativeAmountIsRefused() {
    Gate gate = limitedTo("{max: 0.3, sum: amount, per: day}");

    assertThat(assertFull(send(gate, pay(1)))).contains("waiting will not help");
    assertRan(send(gate, pay(0.1)));
    assertRan(send(gate, pay("2e-1")));
    assertBlocked(send(gate, pay(-100)), Reason.INVALID_ARGUMENTS);
    assertBlocked(send(gate, pay("-1e-30")), Reason.INVALID_ARGUMENTS);
    assertFull(send(gate, pay(new BigDecimal("1e-30"))));
  }

  @Test
  void aLookalikeOfWhatALimitOrARulesConditionReadsIsRefused() {
    Gate gate =
        allowing("{cap: bank.pay, when: '!has(args.force)', limit: 500 of pay.amount per day}");
    String args = "{'account':'shop','pay':{'amount':1%s}%s}".replace('\'', '"');
    for (String json :
        List.of(args.formatted(",\"Amount\":5000", ""), args.formatted("", ",\"Force\":true"))) {
      assertBlocked(
          send(gate, Call.of("pay", Json.asObject(Json.parse(json)))), Reason.INVALID_ARGUMENTS);
    }
    assertRan(send(gate, Call.of("pay", Json.asObject(Json.parse(args.formatted("", ""))))));
  }

  @Test
  void anAmountThatIsAbsentOrNoNumberBlocks() {
    Gate gate = limitedTo("500 of amount per day");

    assertBlocked(send(gate, call("pay", "shop")), Reason.INVALID_ARGUMENTS);
    for (Object amount :
        List.of(
            "all",
            "",
            "1,000",
            "NaN",
            true,
            List.of(1),
            "1e999999999",
            new BigDecimal("1e-999999999"))) {
      assertBlocked(send(gate, pay(amount)), Reason.INVALID_ARGUMENTS);
    }
    assertThat(reached).isEmpty();
  }

  @Test
  void everyMatchingRuleIsChargedAndNoneIfOneBlocks() {
    Gate gate =
        allowing(
            "bank.pay",
            "{cap: bank.*, limit: 2 per day}",
            "{cap: bank.pay on account:shop, limit: 1 per day}");

    assertRan(send(gate, call("pay", "shop")));
    assertFull(send(gate, call("pay", "shop")));
    assertRan(send(gate, call("pay", "other")));
    assertFull(send(gate, call("pay", "other")));
  }

  @Test
  void doubtDoesNotDodgeALimit() {
    Gate gate =
        allowing(
            "bank.pay",
            "{cap: bank.pay, when: args.amount > 100, limit: 1 per day}",
            "{cap: 'bank.pay on account:{call.actorId}/x', limit: 0 per day}",
            "{cap: bank.pay, expires_at: 2001-01-01, limit: 0 per day}");

    assertRan(send(gate, pay("200")));
    assertFull(send(gate, pay("200")));
    assertRan(send(gate, pay(5)));
    assertFull(send(gate, pay(200)));
    assertFull(
        send(
            allowing("bank.pay", "{cap: 'bank.pay on account:{call.actorId}', limit: 0 per day}"),
            pay(1)));
  }

  @Test
  void aCallThatCouldTouchAnythingIsChargedToEveryScope() {
    Agent agent =
        Agent.named("clerk")
            .allow("bank.pay")
            .allow(Rule.of("bank.pay on account:x").limit("1 per day"));
    Harness harness = builder(agent, Tool.write("pay", call -> "paid").needs("bank.pay")).build();

    assertRan(harness.runTool(CLERK, pay(1)));
    assertFull(harness.runTool(CLERK, pay(2)));
  }

  @Test
  void aCallIsChargedOnceOrOnceForEachDistinctResource() {
    Tool move = Tool.write("move", call -> "moved").needs("bank.pay on account:{accounts[]}");
    Call three = Call.of("move", Map.of("accounts", List.of("a", "b", "a")));
    Harness byCall = harness("2 per day", move);
    Harness byResource = harness("2 per day for each resource", move);

    for (Harness harness : List.of(byCall, byResource)) {
      assertRan(harness.runTool(CLERK, three));
      assertRan(harness.runTool(CLERK, three));
      assertFull(harness.runTool(CLERK, three));
    }
    assertFull(byResource.runTool(CLERK, Call.of("move", Map.of("accounts", List.of("c", "b")))));
    assertRan(byResource.runTool(CLERK, Call.of("move", Map.of("accounts", List.of("c")))));
  }

  @Test
  void actorsWorkspacesAndRunsCountOnlyIfBound() {
    Map.of(
            "1 per day for each actor", Field.ACTOR_ID,
            "1 per day for each workspace", Field.WORKSPACE_ID,
            "1 per run", Field.RUN_ID)
        .forEach(
            (limit, field) -> {
              Gate gate = limitedTo(limit);
              assertThat(assertFull(send(gate, pay(1).with(field, "claimed"))))
                  .contains("cannot count");
              assertRan(send(gate, AGENT.bind(field, "one"), pay(1)));
              assertFull(send(gate, AGENT.bind(field, "one"), pay(1)));
              assertRan(send(gate, AGENT.bind(field, "two"), pay(1)));
            });
  }

  @Test
  void agentsWithOneRoleCountApart() {
    policy =
        """
        roles: {payer: {allow: [{cap: bank.pay, limit: 1 per day}]}}
        agents: {clerk: {roles: [payer]}, temp: {roles: [payer]}}
        """;
    Gate gate = gate(invocation -> new ToolReply.Done("paid"));

    assertRan(send(gate, pay(1)));
    assertFull(send(gate, pay(1)));
    assertRan(send(gate, Identity.of("temp"), pay(1)));
  }

  @Test
  void aCountSurvivesRestartsMovesAndANewMaximumOrExpiry() {
    assertRan(send(limitedTo("1 per day"), pay(1)));
    reopenLedger();
    policy =
        """
        roles: {payer: {allow: [{cap: bank.pay on account:*, expires_at: 2999-01-01, limit: 2 per 24h}]}}
        agents: {clerk: {roles: [payer], allow: [{cap: bank.pay on account:*, limit: 9 per day}]}}
        """;
    Gate edited = gate(invocation -> new ToolReply.Done("paid"));

    assertRan(send(edited, pay(1)));
    assertFull(send(edited, pay(1)));
    assertFull(send(limitedTo("1 per day"), pay(1)));
  }

  @Test
  void replaysDryRunsAndPreviewsAreFreeAndADryRunWarns() {
    Gate plain = limitedTo("1 per day");
    Gate previewing =
        gate(
            tool -> tool.preview(new PreviewArguments(Map.of())),
            invocation -> new ToolReply.Done("would pay"));
    Call dry = pay(1).withDryRun(true);

    for (Gate gate : List.of(plain, previewing)) {
      assertThat(((Outcome.DryRun) send(gate, dry)).message()).contains("would run");
    }
    assertRan(send(plain, pay(1).withKey("k")));
    assertThat(send(plain, pay(1).withKey("k"))).isInstanceOf(Outcome.Replayed.class);
    for (Gate gate : List.of(plain, previewing)) {
      assertThat(((Outcome.DryRun) send(gate, dry)).message())
          .contains("would be blocked", "1 per day");
    }
  }

  @Test
  void aBlockUsesNoApprovalAndWaitingForOneUsesNoLimit() {
    Agent agent = Agent.named("clerk").ask(Rule.of("bank.pay").limit("5 of amount per minute"));
    Harness harness = builder(agent, pay(call -> "paid")).build();
    for (int amount : List.of(3, 4)) {
      var pending = (Outcome.Pending) harness.runTool(CLERK, pay(amount));
      new ApprovalInbox(store().journal())
          .answer(pending.approvalId(), new Approval.Answer(true, "operator", null));
    }

    assertBlocked(harness.runTool(CLERK, pay("all")), Reason.INVALID_ARGUMENTS);
    assertRan(harness.runTool(CLERK, pay(3)));
    assertFull(harness.runTool(CLERK, pay(4)));
    clock.advance(Duration.ofMinutes(1));
    assertRan(harness.runTool(CLERK, pay(4)));
  }

  @Test
  void aLimitedReadCommitsItsIntentFirst() {
    Tool read =
        Tool.read("look-up", call -> auditedOutcomes()).needs("bank.read on account:{account}");
    Harness harness = harness("1 per day", read);

    assertThat(((Outcome.Success) harness.runTool(CLERK, call("look-up", "shop"))).result())
        .isEqualTo(List.of("running"));
    assertFull(harness.runTool(CLERK, call("look-up", "shop")));
  }

  @Test
  void onlyACallThatNeverReachedItsToolGetsItsChargeBack() {
    Gate gate = limitedTo("2 per day");

    send(gate(invocation -> new ToolReply.NotReached("down")), pay(1));
    send(gate(invocation -> new ToolReply.Lost("cut off", null)), pay(2));
    send(gate(invocation -> new ToolReply.Failed("declined", null)), pay(3));

    assertFull(send(gate, pay(4)));
    assertThat(auditedOutcomes()).containsExactly("error", "unknown", "error", "blocked");
  }

  @Test
  void aMistakeInALimitIsALoadErrorAtItsLine() {
    for (String limit :
        List.of(
            "20",
            "20 per 1M",
            "1.5 per day",
            "-1 per day",
            "1 per day for each team",
            "[]",
            "{max: 1}",
            "{max: 1, per: day, sum: 'a[]'}")) {
      assertThatThrownBy(() -> limitedTo(limit))
          .isInstanceOf(InvalidConfiguration.class)
          .hasMessageContaining("capstile.yaml:2");
    }
    policy = "deny: [{cap: bank.pay, limit: 1 per day}]";
    assertThatThrownBy(() -> gate(invocation -> new ToolReply.Done("paid")))
        .hasMessageContaining("cannot have a limit");
  }

  @Test
  void thePolicysHashCoversLimitsButNotTheirSpelling() {
    Set<String> hashes = new HashSet<>();
    for (String limit :
        List.of("1 per day", "1 call PER 24h", "{max: 1.0, per: day, each: agent}", "2 per day")) {
      limitedTo(limit);
      hashes.add(
          Policy.compile(ConfigurationFile.load(configuration(), name -> null).policy()).hash());
    }
    assertThat(hashes).hasSize(2);
  }
}
