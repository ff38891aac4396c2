package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Capability;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Run;
import dev.capstile.RunRefusedException;
import dev.capstile.Task;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.service.gate.LiveGate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RunsTest extends HarnessFixture {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Task PAY = Task.named("pay").requires("bank.pay on account:{account}");
  private static final Task PAY_ANY = Task.named("pay-any").requires("bank.pay on account:*");

  private Harness harnessFor(Agent agent) {
    Tool read = Tool.read("read", call -> "text").needs("any.read on {what}");
    return builder(agent, lookUp(), pay(call -> "paid"), read).build();
  }

  private Harness fullAccess() {
    return harnessFor(Agent.named("clerk").allow("*").deny("bank.* on account:frozen"));
  }

  @Test
  void fullAccessAgentIsHeldToItsTask() {
    Harness harness = fullAccess();
    Run run = harness.startRun(CLERK, PAY.with("account", "a"), HOUR);

    assertThat(harness.runTool(run.caller(), call("pay", "a")).code()).isEqualTo("success");
    assertThat(
            assertBlocked(harness.runTool(run.caller(), call("pay", "b")), Reason.OUTSIDE_TASK)
                .message())
        .startsWith("clerk lacks bank.pay on account:b");
    assertBlocked(harness.runTool(run.caller(), call("pay", "frozen")), Reason.DENIED_BY_RULE);
    assertThat(
            harness
                .checkCapability(run.caller(), Capability.parse("bank.read on account:a"))
                .reason())
        .isEqualTo(Reason.OUTSIDE_TASK);
    assertThat(reached).hasSize(1);
    assertThat(audit().getFirst().toJson())
        .contains("\"runs\":[{\"runId\":\"" + run.id() + "\",\"task\":\"pay\"}]");
  }

  @ParameterizedTest
  @CsvSource({
    "doc:{p}, *, doc:*, doc:a",
    "doc:{+p}, a/**, doc:a/**, doc:a/b",
    "doc:{p}, {call.actorId}, doc:{call.actorId}, doc:ann",
    "doc:{p}, 'a ', 'doc:a ', doc:a",
    "{p}, doc:a/*, doc:a/*, doc:a/b",
    "file:/nowhere/{+p}/**, a/../*, file:/nowhere/*/b, file:/nowhere/a/b",
    "file:{+p}.md, /nowhere/*, file:/nowhere/*.md, file:/nowhere/a.md",
    "file:/nowhere/*/{p}, **, file:/nowhere/a/**, file:/nowhere/a/b",
    "url:{+p}, https://A.example/b/../*?q=1, url:https://a.example/*, url:https://a.example/b",
    "url:https://a.example/{p}, a?b, url:https://a.example/a%3Fb, url:https://a.example/a"
  })
  void parameterIsLiteral(String scope, String value, String inside, String outside) {
    Harness harness = fullAccess();
    Task task = Task.named("t").requires("any.read on " + scope).with("p", value);
    Caller caller = harness.startRun(CLERK.actingFor("ann"), task, HOUR).caller();

    assertThat(harness.runTool(caller, Call.of("read", Map.of("what", inside))).code())
        .isEqualTo("success");
    assertBlocked(
        harness.runTool(caller, Call.of("read", Map.of("what", outside))), Reason.OUTSIDE_TASK);
  }

  @ParameterizedTest
  @CsvSource({
    "doc:{p}, a/b",
    "doc:{p}, ..",
    "doc:{p}, ''",
    "doc:{+p}, a/../b",
    "doc:{+p}, a//b",
    "{p}, *",
    "file:/nowhere/{+p}, a/../../etc",
    "file:/nowhere/home/.{+p}/**, a/..",
    "url:https://a.example/b/{+p}, ../c"
  })
  void parameterCannotLeaveItsPlace(String scope, String value) {
    Task task = Task.named("t").requires("any.read on " + scope).with("p", value);
    assertThatThrownBy(() -> fullAccess().startRun(CLERK, task, HOUR))
        .hasMessageStartingWith("the parameter 'p' is not valid");
  }

  @ParameterizedTest
  @CsvSource({
    "url:https://{p}/admin, a.example, url:http://a.example:81/admin/b, url:https://a.example/b",
    "url:https://a.example/{+p}, b/c, url:http://a.example:81/b/c, url:https://a.example/b",
    "url:https://a.example:{p}/**, 81, url:https://a.example:81/b, url:https://a.example/b",
    "url:https://{p}/[Aa]pi/v?, a.example, url:https://a.example/Api/v1, url:https://a.example/b",
    "url:https://{+p}, a.example:81/b, url:https://a.example:81/b/c, url:https://a.example:81/c",
    "url:{+p}, https://a.example/b, url:https://a.example/b/c, url:https://a.example/c"
  })
  void exceptionWithAParameterCoversWhatWasMeant(
      String scope, String value, String meant, String other) {
    Harness harness = fullAccess();
    Rule rule = Rule.of("any.read on url:**").except(scope);
    Caller caller =
        harness.startRun(CLERK, Task.named("t").requires(rule).with("p", value), HOUR).caller();

    assertBlocked(
        harness.runTool(caller, Call.of("read", Map.of("what", meant))), Reason.OUTSIDE_TASK);
    assertThat(harness.runTool(caller, Call.of("read", Map.of("what", other))).code())
        .isEqualTo("success");
  }

  @Test
  void startListsEverythingThatIsMissing() {
    Task task = PAY.requires("mail.send", "bank.read on account:shop").with("account", "x");
    assertThatThrownBy(() -> harness().startRun(CLERK, task, HOUR))
        .isInstanceOfSatisfying(
            RunRefusedException.class,
            e ->
                assertThat(e.missing()).containsExactly("bank.pay on account:x", "mail.send on *"));
  }

  @Test
  void otherwiseAskNeverOverridesTheAgentOrAnAncestor() {
    Harness harness = fullAccess();
    Caller parent = harness.startRun(CLERK, PAY_ANY, HOUR).caller();
    Caller child = harness.startRun(parent, PAY.otherwiseAsk().with("account", "a"), HOUR).caller();

    assertThat(harness.runTool(child, call("pay", "b")).code()).isEqualTo("pending");
    assertBlocked(harness.runTool(child, call("pay", "frozen")), Reason.DENIED_BY_RULE);
    assertBlocked(harness.runTool(child, call("look-up", "a")), Reason.OUTSIDE_TASK);
    assertThat(reached).isEmpty();
  }

  @Test
  void subRunIsNeverWiderOrLonger() {
    Harness harness = fullAccess();
    Task task = PAY.with("account", "a");
    Run parent = harness.startRun(CLERK.actingFor("ann"), task, HOUR);
    Run child = harness.startRun(parent.caller(), task, Duration.ofDays(1));

    assertThatThrownBy(() -> harness.startRun(parent.caller(), PAY_ANY, HOUR))
        .isInstanceOfSatisfying(
            RunRefusedException.class, e -> assertThat(e.reason()).isEqualTo(Reason.OUTSIDE_TASK));
    assertThatThrownBy(() -> child.caller().actingFor("bob")).hasMessageContaining("fixed");
    assertThat(child.expiresAt()).isEqualTo(parent.expiresAt());
    clock.advance(HOUR);
    assertBlocked(harness.runTool(child.caller(), call("pay", "a")), Reason.EXPIRED);
    assertThatThrownBy(() -> harness.startRun(child.caller(), task, HOUR))
        .hasMessageContaining("expired");
  }

  @Test
  void runsNestOnlySoDeep() {
    Harness harness = fullAccess();
    Caller eighth =
        Stream.iterate(CLERK, caller -> harness.startRun(caller, PAY_ANY, HOUR).caller())
            .limit(9)
            .toList()
            .getLast();
    assertThatThrownBy(() -> harness.startRun(eighth, PAY_ANY, HOUR))
        .hasMessageContaining("8 deep");
  }

  @Test
  void configuredTaskSurvivesStorageAndNarrowsTheToolList() throws Refusal {
    policy =
        """
        agents: {clerk: {allow: ['*']}}
        tasks:
          look:
            required_caps:
              - {cap: 'bank.read on account:{account}', except: [account:x], when: 'true', limit: 9.5 of n per day}
        """;
    LiveGate gate = gate(invocation -> new ToolReply.Done("paid"));
    RunSpec terms = gate.task("look", Map.of("account", "a"));
    Identity within = gate.startRun(Identity.of("clerk"), terms, HOUR, (ledger, run) -> {});

    assertThat(RunSpec.decode(terms.encode())).isEqualTo(terms);
    assertThat(gate.toolsFor(Identity.of("clerk"))).hasSize(1);
    assertThat(gate.toolsFor(within)).isEmpty();
    assertThatThrownBy(() -> gate.task("lok", Map.of())).hasMessageEndingWith("the tasks are look");
    assertThatThrownBy(() -> gate.task("look", Map.of()))
        .hasMessageContaining("lacks a value for account");
    assertThatThrownBy(() -> gate.task("look", Map.of("acount", "a")))
        .hasMessageEndingWith("it takes account");
  }

  @Test
  void aCapFollowsAChangeOfEnvironment() throws Refusal {
    ToolRunner pays = invocation -> new ToolReply.Done("paid");
    String rules =
        """
        agents: {clerk: {allow: ['*']}}
        tasks: {try: {required_caps: [{cap: bank.pay, environments: [dev]}]}}
        """;
    policy = rules + "environment: dev";
    LiveGate dev = gate(pays);
    Identity run =
        dev.startRun(Identity.of("clerk"), dev.task("try", Map.of()), HOUR, (ledger, it) -> {});
    assertThat(dev.couldAllow(run, call("pay", "a"))).isTrue();

    policy = rules + "environment: prod";

    assertThat(gate(pays).couldAllow(run, call("pay", "a"))).isFalse();
  }

  @Test
  void aSubRunWithoutATaskDoesNotHideItsParentsFromTheApprover() throws Refusal {
    policy = "agents: {clerk: {ask: [bank.pay]}}\ntasks: {settle: {required_caps: [bank.pay]}}";
    LiveGate gate = gate(invocation -> new ToolReply.Done("paid"));
    Identity parent =
        gate.startRun(
            Identity.of("clerk"), gate.task("settle", Map.of()), HOUR, (ledger, run) -> {});
    Identity child =
        gate.startRun(parent, RunSpec.ofCaps(List.of("bank.pay")), HOUR, (ledger, run) -> {});

    gate.run(Request.of(Door.MCP, child, call("pay", "a")));

    assertThat(new ApprovalInbox(store().journal()).pending())
        .extracting(request -> ApprovalDetails.of(request).task())
        .containsExactly("settle");
  }

  @Test
  void brokenTaskFailsAtLoadWithItsLine() {
    policy = "tasks:\n  t:\n    required_caps:\n      - a.b on doc:{name|lower}\n";
    assertThatThrownBy(() -> Harness.builder(ledger).configuration(configuration()).build())
        .hasMessageContaining("capstile.yaml:5: in a task, write a parameter as {name}");
  }
}
