package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.ApprovalRequest;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Operations;
import dev.capstile.Operations.Role;
import dev.capstile.Rule;
import dev.capstile.Run;
import dev.capstile.Task;
import dev.capstile.Tool;
import dev.capstile.audit.AuditEntry;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The published {@link Operations}, and a host that carries out approved calls. */
class JavaOperationsTest extends HarnessFixture {
  private static final Caller ANN = CLERK.actingFor("ann").inGroups(List.of("staff"));
  private static final Agent ASKS =
      Agent.named("clerk")
          .ask(
              Rule.of("bank.pay on account:{call.actorId}")
                  .when("'staff' in call.groups")
                  .approvers("finance"));
  private static final Call PAY = call("pay", "ann");

  private Harness replica() {
    return builder(ASKS, pay(call -> "paid")).build();
  }

  private static Operations finance(Harness harness) {
    return harness.operations("fay", Role.APPROVER, List.of("finance"));
  }

  private static String approved(Harness harness, Caller caller, Call call) {
    String id = ((Outcome.Pending) harness.runTool(caller, call)).approvalId();
    assertThat(finance(harness).approve(id)).isTrue();
    return id;
  }

  @Test
  void afterARestartFinanceApprovesAndTheHostRunsTheCallOnceAsItsCaller() {
    String id = ((Outcome.Pending) replica().runTool(ANN, PAY)).approvalId();
    reopenLedger();
    Harness harness = replica();

    assertThat(finance(harness).pending())
        .singleElement()
        .satisfies(it -> assertThat(it.toJson()).contains(id, "finance").doesNotContain("staff"));
    assertThat(harness.carryOut(id)).isEmpty();
    for (Operations refused :
        List.of(
            harness.operations("ann", Role.ADMIN, List.of("finance")),
            harness.operations("sam", Role.ADMIN, List.of("support")),
            harness.operations("vic", Role.VIEWER, List.of("finance")))) {
      assertThatThrownBy(() -> refused.approve(id)).isInstanceOf(SecurityException.class);
    }
    assertThat(finance(harness).approved()).isEmpty();
    assertThat(finance(harness).approve(id)).isTrue();
    assertThat(finance(harness).pending()).isEmpty();
    assertThat(finance(harness).approved()).extracting(ApprovalRequest::id).containsExactly(id);

    assertThat(harness.carryOut(id)).containsInstanceOf(Outcome.Success.class);
    assertThat(harness.carryOut(id)).isEmpty();
    assertThat(finance(harness).approved()).isEmpty();
    assertThat(reached)
        .singleElement()
        .extracting(call -> call.get(Field.ACTOR_ID))
        .isEqualTo("ann");
  }

  @Test
  void aCallerWhoRepeatsACallThatWasCarriedOutIsToldOnceBeforeItCountsAsNew() {
    Harness harness = replica();
    harness.carryOut(approved(harness, ANN, PAY));

    assertThat(harness.runTool(ANN, PAY))
        .isInstanceOfSatisfying(
            Outcome.Replayed.class, it -> assertThat(it.result()).isEqualTo("paid"));
    assertThat(harness.runTool(ANN, PAY)).isInstanceOf(Outcome.Pending.class);
    assertThat(reached).hasSize(1);
  }

  @Test
  void theCallersOwnKeyIsKept() {
    Harness harness = replica();
    harness.carryOut(approved(harness, ANN, PAY.withKey("k")));

    assertThat(harness.runTool(ANN, PAY.withKey("k"))).isInstanceOf(Outcome.Replayed.class);
    assertThat(harness.runTool(ANN, PAY.withKey("k"))).isInstanceOf(Outcome.Replayed.class);
  }

  @Test
  void replicasThatRaceRunItOnceAndAskNobodyAgain() throws Exception {
    String id = approved(replica(), ANN, PAY);
    List<Future<Outcome>> racing =
        Stream.generate(this::replica).limit(6).toList().stream()
            .map(each -> inBackground(() -> each.carryOut(id).orElse(null)))
            .toList();
    for (Future<Outcome> each : racing) {
      each.get();
    }

    assertThat(reached).hasSize(1);
    assertThat(finance(replica()).pending()).isEmpty();
  }

  @Test
  void aCallThatItsCallerCouldRunMeanwhileIsNotRunAgain() {
    String id = approved(replica(), ANN, PAY);
    Harness loosened = builder(Agent.named("clerk").allow("bank.pay"), pay(call -> "paid")).build();
    loosened.runTool(ANN, PAY);

    assertBlocked(loosened.carryOut(id).orElseThrow(), Reason.APPROVAL_REJECTED);
    assertThat(reached).hasSize(1);
    assertThat(finance(loosened).approved()).isEmpty();
  }

  @Test
  void aCallIsCarriedOutWithinItsRunAndNotAfterIt() {
    Harness harness = builder(Agent.named("clerk").ask("bank.pay"), pay(call -> "paid")).build();
    Task task = Task.named("pay").requires("bank.pay on account:*");
    Run run = harness.startRun(ANN, task, Duration.ofMinutes(10));
    String early = approved(harness, run.caller(), PAY);
    String late = approved(harness, run.caller(), call("pay", "bob"));

    assertThat(harness.carryOut(early)).containsInstanceOf(Outcome.Success.class);
    clock.advance(Duration.ofMinutes(11));
    assertBlocked(harness.carryOut(late).orElseThrow(), Reason.EXPIRED);
    assertThat(reached)
        .singleElement()
        .extracting(call -> call.get(Field.RUN_ID))
        .isEqualTo(run.id());
  }

  @Test
  void argumentsThatTheGateRewritesStillMatchTheirApproval() {
    Tool write = Tool.write("write", noting(call -> "ok")).needs("fs.write on file:{+path}");
    Harness harness = builder(Agent.named("clerk").ask("fs.write"), write).build();
    Call call = Call.of("write", Map.of("path", folder + "/a/../b.txt", "size", 1.50));

    assertThat(harness.carryOut(approved(harness, ANN, call)))
        .containsInstanceOf(Outcome.Success.class);
  }

  @Test
  void aSuspensionStopsAnApprovedCallUntilItIsLifted() {
    Harness harness = replica();
    Operations admin = harness.operations("root", Role.ADMIN, List.of());
    String id = approved(harness, ANN, PAY);

    assertThatThrownBy(() -> admin.suspend("clerck", null, null)).hasMessageContaining("no agent");
    assertThatThrownBy(() -> finance(harness).suspend("clerk", null, null))
        .isInstanceOf(SecurityException.class);
    assertThat(admin.suspend("clerk", "ann", "fraud")).isTrue();
    assertBlocked(harness.carryOut(id).orElseThrow(), Reason.SUSPENDED);
    assertThat(admin.resume("clerk", "ann", null)).isTrue();
    assertThat(harness.carryOut(id)).containsInstanceOf(Outcome.Success.class);
  }

  @Test
  void aRejectionReachesTheAgentAndAViewersListAnswersNothing() {
    Harness harness = builder(Agent.named("clerk").ask("bank.pay"), pay(call -> "paid")).build();
    harness.runTool(ANN, PAY);
    ApprovalRequest seen =
        harness.operations("vic", Role.VIEWER, List.of()).pending().findFirst().orElseThrow();

    assertThatThrownBy(() -> seen.approve("vic")).isInstanceOf(SecurityException.class);
    assertThat(finance(harness).reject(seen.id(), "too much")).isTrue();
    assertThat(harness.carryOut(seen.id())).isEmpty();
    assertThat(assertBlocked(harness.runTool(ANN, PAY), Reason.APPROVAL_REJECTED).message())
        .contains("too much");
  }

  @Test
  void anAdminGrantsFindsAndResolves() {
    Harness harness =
        harness(
            pay(
                call -> {
                  throw new IOException();
                }));
    Operations admin = harness.operations("root", Role.ADMIN, List.of());
    String grant = admin.grant("clerk", "bank.pay on account:ann", Duration.ofHours(1), null);
    clock.advance(Duration.ofSeconds(1));
    String id = harness.runTool(ANN, PAY).callId();

    assertThat(admin.calls("clerk", "unknown", Map.of(Field.ACTOR_ID, "ann")))
        .extracting(AuditEntry::callId)
        .containsExactly(id);
    assertThat(admin.resolve(id, true, "seen at the bank")).isTrue();
    assertThat(admin.resolve(id, false, null)).isFalse();
    assertThat(admin.call(id).map(AuditEntry::outcome)).contains("success");
    assertThat(admin.revokeGrant(grant, null)).isTrue();
    assertThat(admin.revokeGrant(grant, null)).isFalse();
  }

  @Test
  void aQueryGoesOnPastItsFirstPage() {
    Harness harness = harness(lookUp());
    List<String> ids =
        IntStream.range(0, 105)
            .mapToObj(i -> harness.runTool(CLERK, call("look-up", "shop")).callId())
            .toList();

    assertThat(finance(harness).calls(null, null, Map.of()))
        .extracting(AuditEntry::callId)
        .containsExactlyElementsOf(ids.reversed());
  }
}
