package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator does on one node holds on another, with only PostgreSQL between them. */
class TwoNodesTest {
  private static final Deque<AutoCloseable> OPENED = new ArrayDeque<>();

  private static Postgres database;
  private static RecordingService webhook;
  private static RecordingService answers;
  private static ConsoleFixture here;
  private static ConsoleFixture there;

  /** Signed in here, and browsing there. */
  private static ConsoleClient ana;

  @BeforeAll
  static void start(@TempDir Path one, @TempDir Path other) throws IOException {
    database = closedLater(new Postgres());
    webhook = closedLater(RecordingService.start(_ -> RecordingService.Response.ok("")));
    answers = closedLater(RecordingService.start(_ -> RecordingService.Response.ok("")));
    String shared =
        """
          temp: {}
        store: %s
        alerts:
          group_for: 1s
          webhooks:
            team: {url: "%s", format: slack}
            program:
              url: "%s"
              secret: whsec_bm90IGEgc2VjcmV0LCBvbmx5IGEgZml4dHVyZQ==
              types: [approval.answered]
        """
            .formatted(database.url(), webhook.url(), answers.url());
    here = closedLater(new ConsoleFixture(one, shared));
    there = closedLater(new ConsoleFixture(other, shared));
    here.gate.watch();
    there.gate.watch();
    ConsoleClient session =
        ConsoleClient.stranger(here.door.url()).signIn(there.run("operator", "create", "ana"));
    ana = new ConsoleClient(there.door.url(), session.cookie(), session.proof());
  }

  @AfterAll
  static void stop() throws Exception {
    while (!OPENED.isEmpty()) {
      OPENED.pop().close();
    }
  }

  @Test
  void anApprovalIsAnnouncedOnceAnsweredElsewhereAndUsedOnce() {
    String id = ((Outcome.Pending) here.refund("1", 500)).approvalId();
    eventually(() -> alertsOf(id) > 0);
    assertThat(ana.get("/approvals").body()).contains(id);

    ana.post("/approvals/" + id, "answer=yes");

    assertThat(here.refund("1", 500)).isInstanceOf(Outcome.Success.class);
    assertThat(there.refund("1", 500)).isInstanceOf(Outcome.Replayed.class);
    assertThat(here.refundsOn("1") + there.refundsOn("1")).isOne();
    eventually(() -> !here.run("alerts", "--json").contains("queued"));
    assertThat(alertsOf(id)).isOne();
  }

  @Test
  void eachAnswerIsToldInAnAlertOfItsOwn() {
    String yes = ((Outcome.Pending) here.refund("3", 500)).approvalId();
    String no = ((Outcome.Pending) here.refund("4", 500)).approvalId();

    ana.post("/approvals/" + yes, "answer=yes");
    ana.post("/approvals/" + no, "answer=no");

    await()
        .atMost(RunningProcess.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(answers.received())
                    .map(post -> post.body().at("/data/examples/0"))
                    .map(
                        told ->
                            told.path("approvalId").asString()
                                + " "
                                + told.path("approval").asString())
                    .containsOnlyOnce(yes + " approved", no + " rejected"));
  }

  @Test
  void anUnknownWriteIsResolvedElsewhereAndThenPrunedWithAllChains() {
    String write = here.refund(ConsoleFixture.LOST_ORDER, 5).callId();
    eventually(() -> alertsOf(write) > 0);
    assertThat(ana.get("/unknown").body()).contains(write);
    assertThat(there.run("report")).contains("unknown");

    ana.post("/unknown/" + write, "answer=yes");

    assertThat(here.causers("call_resolved")).containsExactly("ana");
    assertThat(ana.get("/calls").body()).contains(write);
    assertThat(ana.get("/calls/" + write).body()).contains("Deciding rule");
    assertThat(ana.get("/agents/support").body())
        .containsPattern("capstile.yaml:11</small></td><td><a [^>]+>[1-9]");
    assertThat(ana.get("/").statusCode()).isEqualTo(200);

    String archive = here.folder.resolve("old.jsonl.gz").toString();
    here.run("audit", "export", "--before", "2999-01-01", archive);
    eventually(() -> prunes(archive));

    assertThat(there.run("audit", "--json")).doesNotContain(write);
    there.run("audit", "verify", "--archive", archive);
    assertThat(there.refund(ConsoleFixture.LOST_ORDER, 5)).isInstanceOf(Outcome.Replayed.class);
    assertThat(ana.get("/").statusCode()).isEqualTo(200);
  }

  @Test
  void aTokenAndAGrantFromElsewhereHoldUntilTheyAreRevoked() {
    var token = Json.MAPPER.readTree(here.run("token", "create", "--agent", "temp", "--json"));
    String bearer = "Bearer " + token.get("token").asString();
    Callable<String> tools = () -> ana.get("/v1/tools", "Authorization", bearer).body();

    String grant = here.run("grant", "--agent", "temp", "shop.refund", "--ttl", "1h", "--json");
    eventually(() -> tools.call().contains("shop__refund"));
    here.run("revoke", Json.MAPPER.readTree(grant).get("id").asString());
    eventually(() -> !tools.call().contains("shop__refund"));
    here.run("token", "revoke", token.get("id").asString());
    eventually(() -> tools.call().contains("unauthenticated"));
  }

  @Test
  void theConsoleAndTheAlertsGoOnAfterACrashOfTheDatabase() {
    database.crash();
    try {
      assertThat(ana.get("/").statusCode()).isEqualTo(503);
    } finally {
      database.start();
    }
    for (ConsoleFixture node : List.of(here, there)) {
      var console = new ConsoleClient(node.door.url(), ana.cookie(), ana.proof());
      eventually(() -> console.get("/").statusCode() == 200);
    }

    String id = ((Outcome.Pending) here.refund("2", 500)).approvalId();
    eventually(() -> alertsOf(id) > 0);
  }

  /** A prune is refused until the alerts have seen the entries. */
  private static boolean prunes(String archive) {
    return InProcessCli.run(there.folder, "audit", "prune", archive).exitCode() == 0;
  }

  private static long alertsOf(String id) {
    return webhook.received().stream().filter(post -> post.body().toString().contains(id)).count();
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(RunningProcess.PATIENCE).until(condition);
  }

  private static <T extends AutoCloseable> T closedLater(T resource) {
    OPENED.push(resource);
    return resource;
  }
}
