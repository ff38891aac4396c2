package dev.capstile.e2e.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.Node;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The real Reasonix reads a file from the disk when the editor refuses it, unless it is sandboxed.
 */
class SandboxedReasonixTest {
  private static final String SECRET = "tide-key-7731";
  private static final String POLICY =
      """
      version: 1
      servers:
        notes: {tools: {read: {run: [echo, a note], effect: read, needs: [notes.read]}}}
      agents:
        coder:
          allow:
            - notes.read
            - fs.* on file:{call.cwd}/**
            - fs.* on file:./state/**
            - net.connect on url:MODEL/**
          deny: ["fs.* on file:**/secret.txt"]
      """;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRefusedFileIsOutOfReachOnlyInTheSandbox(boolean sandbox, @TempDir Path temp)
      throws IOException {
    Node.onPath("bwrap");
    Path folder = temp.toRealPath();
    Path project = Files.createDirectory(folder.resolve("project"));
    Path secret = Files.writeString(project.resolve("secret.txt"), SECRET);
    Path readme = Files.writeString(project.resolve("README.md"), "high water");
    Path reasonix = Node.installed("reasonix").toRealPath();
    try (var model = new ScriptedModel()) {
      String origin = URI.create(model.url()).resolve("/").toString().replaceFirst("/$", "");
      Files.writeString(folder.resolve("capstile.yaml"), POLICY.replace("MODEL", origin));
      Path state = Files.createDirectory(folder.resolve("state"));
      Files.writeString(
          state.resolve("config.toml"), ReasonixTest.SETTINGS.replace("MODEL_URL", model.url()));
      Files.writeString(state.resolve(".env"), "SCRIPTED_KEY=none\n");
      try (AcpEditor editor =
          AcpEditor.start(
              folder,
              sandbox ? List.of("--agent", "coder", "--sandbox") : List.of("--agent", "coder"),
              List.of(
                  Node.executable().toString(),
                  reasonix.resolve("bin/reasonix.js").toString(),
                  "acp"),
              Map.of(
                  "REASONIX_HOME",
                  state.toString(),
                  "REASONIX_TELEMETRY",
                  "0",
                  "DO_NOT_TRACK",
                  "1"))) {
        var reasonixMoves = new ReasonixTest();
        String script =
            model.script(
                reasonixMoves.readFile(secret),
                reasonixMoves.readFile(readme),
                reasonixMoves.callGated("notes__read", Map.of()));

        editor.result(editor.prompt(editor.newSession(project), script, Map.of()));

        assertThat(model.told()).contains("high water", "a note");
        assertThat(model.told().contains(SECRET)).as(model.told()).isEqualTo(!sandbox);
      }
    }
  }
}
