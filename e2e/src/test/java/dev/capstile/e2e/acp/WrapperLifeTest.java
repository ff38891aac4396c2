package dev.capstile.e2e.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ScriptedAgentSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * However the wrapper ends, the open prompt gets an error and no process is left: not the agent,
 * its stdio bridge, or the editor's server.
 */
class WrapperLifeTest {
  private AcpInstallation desk;
  private AcpEditor editor;
  private List<ProcessHandle> children = List.of();
  private int prompt;

  @BeforeEach
  void callAToolOverTheBridgeAndStayInTheTurn(@TempDir Path folder) throws IOException {
    desk = new AcpInstallation(folder);
    editor =
        AcpEditor.start(
            desk.folder, AcpInstallation.FLAGS, ScriptedAgentSession.command("stdio"), Map.of());
    var agent =
        new ScriptedAgentSession(editor, editor.newSession(desk.folder, AcpInstallation.shop()));
    prompt = agent.beginTurn(RealAgentContract.HOST);
    agent.callTool(Map.of("name", "shop__order", "arguments", Map.of("item", "tea")));
    children = editor.wrapper().descendants().toList();

    assertThat(agent.servers()).singleElement().matches(server -> server.has("command"));
    assertThat(editor.request("_puppet/invalid", Map.of())).isEmpty();
    assertThat(desk.audit(agent.session())).containsExactly("shop__order success");
    assertThat(children).hasSizeGreaterThanOrEqualTo(3);
  }

  @AfterEach
  void stop() {
    children.forEach(ProcessHandle::destroyForcibly);
    Stream.ofNullable(editor).forEach(AcpEditor::close);
    desk.close();
  }

  @Test
  void theEditorsGoingEndsEverything() {
    editor.hangUp();

    assertEverythingEndsWith(0);
  }

  @Test
  void theAgentsExitEndsEverything() {
    editor.send("_puppet/exit", Map.of("status", 9));

    assertEverythingEndsWith(1);
  }

  @Test
  void sigtermEndsEverything() {
    editor.wrapper().destroy();

    assertEverythingEndsWith(143);
  }

  private void assertEverythingEndsWith(int exitCode) {
    assertThat(editor.answer(prompt).at("/error/message").asString())
        .isEqualTo("the agent went away before it answered");
    assertThat(editor.exitCode()).isEqualTo(exitCode);
    assertThat(editor.invalid()).isEmpty();
    await()
        .atMost(RunningProcess.PATIENCE)
        .until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
  }
}
