package dev.capstile.app.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.CliRun;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.call.Field;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditCommandTest {
  private static final Instant THEN = Instant.parse("2020-03-01T10:00:00Z");

  @TempDir Path folder;
  Path config;
  Path ledger;

  @BeforeEach
  void configure() throws IOException {
    config = Files.writeString(folder.resolve("capstile.yaml"), "version: 1\n");
    ledger = folder.resolve(".capstile/ledger.db");
  }

  @Test
  void aCallIsOneJsonLineWithItsLatestOutcomeAndDetail() {
    record(THEN, new ChainEntry.Intent(call("a")), new ChainEntry.Settled("a", ending("success")));

    assertThat(audit("--json").out().replaceAll("\"chain\":\"\\w+\",", ""))
        .isEqualTo(
            """
            {"seq":1,"time":"2020-03-01T10:00:00.000Z","callId":"a","agentId":"agent-a",\
            "tool":"tool-a","effect":"write","argsHash":"0123456789abcdef","outcome":"success",\
            "reason":null,"needs":[{"cap":"x"}],"policyHash":"p","door":"cli","durationMs":1.500,\
            "actorId":"actor-a","workspaceId":null,"documentId":null,"sessionId":null,\
            "runId":"run-a","toolCallId":null,"traceId":"trace-a","idempotencyKey":null,\
            "dryRun":false,"message":"done"}
            """);
    assertThat(audit().out()).containsPattern("agent-a +actor-a +tool-a +0123456789ab +success");
  }

  @Test
  void eachFilterNarrowsTheListing() {
    record(THEN, answered("a"));
    record(Instant.now(), new ChainEntry.Intent(call("b")));

    for (String flag : List.of("agent", "actor", "tool", "run", "trace")) {
      assertThat(ids("--" + flag, flag + "-b")).as(flag).containsExactly("b");
    }
    // No process holds a lease on it, so the write reads unknown.
    assertThat(ids("--outcome", "Unknown")).containsExactly("b");
    assertThat(ids("--since", "2h")).containsExactly("b");
    assertThat(ids("--until", "2020-03-02")).containsExactly("a");
    assertThat(ids("--since", "2020-03-01T11:00:00+01:00")).containsExactly("a", "b");
    assertThat(ids("--until", "2020-03-01T10:00:00Z")).isEmpty();
    assertThat(ids("--last", "1")).containsExactly("b");
    assertThat(ids("--last", "1", "--agent", "agent-a")).containsExactly("a");
    assertThat(ids("--last", "0")).isEmpty();
  }

  @Test
  void aFlagThatCannotMeanAnythingIsRefusedByName() {
    for (String flags :
        List.of(
            "--outcome denied",
            "--since yesterday",
            "--last -1",
            "--events --tool t",
            "--agent a verify",
            "--follow --outcome running")) {
      CliRun run = audit(flags.split(" "));
      assertThat(run.code()).as(flags).isEqualTo(2);
      assertThat(run.err()).contains(flags.split(" ", 2)[0]);
    }
  }

  @Test
  void eventsAreListedApartFromCalls() {
    record(
        THEN,
        answered("a"),
        new ChainEntry.Event("policy_changed", null, "ops", Map.of("to", "p")));

    assertThat(ids()).containsExactly("a");
    assertThat(audit("--events", "--json", "--actor", "ops").json())
        .containsAllEntriesOf(Map.of("seq", 2, "type", "policy_changed", "by", "ops", "to", "p"));
    assertThat(audit("--events").out()).contains("policy_changed");
  }

  @Test
  void aReaderThatResumesAfterAnyLineGetsExactlyTheRest() {
    record(
        THEN,
        new ChainEntry.Intent(call("a")),
        new ChainEntry.Settled("a", ending("allowed")),
        new ChainEntry.Event("agent_suspended", "agent-a", "ops", Map.of()),
        answered("b"));
    String early = audit("--all", "--json").out();
    record(THEN, new ChainEntry.Settled("a", ending("success")));

    CliRun all = audit("--all", "--json");
    List<String> lines = all.out().lines().toList();
    assertThat(all.out()).startsWith(early);
    assertThat(all.jsonLines())
        .extracting(
            line ->
                line.get("record")
                    + " "
                    + line.get("agentId")
                    + " "
                    + line.getOrDefault("outcome", line.get("type")))
        .containsExactly(
            "call agent-a allowed",
            "event agent-a agent_suspended",
            "call agent-b success",
            "call agent-a success");
    for (int i = 0; i < lines.size(); i++) {
      String cursor = (String) all.jsonLines().get(i).get("cursor");
      assertThat(audit("--json", "--after", cursor).out().lines())
          .containsExactlyElementsOf(lines.subList(i + 1, lines.size()));
    }
    assertThat(audit("--all", "--last", "1", "--json").out().lines())
        .containsExactly(lines.getLast());
    assertThat(audit("--all", "--agent", "agent-a").out())
        .contains("allowed", "agent_suspended")
        .doesNotContain("tool-b");
  }

  @Test
  void aCursorThatWouldHideAGapIsRefused() {
    record(THEN, answered("a"), answered("b"));
    String first = (String) audit("--all", "--json").jsonLines().getFirst().get("cursor");
    String archive = folder.resolve("old.jsonl.gz").toString();
    assertThat(audit("export", "--before", "2021-01-01", archive).code()).isZero();
    assertThat(audit("prune", archive).code()).isZero();

    assertThat(audit("--after", first).err()).contains("were pruned");
    assertThat(audit("--after", first + "00").err()).contains("past the end");
    assertThat(audit("--after", "7").err()).contains("not a cursor");
    assertThat(audit("--all").out()).contains("entries_pruned");
  }

  @Test
  void aMissingLedgerListsAsEmptyButDoesNotVerifyAndIsNotCreated() {
    assertThat(audit()).isEqualTo(new CliRun(0, "", "No calls found.\n"));
    assertThat(audit("verify").code()).isEqualTo(2);
    assertThat(audit("checkpoint").err()).contains("there is no ledger");
    assertThat(ledger.getParent()).doesNotExist();
  }

  @Test
  void followPrintsACallOnceItHasEndedAndStopsQuietlyAtAClosedPipe() throws Exception {
    record(THEN, new ChainEntry.Intent(call("slow")), answered("quick"));
    var seen = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    OutputStream twoLines =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            if (seen.toString(UTF_8).chars().filter(c -> c == '\n').count() == 2) {
              throw new IOException("Broken pipe");
            }
            seen.write(b);
          }
        };
    var terminal = new Terminal(InputStream.nullInputStream(), twoLines, err);
    var following =
        new FutureTask<>(() -> Cli.run(terminal, "audit", "-c", "" + config, "-f", "--json"));
    Thread.ofPlatform().daemon().start(following);

    await().atMost(Duration.ofMinutes(1)).until(() -> seen.size() > 0);
    record(THEN, new ChainEntry.Settled("slow", ending("error")), answered("unread"));

    assertThat(following.get(1, TimeUnit.MINUTES)).isEqualTo(ExitCode.CLOSED_PIPE);
    assertThat(new CliRun(0, seen.toString(UTF_8), "").jsonLines())
        .extracting(line -> line.get("callId") + " " + line.get("outcome"))
        .containsExactly("quick success", "slow error");
    assertThat(err.size()).isZero();
  }

  @Test
  void tamperingExits3AndIsNotSigned() throws SQLException {
    record(THEN, answered("a"), answered("b"));
    assertThat(audit("verify", "--json").json()).containsEntry("entries", 2);
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + ledger);
        var statement = connection.createStatement()) {
      statement.executeUpdate("UPDATE entries SET tool = 'other' WHERE seq = 2");
    }

    CliRun verify = audit("verify", "--json");
    assertThat(verify.code()).isEqualTo(3);
    assertThat(verify.json()).containsEntry("ok", false).containsEntry("seq", 2);
    assertThat(audit("checkpoint").code()).isEqualTo(3);
  }

  @Test
  void aCheckpointFileIsReadHoweverItWasSaved() throws IOException {
    record(THEN, answered("a"));
    String first = audit("checkpoint").out();
    record(THEN, answered("b"));
    String second = audit("checkpoint").out();
    String pretty =
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(Json.parse(second));
    String saved = (first + pretty).replace("\n", "\r\n");

    assertThat(first).hasLineCount(1);
    assertThat(verify(("\uFEFF" + saved).getBytes(UTF_8)).out()).contains("checkpoints: 2");
    assertThat(verify(saved.getBytes(UTF_16)).out()).contains("checkpoints: 2");
    assertThat(verify(saved.replace("2,", "1,").getBytes(UTF_8)).code()).isEqualTo(3);
    assertThat(verify(new byte[0]).err()).contains("holds no checkpoint");
    assertThat(verify(first.substring(0, 40).getBytes(UTF_8)).code()).isEqualTo(2);
  }

  private CliRun verify(byte[] checkpoints) throws IOException {
    return audit("verify", "--checkpoint", "" + Files.write(folder.resolve("kept"), checkpoints));
  }

  private CliRun audit(String... args) {
    return CliRun.of(Stream.concat(Stream.of("audit", "-c", config), Stream.of(args)).toArray());
  }

  private List<Object> ids(String... flags) {
    CliRun run = audit(Stream.concat(Stream.of("--json"), Stream.of(flags)).toArray(String[]::new));
    assertThat(run.err()).isEmpty();
    return run.jsonLines().stream().map(line -> line.get("callId")).toList();
  }

  private void record(Instant time, ChainEntry... entries) {
    try (Store store = SqliteStore.open(ledger, Clock.fixed(time, ZoneOffset.UTC))) {
      List.of(entries).forEach(store.journal()::append);
    }
  }

  private static ChainEntry answered(String id) {
    return new ChainEntry.Answered(call(id), ending("success"));
  }

  private static CallRecord call(String id) {
    return new CallRecord(
        id,
        "cli",
        "agent-" + id,
        "tool-" + id,
        "write",
        "0123456789abcdef",
        Map.of(
            Field.ACTOR_ID,
            "actor-" + id,
            Field.RUN_ID,
            "run-" + id,
            Field.TRACE_ID,
            "trace-" + id),
        false,
        "p",
        Map.of("needs", List.of(Map.of("cap", "x")), "reason", "cannot replace a field"));
  }

  private static RecordedOutcome ending(String outcome) {
    return new RecordedOutcome(
        outcome, null, Duration.ofNanos(1_500_000), Map.of("message", "done"));
  }
}
