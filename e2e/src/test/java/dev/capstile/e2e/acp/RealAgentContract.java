package dev.capstile.e2e.acp;

import static dev.capstile.e2e.acp.AcpInstallation.APPEND;
import static dev.capstile.e2e.acp.AcpInstallation.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import dev.capstile.e2e.acp.ScriptedModel.Move;
import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.RecordingService.Received;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What holds for a real agent behind the wrapper. Only its model is scripted. */
@TestInstance(PER_CLASS)
abstract class RealAgentContract {
  static final Map<String, String> HOST =
      Map.of("actorId", "actor-7", "workspaceId", "acme", "documentId", "plan");
  static final Map<String, ?> TURN = Map.of("dev.capstile/call", HOST);
  private static final Map<String, ?> DRY_TURN =
      Map.of(
          "dev.capstile/call", Map.of("actorId", "actor-7", "workspaceId", "acme", "dryRun", true));
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  AcpInstallation desk;
  ScriptedModel model;
  AcpEditor editor;
  Path project;
  String session;

  /** Starts the agent offline, with the scripted model and an empty home. */
  abstract AcpEditor startAgent() throws IOException;

  /** Opens a session in which the agent asks before it changes anything. */
  abstract String newSession(Path folder, Map<?, ?>... servers);

  abstract Move callGated(String tool, Map<String, ?> arguments);

  abstract Move readFile(Path file);

  abstract Move writeFile(Path file, String content);

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    desk = new AcpInstallation(folder);
    model = new ScriptedModel();
    editor = startAgent();
  }

  @BeforeEach
  void openSession() throws IOException {
    project = desk.project();
    session = newSession(project);
    editor.choose("reject_once");
    editor.heard();
  }

  @AfterAll
  void stop() {
    Stream.of(editor).filter(Objects::nonNull).forEach(AcpEditor::close);
    model.close();
    desk.close();
  }

  @Test
  void everyContractFieldAndBothIdentityHeadersReachTheTool() {
    var meta =
        Map.of("dev.capstile/call", HOST, "traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01");

    play(meta, callGated(APPEND, line("todo", "first")), callGated(APPEND, line("todo", "second")));

    Received first = desk.only("first");
    JsonNode second = desk.only("second").body();
    assertThat(first.body().propertyNames())
        .containsExactlyInAnyOrder(
            "toolName",
            "args",
            "actorId",
            "workspaceId",
            "documentId",
            "sessionId",
            "runId",
            "toolCallId",
            "traceId",
            "idempotencyKey",
            "dryRun");
    assertThat(
            AcpInstallation.words(
                first.body(),
                "toolName",
                "actorId",
                "workspaceId",
                "documentId",
                "sessionId",
                "traceId",
                "dryRun"))
        .isEqualTo("append actor-7 acme plan %s %s false", session, TRACE);
    assertThat(first.body().path("args")).isEqualTo(Json.MAPPER.valueToTree(line("todo", "first")));
    assertThat(first.body().path("runId").asString())
        .startsWith("run_")
        .isEqualTo(second.path("runId").asString());
    for (String field : List.of("toolCallId", "idempotencyKey")) {
      assertThat(first.body().path(field).asString())
          .isNotBlank()
          .isNotEqualTo(second.path(field).asString());
    }
    assertThat(first.headers().get("x-capstile-actor-id")).containsExactly("actor-7");
    assertThat(first.headers().get("x-capstile-workspace-id")).containsExactly("acme");
    assertThat(questions()).isEmpty();
  }

  @Test
  void aBlockedWriteNeverReachesTheToolAndTheModelLearnsWhy() {
    play(TURN, callGated(APPEND, line("other", "blocked")));

    assertThat(desk.received("blocked")).isEmpty();
    assertThat(desk.audit(session)).containsExactly(APPEND + " blocked out_of_scope");
    assertThat(model.told()).contains("coder lacks notes.write on note:other");
  }

  @Test
  void anAskedWriteIsShownOnceWithItsArgumentsAndRunsOnlyIfThePersonAllows() {
    play(TURN, callGated(APPEND, line("policy", "rejected")));
    editor.choose("allow_once");
    play(TURN, callGated(APPEND, line("policy", "approved")));

    assertThat(questions())
        .map(asked -> AcpInstallation.words(asked.at("/toolCall/rawInput"), "note", "text"))
        .containsExactly("policy rejected", "policy approved");
    assertThat(desk.received("rejected")).isEmpty();
    assertThat(desk.received("approved")).hasSize(1);
  }

  @Test
  void aDryRunTurnChangesNothingAndTheNextTurnDoes() {
    Path file = project.resolve("docs/dry.md");

    play(DRY_TURN, callGated(APPEND, line("todo", "tried")), writeFile(file, "tried"));
    play(TURN, callGated(APPEND, line("todo", "made")));

    assertThat(desk.audit(session))
        .containsSubsequence(APPEND + " dry_run", "permission/edit dry_run", APPEND + " success");
    assertThat(desk.received("tried")).isEmpty();
    assertThat(file).doesNotExist();
  }

  @Test
  void thePolicyAnswersTheAgentsOwnRequestsToWriteAFile() {
    Path allowed = project.resolve("docs/plan.md");
    Path refused = project.resolve("build.sh");

    play(TURN, writeFile(allowed, "a plan"), writeFile(refused, "a script"));

    assertThat(desk.audit(session))
        .containsSubsequence(
            "permission/edit success",
            "fs/write_text_file success",
            "permission/edit blocked out_of_scope");
    assertThat(allowed).hasContent("a plan");
    assertThat(refused).doesNotExist();
    assertThat(questions()).isEmpty();
  }

  @Test
  void thePolicyAnswersTheAgentsOwnRequestsToRunACommand() {
    play(TURN, shell("touch allowed.txt"), shell("touch allowed.txt && touch chained.txt"));

    assertThat(desk.audit(session))
        .containsExactly("permission/execute success", "permission/execute blocked out_of_scope");
    assertThat(project.resolve("chained.txt")).doesNotExist();
    assertThat(questions()).isEmpty();
  }

  @Test
  void aBuiltInCallIsRecordedAsObservedAndAGatedOneIsNot() throws IOException {
    Path file = Files.writeString(project.resolve("notes.md"), "a note");
    Move read = readFile(file);

    play(TURN, callGated(APPEND, line("todo", "enforced")), read);

    await().atMost(RunningProcess.PATIENCE).until(() -> !desk.observed(session).isEmpty());
    JsonNode event = assertThat(desk.observed(session)).singleElement().actual();
    assertThat(AcpInstallation.words(event, "name", "kind", "status", "enforced", "actorId"))
        .as("%s", event)
        .isEqualTo(read.tool() + " read completed false actor-7");
    assertThat(event.path("paths")).map(JsonNode::asString).containsExactly(file.toString());
  }

  @Test
  void theEditorsOwnServerIsBehindTheGate() throws IOException {
    project = desk.project();
    session = newSession(project, AcpInstallation.shop());

    play(DRY_TURN, callGated("shop__order", Map.of("item", "tried")));
    play(TURN, callGated("shop__order", Map.of("item", "tea")));

    assertThat(desk.audit(session)).containsExactly("shop__order dry_run", "shop__order success");
    assertThat(project.resolve("orders.txt")).hasContent("tea");
  }

  void play(Map<String, ?> meta, Move... moves) {
    JsonNode end = editor.result(editor.prompt(session, model.script(moves), meta));
    assertThat(end.path("stopReason").asString()).isEqualTo("end_turn");
  }

  /** What the person has been asked. */
  List<JsonNode> questions() {
    return editor.heard().stream()
        .filter(message -> message.path("method").asString("").equals("session/request_permission"))
        .map(message -> message.path("params"))
        .toList();
  }

  private static Move shell(String command) {
    return new Move("bash", Map.of("command", command));
  }
}
