package dev.capstile.app.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("process")
final class ApprovalCommandsTest {
  private static final String POLICY = "{\"note\": \"policy\"}";

  @TempDir Path folder;
  private NotesProject notes;

  @BeforeEach
  void configure() throws IOException {
    notes = NotesProject.in(folder);
  }

  private CliRun append(String args) {
    return notes.run("call", "--json", "--agent", "writer", "--actor", "me", "notes__append", args);
  }

  private String request(String args) {
    CliRun run = append(args);
    assertThat(run.code()).isEqualTo(4);
    return (String) run.json().get("approvalId");
  }

  @Test
  void anApprovedCallRunsOnceAndTheAuditSaysWhoAndWhy() throws IOException {
    String id = request(POLICY);

    assertThat(notes.run("approve", id, "--why", "ticket 88").out()).startsWith("Approved " + id);
    notes.run("reject", id).assertRefused("already approved by");

    assertThat(append(POLICY).code()).isZero();
    assertThat(notes.received()).hasSize(1);
    notes.run("approve", id).assertRefused("it was used, has expired, or was never made");
    assertThat(notes.run("audit", "--events", "--json").out())
        .contains("approval_granted", "ticket 88", System.getProperty("user.name"));
  }

  @Test
  void theApproverSeesWhichTaskACallHasLeft() throws IOException {
    Files.writeString(
        notes.config(),
        "tasks: {tidy: {required_caps: [notes.write on note:me], otherwise: ask}}\n",
        APPEND);
    String[] call = {
      "call", "--agent=writer", "--actor=me", "--task=tidy", "notes__append", "{\"note\": \"todo\"}"
    };
    assertThat(notes.run(call).code()).isEqualTo(4);

    assertThat(notes.run("approvals").out())
        .contains("  task       tidy\n", "  asks for   notes.write on note:todo\n");
    Map<String, Object> request = notes.run("approvals", "--json").json();
    assertThat(request).containsEntry("task", "tidy");

    notes.run("approve", (String) request.get("approvalId"));
    assertThat(notes.run(call).code()).isZero();
  }

  @Test
  void aRejectionTellsTheAgentWhy() {
    String id = request(POLICY);

    assertThat(notes.run("reject", id, "--why", "ask legal").code()).isZero();

    assertThat(append(POLICY).json())
        .containsEntry("reason", "approval_rejected")
        .containsEntry("message", "a person rejected this call: ask legal");
    notes.run("approvals", id).assertRefused("already rejected by");
  }

  @Test
  void argumentsAreShownWholeAndCannotSteerTheTerminalOrForgeALine() {
    String tail = "x".repeat(5000);
    Map<String, Object> args =
        Map.of("note", "policy", "text", "\u001b[2J\u202e\r\napr_forged\n" + tail, "a\nb", 1);
    String id = request(Json.write(args));

    String shown = notes.run("approvals").out();

    assertThat(shown.lines().filter(line -> line.matches("\\S.*"))).containsExactly(id);
    assertThat(shown)
        .doesNotContain("\u001b", "\u202e", "\r")
        .containsIgnoringCase("      \"\\u001b[2J\\u202e\\r\\n\"\n      \"apr_forged\\n\"\n")
        .contains("  for        me\n", "  asks for   notes.write on note:policy\n", tail)
        .contains("    \"a\\nb\": 1\n");
    assertThat(notes.run("approvals", id, "--json").json())
        .containsEntry("approvalId", id)
        .containsEntry("args", args);
  }

  @Test
  void aLargeRequestIsAbridgedInTheListingAndWholeByItsId() {
    Map<String, Object> args = Map.of("note", "policy", "text", "line\n".repeat(100_000));
    String large = request(Json.write(args));

    assertThat(notes.run("approvals").out())
        .hasSizeLessThan(2000)
        .contains("\"note\": \"policy\"", "characters left out", "capstile approvals " + large);
    CliRun listed = notes.run("approvals", "--json");
    assertThat(listed.out()).hasSizeLessThan(2000);
    assertThat(listed.json()).containsEntry("abridged", true);
    assertThat(notes.run("approvals", large, "--json").json())
        .containsEntry("args", args)
        .doesNotContainKey("abridged");
  }

  @Test
  void anMcpPreviewIsShownAsTextBehindAGutter() throws IOException {
    Files.writeString(
        notes.config(),
        """
        version: 1
        servers:
          notes:
            command: sh
            args: [notes-server.sh]
            tools:
              read: {effect: write, needs: [notes.write], preview: true}
        agents:
          writer: {ask: [notes.write]}
        """);
    assertThat(notes.run("call", "--agent", "writer", "notes__read").out()).isEmpty();

    assertThat(notes.run("approvals").out())
        .contains(
            """
              preview
                | caf\u00e9
                | \\u001b[2J
                | [image content; --json prints it]
            """);
  }

  @Test
  void aCallSaysWhatItWaitsForAndRunsWhenApproved() throws Exception {
    var waiting =
        new FutureTask<>(
            () -> notes.run("call", "--wait", "2m", "--agent", "writer", "notes__append", POLICY));
    Thread.ofPlatform().daemon().start(waiting);
    CliRun listed =
        await()
            .atMost(Duration.ofMinutes(2))
            .until(() -> notes.run("approvals", "--json"), run -> !run.out().isEmpty());
    String id = (String) listed.json().get("approvalId");

    notes.run("approve", id);

    assertThat(waiting.get().out()).isEqualTo("appended\n");
    assertThat(waiting.get().err()).containsOnlyOnce("waiting for approval").contains(id);
  }

  @Test
  void aWaitThatRunsOutLeavesTheOneRequestPending() {
    String id = request(POLICY);

    CliRun run =
        notes.run("call", "--wait=50ms", "--agent=writer", "--actor=me", "notes__append", POLICY);

    assertThat(run.code()).isEqualTo(4);
    assertThat(run.err()).startsWith("waiting for approval").contains(id, "\npending: ");
    notes
        .run("call", "--wait=30", "--agent=writer", "notes__append")
        .assertRefused("--wait must be");
  }

  @Test
  void listingNothingCreatesNoLedger() {
    assertThat(notes.run("approvals").err()).isEqualTo("No call waits for approval.\n");
    assertThat(folder.resolve(".capstile")).doesNotExist();
  }
}
