package dev.capstile.gateway.door.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Field;
import dev.capstile.gateway.door.http.HttpDoorFixture.Answer;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RunRoutesTest {
  private static final String RUNS = "/v1/runs";
  private static final String PREFLIGHT = "/v1/preflight";
  private static final String ALL = "{'caps':['doc.edit on doc:**']}";
  private static final String PLAN = "{'task':'edit-one','params':{'name':'plan'}}";

  private HttpDoorFixture rig;
  private String root;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    rig = new HttpDoorFixture(folder, "", HttpLimits::of);
    root = rig.token(Identity.of("editor"));
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void runAllowsOnlyWhatItsTaskAndItsAgentBothAllow() {
    Answer started = post(root, RUNS, PLAN);
    String run = started.text("token");

    assertThat(started.header("Cache-Control")).isEqualTo("no-store");
    assertThat(edit(run, "plan").gist()).isEqualTo("200 success");
    assertThat(rig.ran.getFirst().get(Field.RUN_ID)).isEqualTo(started.text("runId"));
    assertThat(edit(run, "other").gist()).isEqualTo("403 outside_task");
    assertThat(edit(start(root, ALL), "secret").gist()).isEqualTo("403 denied_by_rule");
    assertThat(rig.ran).hasSize(1);
  }

  @Test
  void runStartsANarrowerRunButNoWiderOne() {
    String narrow = start(start(root, ALL), "{'caps':['doc.edit on doc:p*']}");
    Answer wider = post(narrow, RUNS, ALL);

    assertThat(edit(start(narrow, PLAN), "plan").gist()).isEqualTo("200 success");
    assertThat(edit(narrow, "other").gist()).isEqualTo("403 outside_task");
    assertThat(wider.response().statusCode()).isEqualTo(403);
    assertThat(wider.json().get("missing").toString()).isEqualTo("[\"doc.edit on doc:**\"]");
    assertThat(post(root, RUNS, "{'caps':['notes.erase']}").json().get("missing")).hasSize(1);
    assertThat(rig.store.tokens().all()).filteredOn(token -> token.run() != null).hasSize(3);
  }

  @Test
  void runLastsItsTtlButNeverLongerThanItsParent() {
    Instant before = Instant.now().minusSeconds(1);
    Answer parent = post(root, RUNS, with(ALL, "'ttl':600"));
    Instant end = Instant.parse(parent.text("expiresAt"));

    assertThat(end).isBetween(before.plusSeconds(600), Instant.now().plusSeconds(600));
    for (String body : List.of(PLAN, with(PLAN, "'ttl':'2h'"))) {
      assertThat(Instant.parse(post(parent.text("token"), RUNS, body).text("expiresAt")))
          .isEqualTo(end);
    }
    assertThat(Instant.parse(post(root, RUNS, with(ALL, "'ttl':'300d'")).text("expiresAt")))
        .isBefore(Instant.now().plusSeconds(3600));
    awaitEnd(start(root, with(ALL, "'ttl':'200ms'")));
  }

  @Test
  void runBindsItsIdAndWhatItsParentBinds() {
    String ann = rig.token(Identity.of("editor").bind(Field.ACTOR_ID, "ann"));
    String run = start(start(ann, with(ALL, "'actorId':'ann'")), PLAN);

    for (String claim : List.of("'actorId':'bob'", "'runId':'mine'")) {
      assertThat(post(run, HttpDoorFixture.CALL, with("{'toolName':'read'}", claim)).gist())
          .isEqualTo("403 identity_mismatch");
    }
  }

  @Test
  void onlyATrustedTokenBindsMoreAndTrustDoesNotPassDown() {
    String host =
        rig.token(new AgentTokens.Terms(Identity.of("editor"), Duration.ofHours(1), null, true));
    String hostOfW =
        rig.token(
            new AgentTokens.Terms(
                Identity.of("editor").bind(Field.WORKSPACE_ID, "w"),
                Duration.ofHours(1),
                null,
                true));
    String forBob = with(ALL, "'actorId':'bob'");
    String inX = with(ALL, "'workspaceId':'x'");
    String run = start(host, forBob);

    assertThat(
            Stream.of(
                post(root, RUNS, forBob),
                post(root, PREFLIGHT, forBob),
                rig.postAs(root, RUNS, ALL, "x-capstile-actor-id", "bob"),
                post(run, RUNS, inX),
                post(hostOfW, RUNS, inX),
                edit(run, "plan")))
        .allSatisfy(answer -> assertThat(answer.gist()).isEqualTo("403 identity_mismatch"));
    assertThat(
            post(
                    run,
                    HttpDoorFixture.CALL,
                    "{'toolName':'edit','args':{'name':'a'},'dryRun':true,'workspaceId':'w','sessionId':'s','toolCallId':'c','traceId':'t'}")
                .gist())
        .isEqualTo("200 dry_run");
    assertThat(rig.audit().getLast().call().fields()).containsEntry(Field.ACTOR_ID, "bob");
  }

  @Test
  void revokingARunEndsAllBelowItAndNothingElse() {
    Answer parent = post(root, RUNS, ALL);
    String grandchild = start(start(parent.text("token"), ALL), PLAN);
    String sibling = start(root, PLAN);
    assertThat(edit(grandchild, "plan").gist()).isEqualTo("200 success");

    new CredentialOperations(rig.store.journal())
        .revokeToken(new Operator("test"), parent.text("runId"));

    // The gateway's cache may not know yet, but the commit does.
    assertThat(post(grandchild, RUNS, PLAN).gist()).isEqualTo("401 unauthenticated");
    awaitEnd(grandchild);
    assertThat(edit(sibling, "plan").gist()).isEqualTo("200 success");
    assertThat(edit(root, "plan").gist()).isEqualTo("200 success");
  }

  @Test
  void noRunThatRacesARevocationSurvivesIt() {
    Answer parent = post(root, RUNS, ALL);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 20; i++) {
        threads.execute(() -> post(parent.text("token"), RUNS, PLAN));
      }
      start(parent.text("token"), PLAN);
      new CredentialOperations(rig.store.journal())
          .revokeToken(new Operator("test"), parent.text("runId"));
    }
    assertThat(rig.store.tokens().all())
        .filteredOn(token -> token.run() != null)
        .hasSizeGreaterThan(1)
        .allMatch(token -> token.revoked() != null);
  }

  @Test
  void runCannotReadItsParentsOrItsSiblingsCalls() {
    String parent = start(root, ALL);
    String run = start(parent, PLAN);

    for (String other : List.of(root, parent, start(parent, PLAN))) {
      assertThat(get(run, "/v1/calls/" + edit(other, "plan").text("callId")).gist())
          .isEqualTo("404 unknown_call");
    }
    assertThat(get(run, "/v1/calls/" + edit(run, "plan").text("callId")).gist())
        .isEqualTo("200 success");
  }

  @Test
  void approvalIsBoundToTheRunThatAskedForIt() {
    String run = start(root, ALL);
    Answer asked = edit(run, "law");
    assertThat(asked.gist()).isEqualTo("202 pending");

    rig.approve(asked.text("approvalId"));

    for (String other : List.of(root, start(root, ALL), start(run, ALL))) {
      assertThat(edit(other, "law").gist()).isEqualTo("202 pending");
    }
    assertThat(edit(run, "law").gist()).isEqualTo("200 success");
  }

  @Test
  void auditShowsTheChainAndNoToken() {
    Answer parent = post(root, RUNS, ALL);
    Answer child = post(parent.text("token"), RUNS, PLAN);
    edit(child.text("token"), "plan");
    var events =
        rig.store.audit().events(AuditFilter.ALL).page(AuditCursor.START, 100).rows().stream()
            .map(AuditedEvent::event)
            .toList();

    assertThat(events)
        .filteredOn(event -> event.type().equals("run_started"))
        .hasSize(2)
        .last()
        .asString()
        .contains(parent.text("runId"), child.text("runId"), "edit-one");
    assertThat(rig.audit().getLast().toString())
        .contains(parent.text("runId"), child.text("runId"));
    assertThat(events.toString()).doesNotContain("capstile_");
  }

  @Test
  void preflightStartsNothingAndTellsOnlyOfTheAgentsOwnRules() {
    Answer report = post(root, PREFLIGHT, "{'caps':['doc.edit on doc:plan','notes.erase']}");

    assertThat(report.response().statusCode()).isEqualTo(200);
    assertThat(report.json().get("missing").toString())
        .contains("notes.erase")
        .doesNotContain("plan");
    assertThat(report.response().body())
        .doesNotContain("notes.use", "writer", "capstile.yaml", "hidden");
    assertThat(rig.store.tokens().all()).allMatch(token -> token.run() == null);
  }

  @Test
  void badRequestStartsNothing() {
    for (String body :
        List.of(
            "[]",
            "{}",
            "{'task':'nothing'}",
            "{'task':'edit-one'}",
            "{'task':7}",
            "{'caps':'doc.edit'}",
            "{'caps':[null]}",
            "{'caps':['doc.edit on']}",
            "{'task':'edit-one','params':{'name':['a']}}",
            with(ALL, "'task':'edit-one'"),
            with(ALL, "'params':{'a':'b'}"),
            with(ALL, "'agent':'writer'"),
            with(ALL, "'ttl':0"),
            with(ALL, "'ttl':-5"),
            with(ALL, "'ttl':'soon'"),
            with(ALL, "'actorId':'a\\nb'"))) {
      assertThat(post(root, RUNS, body).response().statusCode()).as("%.60s", body).isEqualTo(400);
    }
    assertThat(post(root, RUNS, "{'caps':['doc.edit on doc:" + "x".repeat(100_000) + "']}").gist())
        .isEqualTo("413 too_large");
    assertThat(rig.store.tokens().all()).allMatch(token -> token.run() == null);
  }

  @Test
  void callThatPrefersToWaitRunsOnceApproved() {
    var waiting = waitingCall();
    rig.approve(new ApprovalInbox(rig.store.journal()).pending().getFirst().id());

    assertThat(waiting.join().gist()).isEqualTo("200 success");
    assertThat(edit(root, "law", "Prefer", "wait=1").gist()).isEqualTo("202 pending");
    assertThat(edit(root, "law", "Prefer", "wait=ever").gist()).isEqualTo("202 pending");
  }

  @Test
  void drainAnswersAWaitingCallAsPending() {
    var waiting = waitingCall();
    rig.gate.stopTakingCalls();
    rig.door.drain();

    assertThat(waiting.join().gist()).isEqualTo("202 pending");
  }

  private CompletableFuture<Answer> waitingCall() {
    var call =
        CompletableFuture.supplyAsync(
            () -> edit(root, "law", "Prefer", "return=minimal, Wait=99999999999999999999"),
            Thread::startVirtualThread);
    await(() -> !new ApprovalInbox(rig.store.journal()).pending().isEmpty());
    return call;
  }

  private void awaitEnd(String token) {
    await(() -> get(token, "/v1/tools").gist().equals("401 unauthenticated"));
  }

  private static void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(Thread.interrupted()).as("timed out").isFalse();
      LockSupport.parkNanos(20_000_000);
    }
  }

  private String start(String token, String body) {
    Answer answer = post(token, RUNS, body);
    assertThat(answer.response().statusCode()).as(answer.text("message")).isEqualTo(200);
    return answer.text("token");
  }

  private Answer edit(String token, String name, String... headers) {
    String call =
        "{'toolName':'edit','args':{'name':'%s'},'idempotencyKey':'%s',%s}"
            .formatted(name, UUID.randomUUID(), HttpDoorFixture.FIELDS);
    return rig.postAs(
        token,
        HttpDoorFixture.CALL,
        token.equals(root) ? call : call.replace("'runId':'r',", ""),
        headers);
  }

  private Answer post(String token, String path, String body) {
    return rig.described(path, rig.postAs(token, path, body));
  }

  private Answer get(String token, String path) {
    return rig.send(rig.request(path).setHeader("Authorization", "Bearer " + token));
  }

  private static String with(String object, String member) {
    return "{" + member + "," + object.substring(1);
  }
}
