package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.LookupResult;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LookupTest extends HarnessFixture {
  private static final Identity USER_1 = Identity.of("clerk").bind(Field.ACTOR_ID, "user-1");
  private static final ToolRunner PAYS = invocation -> new ToolReply.Done("receipt");

  private String pay(Gate gate) {
    Call call =
        Call.of("pay", Map.of("account", "shop", "amount", 5)).with(Field.ACTOR_ID, "user-1");
    return send(gate, call.withKey("k")).callId();
  }

  private static Map<String, Object> answer(LookupResult lookup) {
    return ((LookupResult.Found) lookup).answer();
  }

  private static Reason reason(LookupResult lookup) {
    return ((LookupResult.Refused) lookup).blocked().reason();
  }

  @Test
  void givesTheResultUnderTheFirstCallAndUnderItsReplay() {
    Gate gate = gate(PAYS);

    assertThat(List.of(pay(gate), pay(gate)))
        .allSatisfy(
            id -> assertThat(answer(gate.lookUp(USER_1, id))).containsEntry("result", "receipt"));
  }

  @Test
  void anotherActorsCallIsAsUnknownAsOneNeverMade() {
    Gate gate = gate(PAYS);
    Identity other = Identity.of("clerk").bind(Field.ACTOR_ID, "user-2");

    assertThat(reason(gate.lookUp(other, pay(gate)))).isEqualTo(Reason.UNKNOWN_CALL);
    assertThat(reason(gate.lookUp(other, "call_0"))).isEqualTo(Reason.UNKNOWN_CALL);
  }

  @Test
  void isAuthorizedAgainWithWhatIsKnownOfTheConditions() {
    policy = "agents: {clerk: {allow: [{cap: bank.pay, when: args.amount < 10}]}}";
    String callId = pay(gate(PAYS));
    assertThat(answer(gate(PAYS).lookUp(USER_1, callId))).containsKey("result");

    policy = "agents: {clerk: {allow: [{cap: bank.pay, when: args.amount < 3}]}}";

    assertThat(reason(gate(PAYS).lookUp(USER_1, callId))).isEqualTo(Reason.CONDITION_FAILED);
  }

  @Test
  void aResultIsErasedWithItsKey() {
    LiveGate gate = gate(PAYS);
    String callId = pay(gate);

    clock.advance(Duration.ofHours(25));
    gate.tidy();

    assertThat(answer(gate.lookUp(USER_1, callId)))
        .containsEntry("outcome", "success")
        .doesNotContainKey("result");
  }

  @Test
  void aRunSeesOnlyItsOwnCalls() throws Refusal {
    Gate gate = gate(PAYS);
    Identity run = startRun(gate, USER_1);
    String outside = pay(gate);
    var request = Request.of(Door.MCP, run, call("pay", "shop"));
    String inside = gate.run(request).outcome().callId();

    assertThat(answer(gate.lookUp(run, inside))).containsEntry("result", "receipt");
    assertThat(answer(gate.lookUp(USER_1, inside))).containsEntry("result", "receipt");
    assertThat(reason(gate.lookUp(run, outside))).isEqualTo(Reason.UNKNOWN_CALL);
    assertThat(reason(gate.lookUp(startRun(gate, run), inside))).isEqualTo(Reason.UNKNOWN_CALL);

    clock.advance(Duration.ofHours(1));
    assertThat(reason(gate.lookUp(run, inside))).isEqualTo(Reason.EXPIRED);
  }

  @Test
  void whoRejectedACallIsForTheAuditAlone() {
    policy = "agents: {clerk: {ask: [bank.pay]}}";
    Gate gate = gate(PAYS);
    String approvalId = (String) answer(gate.lookUp(USER_1, pay(gate))).get("approvalId");
    new ApprovalInbox(store().journal())
        .answer(approvalId, new Approval.Answer(false, "ops", null));

    assertThat(answer(gate.lookUp(USER_1, pay(gate))))
        .containsOnlyKeys("outcome", "callId", "reason", "message", "approvalId");
  }

  private static Identity startRun(Gate gate, Identity caller) throws Refusal {
    var terms = RunSpec.ofCaps(List.of("bank.pay on account:shop"));
    return gate.startRun(caller, terms, Duration.ofHours(1), (ledger, run) -> {});
  }
}
