package dev.capstile.app.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.app.cli.CliRun;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.insight.report.Csv;
import dev.capstile.internal.json.Json;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls go through a real gate, and the report is held against a file that was edited since. */
class ReportCommandTest {
  private static final String POLICY =
      """
      version: 1
      roles:
        readers:
          allow:
            - doc.read on doc:shared/**
      agents:
        busy:
          roles: [readers]
          allow:
            - doc.read on doc:team/**
            - doc.read on doc:never/**
            - {cap: doc.read on doc:old, expires_at: 2020-01-01T00:00:00Z}
            - {cap: doc.read on doc:soon, expires_at: SOON}
            - {cap: doc.read on doc:team/docs/**, limit: 1000 per day}
            - doc.write on doc:Plans/*
          deny:
            - doc.* on doc:secret
        idle:
          roles: [readers]
        shallow:
          allow:
            - doc.read on doc:archive
        typist:
          allow:
            - doc.raed
        tenant:
          allow:
            - doc.read on doc:team-1/**
      """;

  @TempDir static Path folder;
  static Path config;
  static String unknown;
  static String policy;

  @BeforeAll
  static void makeCalls() throws IOException {
    policy = POLICY.replace("SOON", Instant.now().plus(Duration.ofDays(2)).toString());
    config = Files.writeString(folder.resolve("capstile.yaml"), policy);
    Tool read = Tool.read("read", _ -> "text").needs("doc.read on doc:{+doc}");
    Tool write =
        Tool.write(
                "write",
                _ -> {
                  throw new IllegalStateException("lost");
                })
            .needs("doc.write on doc:{+doc}");
    try (Ledger ledger = Ledgers.open(folder.resolve(".capstile/ledger.db"))) {
      Harness gate = Harness.builder(ledger).configuration(config).tool(read).tool(write).build();
      for (int i = 0; i < 20; i++) {
        call(gate, "busy", "read", "team/notes/2027/" + i);
      }
      for (int i = 0; i < 3; i++) {
        call(gate, "busy", "read", "old");
        call(gate, "busy", "write", "plans/" + i);
        call(gate, "shallow", "read", "archive/" + i);
        call(gate, "typist", "read", "any");
        call(gate, "tenant", "read", "team-2/a");
      }
      call(gate, "busy", "read", "shared/a");
      call(gate, "busy", "read", "soon");
      call(gate, "busy", "=SUM(1)", "any");
      unknown = call(gate, "busy", "write", "Plans/a").callId();
    }
    // Every rule moves two lines down, and one is spaced otherwise.
    Files.writeString(config, "# edited\n\n" + policy.replace("on doc:shared", " on  doc:shared"));
  }

  @Test
  void theAgentsBlockedMostComeFirst() {
    assertThat(findings("blocked_agent", "subject", "detail"))
        .containsExactly(
            "busy | 7 of 30 calls blocked: 3 expired, 3 out_of_scope, 1 unknown_tool",
            "shallow | 3 of 3 calls blocked: 3 out_of_scope",
            "tenant | 3 of 3 calls blocked: 3 out_of_scope",
            "typist | 3 of 3 calls blocked: 3 no_capability");
  }

  @Test
  void misusedAndMadeUpToolsAreNamed() {
    assertThat(findings("misused_tool", "subject", "calls"))
        .containsExactly("read | 9", "write | 3", "=SUM(1) | 1");
  }

  @Test
  void aRepeatedBlockNamesTheRuleThatNearlyMatchesAtItsNewLine() {
    assertThat(findings("misconfigured_capability", "subject", "origin", "detail", "advice"))
        .satisfiesExactlyInAnyOrder(
            found -> assertThat(found).contains("doc:team-2/a | null", "no rule comes near"),
            found ->
                assertThat(found).contains("doc:old | capstile.yaml:14", "move its expires_at"),
            found ->
                assertThat(found)
                    .contains("capstile.yaml:17", "'Plans' where the calls have 'plans'"),
            found -> assertThat(found).contains("capstile.yaml:24", "end its scope in /**"),
            found -> assertThat(found).contains("capstile.yaml:27", "change its name to doc.read"));
  }

  @Test
  void aMistakeThatWasCorrectedIsNoLongerReported() throws IOException {
    String corrected =
        policy
            .replace("raed", "read")
            .replace("team-1", "team-2")
            .replace("archive", "archive/**")
            .replace("Plans", "plans")
            .replace("2020", "2920");
    Path file = Files.writeString(folder.resolve("corrected.yaml"), corrected);

    assertThat(CliRun.of("report", "-c", file, "--json").out())
        .contains("blocked_agent")
        .doesNotContain("misconfigured_capability");
  }

  @Test
  void onlyRulesThatServeNoHolderAreUnusedThoughAllHaveMoved() {
    assertThat(findings("unused_rule", "subject", "origin"))
        .containsExactly(
            "allow doc.read on doc:never/** | capstile.yaml:13",
            "allow doc.read on doc:archive | capstile.yaml:24",
            "allow doc.raed | capstile.yaml:27",
            "allow doc.read on doc:team-1/** | capstile.yaml:30");
    assertThat(run("--agent", "idle", "--json").json().get("findings")).isEqualTo(List.of());
  }

  @Test
  void aWideRuleGetsANarrowerScope() {
    assertThat(findings("wide_rule", "subject", "detail"))
        .containsExactly(
            "allow doc.read on doc:team/** | all that it allowed fits \"doc.read on doc:team/notes/2027/**\"");
  }

  @Test
  void rulesThatExpireSayWhetherTheyAreInUse() {
    assertThat(findings("expiring_rule", "subject", "calls"))
        .containsExactly("allow doc.read on doc:soon | 1", "allow doc.read on doc:old | 0");
  }

  @Test
  void anUnknownCallComesWithTheCommandThatResolvesIt() {
    assertThat(run().out()).contains("capstile resolve " + unknown + " --happened");
  }

  @Test
  void theFlagsNarrowTheCalls() {
    assertThat(run("--agent", "typist").out()).contains("doc.raed").doesNotContain("busy");
    assertThat(run("--until", "2021-01-01").out())
        .startsWith("No calls found.")
        .doesNotContain("Unused");
    assertThat(run("--since", "1d", "--json").json().get("calls")).hasToString("39");
    run("--agent", "bsuy").assertRefused("busy, idle");
    run("--csv", "--json").assertRefused("not both");
  }

  @Test
  void noCellOfTheCsvCanBecomeAFormula() {
    assertThat(run("--csv").out()).startsWith("kind,agents,").contains(",\"'=SUM(1)\",");
    assertThat(Csv.line("+1", " -1", "@a", "a;=1", "\"=1", "a-b \"c\""))
        .isEqualTo("\"'+1\",\"' -1\",\"'@a\",\"a;'=1\",\"'\"\"=1\",\"a-b \"\"c\"\"\"");
  }

  @Test
  void aRetryIsNoUnknownWriteAndHidesNone(@TempDir Path other) throws IOException {
    Path file =
        Files.writeString(
            other.resolve("capstile.yaml"), "version: 1\nagents: {a: {allow: ['*']}}\n");
    Tool write =
        Tool.write(
                "write",
                _ -> {
                  throw new IllegalStateException("lost");
                })
            .needs("doc.write");
    String first;
    try (Ledger ledger = Ledgers.open(other.resolve(".capstile/ledger.db"))) {
      Harness gate = Harness.builder(ledger).configuration(file).tool(write).build();
      first = call(gate, "a", "write", "x").callId();
      for (int i = 0; i < 100; i++) {
        call(gate, "a", "write", "x");
      }
    }

    assertThat(
            CliRun.of("report", "-c", file, "--csv")
                .out()
                .lines()
                .filter(line -> line.contains("unknown_call")))
        .singleElement()
        .asString()
        .contains(first);
  }

  private static Outcome call(Harness gate, String agent, String tool, String doc) {
    return gate.runTool(Caller.agent(agent), Call.of(tool, Map.of("doc", doc)));
  }

  private static CliRun run(String... flags) {
    return CliRun.of(Stream.concat(Stream.of("report", "-c", config), Stream.of(flags)).toArray());
  }

  /** These members of each finding of a kind, with bars between them. */
  private static List<String> findings(String kind, String... members) {
    return ((List<?>) run("--json").json().get("findings"))
        .stream()
            .map(Json::asObject)
            .filter(finding -> finding.get("kind").equals(kind))
            .map(
                finding ->
                    Stream.of(members)
                        .map(name -> "" + finding.get(name))
                        .collect(Collectors.joining(" | ")))
            .toList();
  }
}
