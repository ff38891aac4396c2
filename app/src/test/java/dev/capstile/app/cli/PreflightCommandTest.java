package dev.capstile.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PreflightCommandTest {
  private static final String TASKS =
      """
      tasks:
        copy:
          required_caps: ["notes.read on note:{note}", "notes.write on note:{note}"]
        look:
          required_caps: ["notes.read on note:{note}"]
        edit:
          required_caps: [notes.write on note:todo, notes.write on note:policy, notes.write on note:short]
      """;

  @TempDir Path folder;
  private NotesProject notes;

  @BeforeEach
  void setUp() throws IOException {
    notes = NotesProject.in(Files.createDirectory(folder.resolve("my notes")));
    Files.writeString(notes.config(), TASKS, APPEND);
  }

  @ParameterizedTest
  @ValueSource(strings = {"diary", "it's \"$HOME\" `x`; y"})
  @Tag("process")
  void thePrintedGrantPastedIntoAShellClosesTheGap(String note) throws Exception {
    CliRun before = asReader("preflight", "copy", note);
    assertThat(before.code()).isEqualTo(3);
    assertThat(before.out()).startsWith("reader cannot start copy: it lacks 1 of 2.");

    // The shell splits the line, and hands back the words that the program would get.
    String pasted = before.out().lines().toList().getLast();
    Process shell =
        new ProcessBuilder("sh", "-c", "capstile() { printf '%s\\n' \"$@\"; }\n" + pasted).start();
    Object[] words = new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toArray();
    assertThat(CliRun.of(words).code()).isZero();

    CliRun after = asReader("preflight", "copy", note);
    assertThat(after.out()).contains("reader can start copy.", "expires at", "Held beyond");
    assertThat(after.code()).isZero();
  }

  @Test
  void tellsHeldFromAskedAndDoubtfulAndCreatesNothing() {
    CliRun run = notes.run("preflight", "--agent", "writer", "--task", "edit");

    assertThat(run.out())
        .containsPattern("note:todo +held")
        .containsPattern("note:policy +needs approval")
        .containsPattern("note:short +may be blocked");
    assertThat(run.code()).isZero();
    assertThat(notes.config().getParent().toFile().list()).hasSize(2);
  }

  @Test
  void jsonHasEachLineWhatIsBeyondAndTheGrants() {
    CliRun run = asReader("preflight", "copy", "a", "--json");

    assertThat(run.json())
        .containsEntry("agentId", "reader")
        .containsEntry("task", "copy")
        .containsEntry(
            "required",
            List.of(
                Map.of("cap", "notes.read on note:a", "status", "held"),
                Map.of(
                    "cap",
                    "notes.write on note:a",
                    "status",
                    "missing",
                    "why",
                    "no rule gives it")))
        .containsEntry("missing", List.of("notes.write on note:a"))
        .containsEntry("beyond", List.of("notes.read on note:*"))
        .containsEntry(
            "grants",
            List.of(
                "capstile grant --agent reader 'notes.write on note:a' --ttl 1h -c '%s'"
                    .formatted(notes.config())));
    assertThat(run.code()).isEqualTo(3);
  }

  @Test
  void aCallIsHeldToItsTask() throws IOException {
    assertThat(asReader("call", "look", "a", "notes__read", "{\"note\": \"a\"}").code()).isZero();
    assertThat(asReader("call", "look", "a", "notes__read", "{\"note\": \"b\"}", "--json").json())
        .containsEntry("reason", "outside_task");
    assertThat(notes.received()).hasSize(1);
  }

  @Test
  void explainIsHeldToItsTaskAndRecordsNothing() {
    CliRun run = asReader("explain", "look", "a", "notes__read", "{\"note\": \"b\"}");

    assertThat(run.out()).contains("outside_task", "required_caps");
    assertThat(run.code()).isEqualTo(3);
    assertThat(asReader("explain", "look", "a", "notes__read", "{\"note\": \"a\"}").code())
        .isZero();
    assertThat(asReader("explain", "copy", "a", "notes__read").err()).contains("would not start");
    assertThat(notes.run("audit", "--events", "--json").out()).isEmpty();
  }

  @Test
  void aRunThatLacksSomethingFailsAtTheStart() {
    CliRun mcp = asReader("mcp", "copy", "a");

    assertThat(mcp.code()).isEqualTo(3);
    assertThat(mcp.out()).isEmpty();
    assertThat(mcp.err()).contains("lacks notes.write on note:a");
    assertThat(asReader("call", "copy", "a", "notes__read", "--json").json())
        .containsEntry("missing", List.of("notes.write on note:a"))
        .doesNotContainKey("callId");
  }

  @Test
  void aMistakeInTheFlagsIsNamed() {
    asReader("preflight", "cpoy", "a").assertRefused("copy, look, edit");
    asReader("preflight", "copy", "a", "--param", "note=b").assertRefused("twice");
    asReader("preflight", "copy", "a", "--param", "b").assertRefused("NAME=VALUE");
    asReader("preflight", "copy", "a/b").assertRefused("note");
    asReader("mcp", "copy", "a/b").assertRefused("note");
    notes.run("preflight", "--agent", "reader").assertRefused("--task");
    notes.run("mcp", "--agent", "reader", "--param", "a=b").assertRefused("--param needs --task");
  }

  private CliRun asReader(String command, String task, String note, String... more) {
    var first = Stream.of(command, "--agent", "reader", "--task", task, "--param", "note=" + note);
    return notes.run(Stream.concat(first, Stream.of(more)).toArray(String[]::new));
  }
}
