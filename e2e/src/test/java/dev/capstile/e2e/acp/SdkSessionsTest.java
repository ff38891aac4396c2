package dev.capstile.e2e.acp;

import static dev.capstile.e2e.acp.AcpInstallation.APPEND;
import static dev.capstile.e2e.acp.AcpInstallation.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.RecordingService.Received;
import dev.capstile.e2e.support.ScriptedAgentSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * The official SDK on both sides of the wrapper. In every test, all that either side reads is held
 * against the SDK's schema, although the agent prints a banner.
 */
@TestInstance(PER_CLASS)
class SdkSessionsTest {
  private AcpInstallation desk;
  private AcpEditor editor;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    desk = new AcpInstallation(folder);
    editor =
        AcpEditor.start(
            desk.folder, AcpInstallation.FLAGS, ScriptedAgentSession.command("http"), Map.of());
  }

  @AfterEach
  void everyMessageIsValid() {
    assertThat(editor.invalid()).isEmpty();
    assertThat(editor.request("_puppet/invalid", Map.of())).isEmpty();
  }

  @AfterAll
  void stop() {
    Stream.ofNullable(editor).forEach(AcpEditor::close);
    desk.close();
  }

  @Test
  void interleavedTurnsOfTwoSessionsNeverSwapContext() {
    ScriptedAgentSession one = open(desk.folder);
    ScriptedAgentSession two = open(desk.folder);

    int first = one.beginTurn(Map.of("actorId", "a1", "workspaceId", "w1", "documentId", "d1"));
    int other = two.beginTurn(Map.of("actorId", "a2", "workspaceId", "w2"));
    append(one, "todo", "one begins");
    append(two, "todo", "two begins");
    append(one, "todo", "one goes on");
    one.endTurn(first);
    JsonNode between = append(one, "todo", "one is idle");
    int next = one.beginTurn(Map.of("actorId", "a3", "workspaceId", "w3"));
    append(two, "todo", "two goes on");
    two.endTurn(other);
    append(one, "todo", "one again");
    one.endTurn(next);

    List<JsonNode> calls =
        Stream.of("one begins", "one goes on", "two begins", "two goes on", "one again")
            .map(text -> desk.only(text).body())
            .toList();
    assertThat(calls)
        .map(
            call ->
                AcpInstallation.words(call, "sessionId", "actorId", "workspaceId", "documentId"))
        .containsExactly(
            one.session() + " a1 w1 d1",
            one.session() + " a1 w1 d1",
            two.session() + " a2 w2",
            two.session() + " a2 w2",
            one.session() + " a3 w3");
    for (String field : List.of("runId", "traceId")) {
      List<JsonNode> ids = calls.stream().map(call -> call.required(field)).toList();
      assertThat(ids)
          .as("where each %s first came", field)
          .map(ids::indexOf)
          .containsExactly(0, 0, 2, 2, 4);
    }
    assertThat(AcpInstallation.words(between, "outcome", "reason"))
        .isEqualTo("blocked missing_fields");
    assertThat(one.servers()).isNotEqualTo(two.servers());
  }

  @Test
  void theWrappersOwnQuestionsAnswersAndRefusalsAreAcp() throws IOException {
    Path project = desk.project();
    ScriptedAgentSession agent = open(project);
    editor.choose("allow_once");
    int turn = agent.beginTurn(RealAgentContract.HOST);

    append(agent, "policy", "asked");
    agent.ask("fs/write_text_file", Map.of("path", project + "/README.md", "content", "hello"));
    JsonNode read = agent.ask("fs/read_text_file", Map.of("path", project + "/README.md"));
    JsonNode outside = agent.ask("fs/read_text_file", Map.of("path", desk.folder + "/other.txt"));
    JsonNode terminal =
        agent.ask("terminal/create", Map.of("command", "touch", "args", List.of("allowed.txt")));
    JsonNode denied = agent.ask("session/request_permission", toEdit(project.resolve("build.sh")));
    JsonNode passedOn =
        agent.ask("session/request_permission", toEdit(project.resolve("README.md")));
    agent.endTurn(turn);

    assertThat(desk.received("asked")).hasSize(1);
    assertThat(read.at("/result/content").asString()).isEqualTo("hello");
    assertThat(outside.at("/error/data/reason").asString()).isEqualTo("out_of_scope");
    assertThat(terminal.at("/result/terminalId").asString()).isEqualTo("terminal-1");
    assertThat(denied.at("/result/outcome/optionId").asString()).isEqualTo("reject_once");
    assertThat(passedOn.at("/result/outcome/optionId").asString()).isEqualTo("allow_once");
  }

  @Test
  void aRuntimeThatSendsOnlyAProgressTokenOverPlainMcpDeliversTheSameFields() throws IOException {
    ScriptedAgentSession agent = open(desk.folder);
    int turn = agent.beginTurn(Map.of("actorId", "actor-7", "workspaceId", "acme"));
    append(agent, "todo", "over ACP");
    agent.endTurn(turn);
    // Outside a turn nothing mints a strict agent's key, and such a runtime sends none.
    Path lenient = desk.project();
    Files.writeString(
        lenient.resolve("capstile.yaml"),
        Files.readString(desk.folder.resolve("capstile.yaml")).replace("contract: strict", ""));

    var command =
        Capstile.commandLine(
            "mcp", "--agent", "coder", "--actor", "actor-7", "--workspace", "acme");
    try (McpClient runtime = McpClient.start(command, lenient)) {
      runtime.callTool(APPEND, line("todo", "over MCP"));
    }

    JsonNode overAcp = desk.only("over ACP").body();
    Received overMcp = desk.only("over MCP");
    assertThat(overMcp.body().propertyNames()).containsExactlyElementsOf(overAcp.propertyNames());
    assertThat(overMcp.body()).noneMatch(JsonNode::isNull);
    assertThat(overMcp.headers().get("x-capstile-actor-id")).containsExactly("actor-7");
    assertThat(overMcp.headers().get("x-capstile-workspace-id")).containsExactly("acme");
  }

  private ScriptedAgentSession open(Path project) {
    return new ScriptedAgentSession(editor, editor.newSession(project));
  }

  private static JsonNode append(ScriptedAgentSession agent, String note, String text) {
    return McpClient.outcome(agent.callTool(Map.of("name", APPEND, "arguments", line(note, text))));
  }

  private static Map<String, ?> toEdit(Path file) {
    var call =
        Map.of(
            "toolCallId",
            "edit-1",
            "kind",
            "edit",
            "locations",
            List.of(Map.of("path", file.toString())));
    var options =
        Stream.of("allow_always", "allow_once", "reject_once")
            .map(kind -> Map.of("optionId", kind, "name", kind, "kind", kind));
    return Map.of("toolCall", call, "options", options.toList());
  }
}
