package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CallCommandTest {
  private static final String TODO = "{\"note\": \"todo\"}";

  private NotesProject notes;

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    notes = NotesProject.in(folder);
  }

  @Test
  void theResultIsReadableAndCannotSteerTheTerminal() {
    CliRun run = notes.run("call", "--agent", "reader", "notes__read", TODO);

    assertThat(run)
        .isEqualTo(new CliRun(0, "café\n\\u001b[2J\n[image content; --json prints it]\n", ""));
  }

  @Test
  void aBlockGoesToStandardErrorAndNeverToTheTool() throws IOException {
    CliRun run = notes.run("call", "--agent", "reader", "notes__append", TODO);

    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .startsWith("blocked (no_capability): reader lacks notes.write on note:todo");
    assertThat(notes.received()).isEmpty();
  }

  @Test
  void aToolThatFailsGivesExitCodeOne() {
    CliRun run =
        notes.run("call", "--agent", "reader", "notes__read", "{\"note\": \"absent\"}", "--json");

    assertThat(run.code()).isEqualTo(1);
    assertThat(run.json()).containsEntry("outcome", "error").containsKeys("callId", "result");
  }

  @Test
  void aDryRunDoesNotReachTheTool() throws IOException {
    CliRun run =
        notes.run("call", "--agent", "writer", "notes__append", TODO, "--dry-run", "--json");

    assertThat(run.code()).isZero();
    assertThat(run.json()).containsEntry("outcome", "dry_run");
    assertThat(notes.received()).isEmpty();
  }

  @Test
  void aDryRunShowsItsNeedsAndWhetherItNeedsApproval() {
    CliRun run =
        notes.run(
            "call", "--agent", "writer", "notes__append", "{\"note\": \"policy\"}", "--dry-run");

    assertThat(run.code()).isZero();
    assertThat(run.out()).isEqualTo("needs     notes.write on note:policy\napproval  needed\n");
  }

  @Test
  void aReplayPrintsTheFirstResultAndSaysThatNothingRan() throws IOException {
    String[] call = {"call", "--agent", "writer", "notes__append", TODO, "--key", "k"};
    CliRun first = notes.run(call);
    CliRun again = notes.run(call);

    assertThat(again.code()).isZero();
    assertThat(again.out()).isEqualTo(first.out()).isEqualTo("appended\n");
    assertThat(again.err()).startsWith("replayed: Not run again");
    assertThat(notes.received()).hasSize(1);
  }

  @Test
  void identityFlagsBindAndEveryFieldReachesTheTool() throws IOException {
    String words =
        "call --agent writer notes__append {\"note\":\"me\"} --actor me --workspace w --document d"
            + " --session s --run r --trace t --key k";

    assertThat(notes.run(words.split(" ", -1)).out()).isEqualTo("appended\n");
    assertThat(notes.received())
        .singleElement()
        .asString()
        .contains(
            "\"actorId\":\"me\"",
            "\"workspaceId\":\"w\"",
            "\"documentId\":\"d\"",
            "\"sessionId\":\"s\"",
            "\"runId\":\"r\"",
            "\"traceId\":\"t\"",
            "\"idempotencyKey\":");
  }

  @Test
  void argumentsMayComeFromAFileWithAByteOrderMark() throws IOException {
    String saved =
        Character.toString(0xFEFF) + "{\r\n\"note\": \"todo\", \"text\": \"日本\"\r\n}\r\n";

    assertThat(notes.runWithInput(saved, "call", "--agent", "writer", "notes__append", "-").code())
        .isZero();
    assertThat(notes.received()).singleElement().asString().contains("日本");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"token": hunter2} | line 1, column 11
          {"a": 1, "a": 2}   | a key appears twice
          {} {}              | line 1, column 4
          ["hunter2"]        | must be a JSON object
          """)
  void badJsonIsRefusedWithoutBeingQuoted(String json, String cause) {
    CliRun run = notes.run("call", "--agent", "reader", "notes__read", json);

    run.assertRefused(cause);
    assertThat(run.err()).doesNotContain("hunter2");
  }

  @Test
  void argumentsPastTheLimitsAreRefused() {
    String[] call = {"call", "--agent", "reader", "notes__read", "-"};

    notes.runWithInput("[".repeat(201), call).assertRefused("more than 200 deep");
    notes.runWithInput(" ".repeat(Json.MAX_BYTES + 1), call).assertRefused("over 32 MiB");
  }

  @Test
  void aBlankKeyIsNotTakenForNoKey() {
    notes
        .run("call", "--agent", "writer", "notes__append", TODO, "--key", "")
        .assertRefused("--key must not be blank");
  }

  @Test
  void anUnknownAgentIsToldTheKnownOnes() {
    notes.run("call", "--agent", "nobody", "notes__read").assertRefused("reader, writer");
  }

  @Test
  void aLedgerThatCannotBeOpenedStopsTheCall() throws IOException {
    Files.writeString(notes.config().resolveSibling(".capstile"), "a file in the folder's place");

    notes.run("call", "--agent", "writer", "notes__append", TODO).assertRefused("ledger");
    assertThat(notes.received()).isEmpty();
  }
}
