package dev.capstile.e2e.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.RecordingService.Response;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.gateway.upstream.oauth.FixtureSignIn;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.Store;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Whatever an earlier version stored opens whole, and means what it meant. See {@link
 * FixtureContents}.
 */
class StoredDataTest {
  private static final String FIXTURES = "dev.capstile.e2e.compatibility.StoredFixture#all";

  @TempDir Path folder;
  private FixtureInstallation site;
  private JsonNode kept;

  @ParameterizedTest
  @MethodSource(FIXTURES)
  void noMigrationHasChanged(StoredFixture fixture) throws Exception {
    assertThat(StoredFixture.migrations())
        .withFailMessage(
            """
            A migration script is not as version %s had it.
            If that version is released, undo the edit and add a script. If not, run
              %s
            """,
            fixture.version(), StoredFixture.COMMAND)
        .containsAll(Files.readAllLines(fixture.file("migrations.sha256")));
  }

  @Test
  void eachMigrationHasAFixture() throws Exception {
    List<String> covered = new ArrayList<>();
    for (StoredFixture fixture : StoredFixture.all()) {
      covered.addAll(Files.readAllLines(fixture.file("migrations.sha256")));
    }
    assertThat(covered)
        .withFailMessage(
            "No fixture was written with the latest schema. Run%n  %s", StoredFixture.COMMAND)
        .contains(StoredFixture.migrations().getLast());
  }

  @ParameterizedTest
  @MethodSource(FIXTURES)
  void aConfigurationLoadsAndDecidesAsBefore(StoredFixture fixture) throws IOException {
    Files.copy(fixture.file("every-key.yaml"), folder.resolve("capstile.yaml"));
    Files.copy(fixture.file("hash.key"), folder.resolve("hash.key"));

    String printed = InProcessCli.run(folder, "check", "--json").assertExit(0).out();

    assertThat(Json.MAPPER.readTree(printed).path("passed").asInt()).isPositive();
  }

  static Stream<Arguments> ledgers() throws IOException {
    return StoredFixture.all().stream()
        .flatMap(
            fixture -> FixtureDatabase.KINDS.stream().map(kind -> Arguments.of(fixture, kind)));
  }

  @ParameterizedTest
  @MethodSource("ledgers")
  void aLedgerOpensWholeAndCarriesOn(StoredFixture fixture, String kind) throws Exception {
    StoredFixture.copy(fixture.file(kind), folder);
    kept = Json.MAPPER.readTree(folder.resolve("kept.json"));
    try (var opened = new FixtureInstallation(folder, kind, _ -> Response.ok("again"))) {
      site = opened;
      commandsPrintAllThatTheyDid();
      summariesAgreeWithTheEntries();
      noWriteRunsAgain();
      approvalsGrantsAndLimitsHold();
      if (kept.has("suspended")) { // Version 0.1.0 had none of these.
        sessionsSuspensionsAndSignInsHold();
      }
      credentialsWorkAndAlertsGoOut();
      site.rewordTool();
      assertAnswer("tool_changed", site.call("support", "notes__read", Map.of("note", "todo")));
      theOldKeySignsTheLongerChain();
    }
  }

  private void commandsPrintAllThatTheyDid() {
    Json.MAPPER
        .readTree(folder.resolve("printed.json"))
        .forEachEntry(
            (command, before) ->
                assertHolds(command, Json.MAPPER.valueToTree(site.list(command)), before));
  }

  private void summariesAgreeWithTheEntries() throws SQLException {
    String report = "report --since 2020-01-01 --until 2100-01-01";
    List<JsonNode> summarized = site.list(report);
    site.database.execute("DELETE FROM summaries");
    assertThat(summarized).isNotEmpty().isEqualTo(site.list(report));
  }

  private void noWriteRunsAgain() {
    JsonNode paid = site.refund("paid", 10);
    assertAnswer("replayed", paid);
    assertThat(paid.path("firstCallId")).isEqualTo(kept.path("paid"));
    assertThat(paid.path("result"))
        .isEqualTo(Json.MAPPER.readTree(Json.write(FixtureInstallation.refundOf("paid", 10))));
    assertAnswer("key_reused", site.refund("paid", 11));
    assertAnswer("replayed", site.refund("archived", 5));
    assertAnswer("replayed", site.refund("refused", 10));
    assertAnswer("replayed", site.refund("found", 10));
    assertAnswer("replayed", site.refund("used", 500));
    assertAnswer("replayed", site.call("support", "shop__ship", Map.of("order", "a")));
    assertAnswer("unknown", site.refund("crashed", 1));
    JsonNode lost = site.refund("lost", 10);
    assertAnswer("unknown", lost);
    assertThat(site.service.received()).isEmpty();

    site.out("resolve --did-not-happen " + lost.path("callId").asString());
    assertAnswer("success", site.refund("lost", 10));
  }

  private void approvalsGrantsAndLimitsHold() {
    assertAnswer("success", site.refund("approved", 500));
    assertAnswer("approval_rejected", site.refund("rejected", 500));
    assertThat(site.refund("waiting", 500).path("approvalId")).isEqualTo(kept.path("waiting"));
    site.out("approve " + kept("waiting"));
    assertAnswer("success", site.refund("waiting", 500));
    assertAnswer(
        "success", site.call("temp", "shop__refund", FixtureInstallation.refundOf("granted", 2)));
    assertAnswer(
        "out_of_scope",
        site.call("temp", "shop__refund", FixtureInstallation.refundOf("revoked", 2)));
    assertAnswer("limit_reached", site.call("support", "shop__ship", Map.of("order", "c")));
  }

  private void sessionsSuspensionsAndSignInsHold() {
    assertAnswer(
        "pending", site.call("reader", "shop__refund", FixtureInstallation.refundOf("next", 1)));
    assertAnswer("suspended", site.call(kept("suspended"), "notes__read", Map.of("note", "todo")));
    try (Store store = site.installation().openStore()) {
      assertThat(FixtureSignIn.storedRefreshToken(store)).isEqualTo(FixtureSignIn.REFRESH_TOKEN);
    }
  }

  private void credentialsWorkAndAlertsGoOut() throws IOException {
    String queued =
        site.list("alerts --failed").stream()
            .filter(alert -> alert.path("state").asString().equals("queued"))
            .findFirst()
            .orElseThrow()
            .path("id")
            .asString();
    try (FixtureInstallation.Serving serving = site.serve()) {
      String call = "/v1/tools/call";
      assertAnswer(
          "replayed",
          serving.post(call, kept("runToken"), FixtureInstallation.refundOverHttp("in-run")));
      assertAnswer(
          "outside_task",
          serving.post(call, kept("runToken"), FixtureInstallation.refundOverHttp("x")));
      assertAnswer("unauthenticated", serving.post(call, kept("revokedToken"), "{}"));
      assertThat(
              serving
                  .get("/v1/calls/" + kept("paid"), "Authorization", "Bearer " + kept("token"))
                  .body())
          .contains("9007199254740993");
      // The session's proof was not kept. Its cookie gets the page that would send the proof.
      assertThat(serving.get("/approvals", "Cookie", kept("cookie")).body())
          .contains("id=\"loading\"")
          .doesNotContain(kept("waiting"));
      assertThat(
              Stream.of(
                      serving.get("/", "Cookie", kept("cookie")),
                      serving.get("/metrics", "Authorization", "Bearer " + kept("metricsKey")),
                      serving.signIn(kept("operatorKey")),
                      serving.signIn(kept("link")),
                      serving.signIn(kept("revokedKey")))
                  .map(HttpResponse::statusCode))
          .containsExactly(200, 200, 200, 200, 401);
      assertThat(site.out("operator list").lines().filter(line -> line.contains("dana")))
          .isNotEmpty()
          .allMatch(line -> line.contains(" admin"));
      await()
          .atMost(RunningProcess.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(site.service.received())
                      .anyMatch(sent -> queued.equals(sent.headers().getFirst("webhook-id"))));
    }
  }

  private void theOldKeySignsTheLongerChain() throws IOException {
    Path file = folder.resolve("checkpoints.jsonl");
    Files.writeString(file, Files.readString(file) + site.out("audit checkpoint") + "\n");

    site.out("audit verify --checkpoint ./checkpoints.jsonl --archive ./archive.jsonl.gz");
    assertThat(
            Files.readAllLines(file).stream()
                .map(Json.MAPPER::readTree)
                .map(line -> line.get("publicKey"))
                .distinct())
        .hasSize(1);
  }

  private String kept(String name) {
    return kept.required(name).asString();
  }

  private static void assertAnswer(String expected, HttpResponse<String> response) {
    assertAnswer(expected, Json.MAPPER.readTree(response.body()));
  }

  /** By its reason if it is a block, and otherwise by its outcome. */
  private static void assertAnswer(String expected, JsonNode answer) {
    assertThat(answer.path("reason").asString(answer.path("outcome").asString("")))
        .as("%s", answer)
        .isEqualTo(expected);
  }

  /** Equal, except that an object may have gained members. */
  private static void assertHolds(String where, JsonNode now, JsonNode before) {
    if (before.isObject()) {
      before.forEachEntry((key, value) -> assertHolds(where + "." + key, now.path(key), value));
    } else if (before.isArray() && now.size() == before.size()) {
      for (int i = 0; i < before.size(); i++) {
        assertHolds(where + "[" + i + "]", now.path(i), before.get(i));
      }
    } else {
      assertThat((Object) now).as(where).isEqualTo(before);
    }
  }
}
