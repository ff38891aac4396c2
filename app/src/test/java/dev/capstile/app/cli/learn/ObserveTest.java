package dev.capstile.app.cli.learn;

import static dev.capstile.app.cli.learn.AuditHistoryFixture.call;
import static dev.capstile.app.cli.learn.AuditHistoryFixture.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.Task;
import dev.capstile.app.cli.CliRun;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObserveTest {
  private static final String POLICY =
      """
    agents:
      a:
        mode: observe
        allow:
          - {cap: doc.write on doc:team/**, except: doc:team/keys}
          - {cap: doc.write on doc:old, expires_at: 2020-01-01}
          - {cap: doc.write on doc:small, when: args.size < 3}
          - {cap: doc.write on doc:once, limit: 1 per day}
        ask: [doc.write on doc:policy, shell.run on command:git/push]
        deny: [doc.* on doc:secret]
      b:
    """;

  @TempDir Path folder;

  @Test
  void onlyTheWantOfARuleIsLetThrough() throws IOException {
    new AuditHistoryFixture(folder)
        .work(
            POLICY,
            gate -> {
              Function<String, String> alsoWriting =
                  to -> call(gate, "both", Map.of("doc", "x", "to", to, "size", 9));
              assertThat(
                      Stream.of(
                              "new",
                              "secret",
                              "policy",
                              "old",
                              "small",
                              "team/keys",
                              "once",
                              "once")
                          .map(alsoWriting))
                  .containsExactly(
                      "success",
                      "denied_by_rule",
                      "pending",
                      "expired",
                      "condition_failed",
                      "out_of_scope",
                      "success",
                      "limit_reached");
              assertThat(call(gate, "run", Map.of("line", "ls; git push"))).isEqualTo("pending");
              assertThat(
                      call(
                          gate, "open", Map.of("path", folder.resolve("capstile.yaml").toString())))
                  .isEqualTo("denied_by_rule");
              assertThat(call(gate, Caller.agent("b"), Call.of("read", Map.of("doc", "x"))))
                  .isEqualTo("no_capability");
            });
  }

  @Test
  void aTaskStartsAndStillBoundsItsRun() throws IOException {
    new AuditHistoryFixture(folder)
        .work(
            POLICY,
            gate -> {
              Caller within =
                  gate.startRun(
                          Caller.agent("a"),
                          Task.named("t").requires("doc.read on doc:x"),
                          Duration.ofHours(1))
                      .caller();
              assertThat(
                      Stream.of("x", "y")
                          .map(doc -> call(gate, within, Call.of("read", Map.of("doc", doc)))))
                  .containsExactly("success", "outside_task");
            });
  }

  @Test
  void theAuditAndADryRunShowWhatWouldHaveBeenBlocked() throws IOException {
    var office = new AuditHistoryFixture(folder);
    office.work(
        POLICY,
        gate -> {
          read(gate, "x");
          call(gate, "write", Map.of("doc", "team/a"));
          Call dry = Call.of("read", Map.of("doc", "x")).withDryRun(true);
          assertThat(((Outcome.DryRun) gate.runTool(Caller.agent("a"), dry)).message())
              .contains("blocked but for observe mode");
        });

    assertThat(office.run("audit", "--json").jsonLines())
        .extracting(line -> line.get("observed"))
        .containsExactly("no_capability", null, "no_capability");
    assertThat(office.run("audit").out()).contains("observed: no_capability");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"check", "audit", "audit verify", "grants", "token list", "report", "suggest"})
  void everyCommandSaysSoOnStandardError(String command) throws IOException {
    var office = new AuditHistoryFixture(folder);
    office.work(POLICY, gate -> read(gate, "x"));

    CliRun run = office.run((Object[]) command.split(" ", -1));

    assertThat(run.err()).startsWith("OBSERVE MODE is on for a:");
    assertThat(run.out()).doesNotContain("OBSERVE MODE");
  }

  @Test
  void aMisspeltModeIsRefused() throws IOException {
    var office = new AuditHistoryFixture(folder);
    Files.writeString(office.config(), "version: 1\nagents:\n  a: {mode: watch}\n");
    office.run("check").assertRefused("3: 'mode' must be observe or enforce");
  }

  @Test
  void theReportNamesWhatWasLetThroughUntilTheModeIsOff() throws IOException {
    var office = new AuditHistoryFixture(folder);
    office.work(
        POLICY,
        gate -> {
          read(gate, "x", "y");
          call(gate, "write", Map.of("doc", "team/a"));
        });

    assertThat(
            office
                .run("report", "--csv")
                .out()
                .lines()
                .filter(line -> line.contains("observed_capability")))
        .singleElement()
        .asString()
        .contains("doc.read on doc:x", "capstile suggest --agent a");

    Files.writeString(office.config(), office.suggestion());
    assertThat(office.run("report", "--csv").out()).doesNotContain("observed_capability");
  }

  @Test
  void explainAndPreflightSayThatOnlyTheModeLetsItPass() throws IOException {
    var office = new AuditHistoryFixture(folder);
    Files.writeString(
        office.config(),
        """
        version: 1
        servers:
          docs:
            endpoint: http://docs.invalid/call
            tools: {read: {effect: read, needs: [doc.read on doc:x]}}
        agents: {a: {mode: observe}}
        tasks: {t: {required_caps: [doc.read on doc:x]}}
        """);

    assertThat(office.run("explain", "--agent", "a", "docs__read", "{}").out())
        .contains("but for observe mode, this is no_capability");
    assertThat(office.run("preflight", "--agent", "a", "--task", "t").out())
        .contains("observe mode lets through what only lacks a rule");
  }
}
