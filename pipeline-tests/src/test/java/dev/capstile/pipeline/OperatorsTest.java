package dev.capstile.pipeline;

import static dev.capstile.internal.store.OperatorRole.APPROVER;
import static dev.capstile.internal.store.OperatorRole.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Run;
import dev.capstile.Task;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.approvals.ApprovalStatus;
import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.operations.NotPermitted;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.service.token.CredentialOperations;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class OperatorsTest extends HarnessFixture {
  private static final Operator ROOT = new Operator("root");
  private static final Operator FAY = approver("fay", "finance");
  private static final Caller ANA = CLERK.actingFor("ana");
  private static final Caller BEN = CLERK.actingFor("ben");
  private static final Call PAY = call("pay", "shop");
  private static final Rule FINANCE =
      Rule.of("bank.pay on account:shop").approvers("finance", "cfo");

  private static Operator approver(String name, String... groups) {
    return new Operator(name, APPROVER, List.of(groups));
  }

  private OperatorActions operations() {
    return new OperatorActions(store(), () -> WriteSettings.DEFAULT);
  }

  private Harness asking(Rule... asks) {
    Agent agent = clerk();
    for (Rule ask : asks) {
      agent = agent.ask(ask);
    }
    return builder(agent, pay(call -> "receipt"), lookUp()).build();
  }

  private static String id(Outcome pending) {
    return ((Outcome.Pending) pending).approvalId();
  }

  private static void assertRefused(ThrowingCallable action, String why) {
    assertThatThrownBy(action).isInstanceOf(NotPermitted.class).hasMessageContaining(why);
  }

  private List<String> events() {
    return store().audit().events(AuditFilter.ALL).page(AuditCursor.START, 100).rows().stream()
        .map(row -> row.event().type())
        .toList();
  }

  @Test
  void aLookupTellsAUsedRequestFromOneThatEndedUnused() {
    Harness harness = asking(Rule.of("bank.pay on *"));
    List<String> ids = new ArrayList<>();
    for (Caller caller : List.of(ANA, BEN)) {
      ids.add(id(harness.runTool(caller, PAY)));
      operations().answer(FAY, ids.getLast(), true, null);
    }
    harness.runTool(ANA, PAY);
    store()
        .journal()
        .run(
            rows -> ApprovalInbox.expire(rows, rows.approvals().byId(ids.getLast()).orElseThrow()));
    ids.add(id(harness.runTool(BEN, PAY)));
    operations().erase(ROOT, "ben", null);

    assertThat(ids)
        .map(id -> ApprovalStatus.of(store(), id).get("approval"))
        .containsExactly("used", "expired", "withdrawn");
  }

  @Test
  void erasingAfterAPruneLeavesOtherActorsResults() {
    Harness harness = asking();
    harness.runTool(ANA, PAY.withKey("k"));
    harness.runTool(BEN, PAY.withKey("k"));
    Path archive = folder.resolve("old.jsonl");
    store().audit().export(Instant.parse("2999-01-01T00:00:00Z"), archive, ProgressListener.NONE);
    store().prune(archive, "root", false, ProgressListener.NONE);
    assertThat(store().audit().calls(AuditFilter.ALL).page(AuditCursor.START, 1).rows()).isEmpty();

    assertThat(operations().erase(ROOT, "ana", null).results()).isOne();

    assertThat(((Outcome.Replayed) harness.runTool(ANA, PAY.withKey("k"))).result()).isNull();
    assertThat(((Outcome.Replayed) harness.runTool(BEN, PAY.withKey("k"))).result())
        .isEqualTo("receipt");
  }

  @Test
  void withNoApproversOnlyTheGatesOwnUserApprovesTheirOwnCall() {
    Harness harness = asking(Rule.of("bank.pay on *"));
    String anas = id(harness.runTool(ANA, PAY));

    assertRefused(() -> operations().answer(new Operator("ana"), anas, true, null), "someone else");
    assertThat(operations().answer(approver("ana"), anas, false, null))
        .isEqualTo(ApprovalInbox.Result.RECORDED);

    Operator local = operations().localUser(System.getProperty("user.name"));
    operations().answer(local, id(harness.runTool(CLERK, PAY)), true, null);
    assertThat(harness.runTool(CLERK, PAY).code()).isEqualTo("success");
  }

  @Test
  void onlyAnApproverOfTheGroupWhoIsNotTheActorAnswers() {
    Harness harness = asking(FINANCE);
    String id = id(harness.runTool(ANA, PAY));

    for (boolean yes : List.of(true, false)) {
      assertRefused(
          () -> operations().answer(approver("Ana", "finance"), id, yes, null), "someone else");
      assertRefused(
          () -> operations().answer(approver("sam", "support"), id, yes, null), "cfo or finance");
      assertRefused(() -> operations().answer(ROOT, id, yes, null), "cfo or finance");
      assertRefused(
          () -> operations().answer(new Operator("vi", VIEWER, List.of("finance")), id, yes, null),
          "role approver");
    }
    assertThat(id(harness.runTool(ANA, PAY))).isEqualTo(id);
    assertThat(events()).filteredOn("operator_refused"::equals).hasSize(8);

    operations().answer(FAY, id, true, null);
    assertThat(harness.runTool(ANA, PAY).code()).isEqualTo("success");
  }

  @Test
  void everyMatchingAskMustBeSatisfied() {
    Harness harness =
        asking(
            Rule.of("bank.* on *"),
            FINANCE,
            Rule.of("bank.pay on *").when("args.missing > 1").approvers("risk"));
    String id = id(harness.runTool(ANA, PAY));

    assertRefused(() -> operations().answer(FAY, id, true, null), "risk");
    assertRefused(() -> operations().answer(approver("rob", "risk"), id, true, null), "finance");
    assertThat(operations().answer(approver("bo", "risk", "cfo"), id, true, null))
        .isEqualTo(ApprovalInbox.Result.RECORDED);
  }

  @Test
  void anApprovalGivenBeforeApproversWereNamedDoesNotCount() {
    operations()
        .answer(
            approver("sam"), id(asking(Rule.of("bank.pay on *")).runTool(ANA, PAY)), true, null);

    assertThat(asking(FINANCE).runTool(ANA, PAY).code()).isEqualTo("pending");
  }

  @Test
  void allElseTakesAnAdmin() {
    var terms = new Grants.Terms("clerk", "bank.pay", folder, Duration.ofHours(1), null);
    var credentials = new CredentialOperations(store().journal());

    assertRefused(() -> operations().suspend(FAY, "clerk", null, null), "admin");
    assertRefused(() -> operations().resume(FAY, "clerk", null, null), "admin");
    assertRefused(() -> operations().resolve(FAY, "call_1", true, null), "admin");
    assertRefused(() -> operations().grant(FAY, terms), "admin");
    assertRefused(() -> operations().revokeGrant(FAY, "grant_1", null), "admin");
    assertRefused(() -> operations().erase(FAY, "ana", null), "admin");
    assertRefused(() -> credentials.createKey(FAY, ROOT, Duration.ofHours(1), false), "admin");
  }

  @Test
  void aSuspensionOutlastsARestartAndHoldsRunsAndApprovalsUntilResumed() {
    operations().answer(FAY, id(asking(FINANCE).runTool(ANA, PAY)), true, null);
    Run run =
        asking(FINANCE)
            .startRun(
                ANA, Task.named("look").requires("bank.read on account:shop"), Duration.ofHours(1));
    assertThat(operations().suspend(ROOT, "clerk", null, "secret reason")).isTrue();
    assertThat(operations().suspend(ROOT, "clerk", null, null)).isFalse();
    reopenLedger();
    Harness harness = asking(FINANCE);

    assertThat(assertBlocked(harness.runTool(ANA, PAY), Reason.SUSPENDED).message())
        .doesNotContain("secret");
    assertBlocked(harness.runTool(run.caller(), call("look-up", "shop")), Reason.SUSPENDED);
    assertBlocked(harness.runTool(BEN, PAY.withDryRun(true)), Reason.SUSPENDED);
    assertThatThrownBy(
            () ->
                harness.startRun(
                    ANA,
                    Task.named("look").requires("bank.read on account:shop"),
                    Duration.ofHours(1)))
        .hasMessageContaining("suspended");
    assertThat(reached).isEmpty();

    assertThat(operations().resume(ROOT, "clerk", null, null)).isTrue();
    assertThat(harness.runTool(ANA, PAY).code()).isEqualTo("success");
    assertThat(events()).containsSubsequence("agent_suspended", "agent_resumed");
  }

  @Test
  void anActorsSuspensionHoldsForBoundClaimedAndDefaultActorsAlone() {
    Harness harness = asking();
    operations().suspend(ROOT, "clerk", "ANA", null);
    operations().suspend(ROOT, "clerk", System.getProperty("user.name"), null);

    assertThat(operations().resume(ROOT, "clerk", null, null)).isFalse();
    assertBlocked(harness.runTool(ANA, PAY), Reason.SUSPENDED);
    assertBlocked(harness.runTool(CLERK, PAY.with(Field.ACTOR_ID, "ana")), Reason.SUSPENDED);
    assertBlocked(harness.runTool(CLERK, PAY), Reason.SUSPENDED);
    assertThat(harness.runTool(BEN, PAY).code()).isEqualTo("success");
  }

  @Test
  void conditionsSeeTheGroupsThatTheHostBinds() {
    Agent agent =
        Agent.named("clerk")
            .allow(Rule.of("bank.pay on *").when("'billing' in call.groups"))
            .deny(Rule.of("bank.pay on *").when("'temps' in call.groups"));
    Harness harness = builder(agent, pay(call -> "paid")).build();

    assertThat(harness.runTool(ANA.inGroups(List.of("staff", "billing")), PAY).code())
        .isEqualTo("success");
    assertBlocked(harness.runTool(ANA.inGroups(List.of()), PAY), Reason.CONDITION_FAILED);
    assertBlocked(
        harness.runTool(ANA.inGroups(List.of("billing", "temps")), PAY), Reason.DENIED_BY_RULE);
    assertBlocked(harness.runTool(ANA, PAY), Reason.DENIED_BY_RULE);
  }

  @Test
  void pagesMissNoRequestWhileOthersAreAnswered() {
    Harness harness = asking(Rule.of("bank.pay on *"));
    List<String> asked =
        IntStream.range(0, 5)
            .mapToObj(i -> id(harness.runTool(ANA, call("pay", "shop" + i))))
            .toList();
    List<String> listed = new ArrayList<>();
    String after = null;
    do {
      ApprovalInbox.Page page = operations().approvals(after, 2);
      page.requests().forEach(request -> listed.add(request.id()));
      operations().answer(FAY, listed.getLast(), false, null);
      after = page.next();
    } while (after != null);

    assertThat(listed).containsExactlyInAnyOrderElementsOf(asked);
  }

  @Test
  void erasingAnActorTakesResultsAndRequestsAndFreesNoKey() {
    Harness harness = asking(Rule.of("bank.pay on account:shop2"));
    harness.runTool(ANA, PAY.withKey("k"));
    harness.runTool(BEN, PAY.withKey("k"));
    String anas = id(harness.runTool(ANA, call("pay", "shop2")));
    String bens = id(harness.runTool(BEN, call("pay", "shop2")));

    assertThat(operations().erase(ROOT, "ana", null))
        .isEqualTo(new OperatorActions.Erased(1, 1, List.of()));
    assertThat(operations().erase(ROOT, "ana", null))
        .isEqualTo(new OperatorActions.Erased(0, 0, List.of()));

    var erased = (Outcome.Replayed) harness.runTool(ANA, PAY.withKey("k"));
    assertThat(erased.result()).isNull();
    assertThat(erased.message()).contains("erased");
    assertThat(((Outcome.Replayed) harness.runTool(BEN, PAY.withKey("k"))).result())
        .isEqualTo("receipt");
    assertThat(operations().approval(anas)).isEmpty();
    assertThat(operations().approval(bens)).isPresent();
    assertThat(reached).hasSize(2);
    assertThat(ledger.findTampering()).isEmpty();
  }

  @Test
  void anErasureNamesTheIdsInAnotherLetterCaseWhileTheyHaveData() {
    Harness harness = asking(Rule.of("bank.pay on account:shop2"));
    harness.runTool(ANA, PAY.withKey("k"));
    harness.runTool(BEN, call("pay", "shop2"));

    assertThat(operations().erase(ROOT, "Ana", null))
        .isEqualTo(new OperatorActions.Erased(0, 0, List.of("ana")));
    assertThat(operations().erase(ROOT, "BEN", null))
        .isEqualTo(new OperatorActions.Erased(0, 0, List.of("ben")));
    assertThat(operations().erase(ROOT, "ana", null).results()).isOne();
    assertThat(operations().erase(ROOT, "Ana", null).otherSpellings()).isEmpty();
  }

  @Test
  void redactedFieldsReachNeitherTheCallerNorTheStoredResultNorAnApprover() {
    Tool.Handler charge = call -> Map.of("card", "4111111111111111", "id", 7);
    Tool tool = pay(charge).preview(charge).redacting("card");
    Harness harness = builder(clerk().ask("bank.pay on *"), tool).build();
    String id = id(harness.runTool(ANA, PAY));
    var masked = Map.of("card", "[redacted]", "id", 7);

    assertThat(ApprovalDetails.of(operations().approval(id).orElseThrow()).preview())
        .isEqualTo(masked);
    operations().answer(FAY, id, true, null);
    assertThat(((Outcome.Success) harness.runTool(ANA, PAY.withKey("k"))).result())
        .isEqualTo(masked);
    Harness unredacted = harness(pay(charge));
    assertThat(((Outcome.Replayed) unredacted.runTool(ANA, PAY.withKey("k"))).result())
        .isEqualTo(masked);
  }
}
