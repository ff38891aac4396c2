package dev.capstile.app.cli.learn;

import static dev.capstile.app.cli.learn.AuditHistoryFixture.call;
import static dev.capstile.app.cli.learn.AuditHistoryFixture.read;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.Task;
import dev.capstile.app.cli.CliRun;
import dev.capstile.app.wiring.Installation;
import dev.capstile.call.Call;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
  @TempDir Path folder;
  AuditHistoryFixture office;

  @BeforeEach
  void open() {
    office = new AuditHistoryFixture(folder);
  }

  @Test
  void changesAreGroupedAndExitWithThree() throws IOException {
    office.work(
        agent("allow: [doc.read on doc:a/*]"),
        gate -> read(gate, "a/1", "a/2", "a/3", "a/same", "b"));
    String candidate =
        "allow: [doc.read on doc:a/same, doc.read on doc:b], ask: [doc.read on doc:a/3]";

    assertThat(replay(candidate))
        .containsExactly("2 allow>deny out_of_scope", "1 allow>ask", "1 deny>allow");
    CliRun table = office.run("replay", folder.resolve("candidate.yaml"));
    assertThat(table.out())
        .contains("deny (out_of_scope)  doc.read on doc:a/1", "4 would change, 0 undetermined");
    assertThat(table.code()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "args.n < 5 |",
        "args.size < 5 |",
        "args.size > 5 | 1 allow>deny condition_failed",
        "call.actorId == 'bo' | 1 allow>deny condition_failed",
        "args.n < 4 | 1 allow>undetermined arguments",
        "size(args) == 1 | 1 allow>undetermined arguments"
      })
  void aConditionIsDecidedOnlyByWhatWasKept(String when, @Nullable String expected)
      throws IOException {
    office.work(
        agent("allow: [{cap: doc.write, when: args.n < 5}]"),
        gate -> call(gate, "write", Map.of("doc", "x", "n", 1, "size", 2)));

    assertThat(replay("allow: [{cap: doc.*, when: \"" + when + "\"}]"))
        .isEqualTo(Stream.ofNullable(expected).toList());
  }

  @Test
  void anUnknownConditionThatMakesNoDifferenceLeavesNoDoubt() throws IOException {
    office.work(agent("allow: [doc.read]"), gate -> read(gate, "x"));

    assertThat(replay("allow: [doc.read, {cap: doc.read, when: args.n < 5}]")).isEmpty();
  }

  @Test
  void aCommandIsUndeterminedOnlyWhereANewRuleReadsItsArguments() throws IOException {
    String deny = "deny: [shell.run on command:git/push], ";
    office.work(
        agent(deny + "allow: ['*']"), gate -> call(gate, "run", Map.of("line", "git log -1")));

    assertThat(replay(deny + "allow: ['shell.run on command:git/**']")).isEmpty();
    assertThat(replay("allow: [shell.run on command:git/log/-1]"))
        .containsExactly("1 allow>undetermined resource");
    assertThat(office.run("replay", folder.resolve("candidate.yaml")).code()).isEqualTo(4);
    assertThat(replay("allow: [shell.run on command:git/log]"))
        .containsExactly("1 allow>deny out_of_scope");
  }

  @Test
  void onlyAFieldThatWasBoundFillsAScope() throws IOException {
    office.work(agent("allow: ['*']"), gate -> read(gate, "ana", "w"));

    assertThat(
            replay(
                "allow: ['doc.read on doc:{call.actorId}', 'doc.read on doc:{call.workspaceId}']"))
        .containsExactly("1 allow>deny out_of_scope");
  }

  @Test
  void aGrantCountsForTheTimeInWhichItHeld() throws IOException {
    office.work(agent(""), gate -> read(gate, "x"));
    Object id =
        office.run("grant", "--agent", "a", "doc.read", "--ttl", "1h", "--json").json().get("id");
    office.work(gate -> assertThat(call(gate, "read", Map.of("doc", "x"))).isEqualTo("success"));
    assertThat(office.run("revoke", requireNonNull(id)).code()).isZero();

    assertThat(replay("allow: [other.read]")).isEmpty();
  }

  @Test
  void aRunKeepsItsSayAndOneThatWasNotHeardLeavesDoubt() throws IOException {
    office.work(
        agent("allow: ['doc.read on doc:a/*']"),
        gate -> {
          Caller within =
              gate.startRun(
                      Caller.agent("a"),
                      Task.named("t").requires("doc.read on doc:a/1"),
                      Duration.ofHours(1))
                  .caller();
          Stream.of("a/1", "a/2", "b")
              .forEach(doc -> call(gate, within, Call.of("read", Map.of("doc", doc))));
        });

    assertThat(replay("allow: ['*']")).containsExactly("1 deny>undetermined task");
  }

  @Test
  void anArgumentThatTheGateRewroteIsNotTakenAsKept() throws IOException {
    office.work(
        agent("allow: ['*']"), gate -> call(gate, "open", Map.of("path", folder + "/a/../b")));

    assertThat(replay("allow: [{cap: fs.write, when: \"args.path.contains('..')\"}]"))
        .containsExactly("1 allow>undetermined arguments");
  }

  @Test
  void aVolumesCaseRuleAndASessionsFolderAreThoseOfTheCall() throws IOException {
    office.work(agent(""), _ -> {});
    String project = folder.toRealPath().resolve("project").toString();
    Map<String, Object> need =
        Map.of(
            "cap",
            "fs.write on file:" + project + "/KEYS",
            "verdict",
            "allow",
            "caseless",
            "ffffffffffffffff");
    var call =
        new CallRecord(
            "call",
            "acp",
            "a",
            "open",
            "read",
            "hash",
            Map.of(),
            false,
            "policy",
            Map.of("needs", List.of(need), "cwd", project));
    try (Store store = Installation.load(office.config()).openStore()) {
      store
          .journal()
          .append(
              new ChainEntry.Answered(call, new RecordedOutcome("success", null, null, Map.of())));
    }

    String allow = "allow: ['fs.write on file:{call.cwd}/**']";
    assertThat(replay(allow)).isEmpty();
    assertThat(replay(allow + ", deny: ['fs.write on file:**/keys']"))
        .containsExactly("1 allow>deny denied_by_rule");
  }

  private static String agent(String keys) {
    return "agents:\n  a: {" + keys + "}\n";
  }

  private List<String> replay(String keys) throws IOException {
    CliRun run = office.replay("version: 1\n" + agent(keys));
    assertThat(run.err()).isEmpty();
    return Json.MAPPER
        .readTree(run.out())
        .path("groups")
        .valueStream()
        .map(
            group ->
                "%s %s>%s %s"
                    .formatted(
                        group.path("calls"),
                        group.path("was").asString(),
                        group.path("now").asString(),
                        group.path("reason").asString(""))
                    .strip())
        .toList();
  }
}
