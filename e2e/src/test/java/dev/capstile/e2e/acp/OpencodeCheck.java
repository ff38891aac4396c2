package dev.capstile.e2e.acp;

import static dev.capstile.e2e.acp.AcpInstallation.APPEND;
import static dev.capstile.e2e.acp.AcpInstallation.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.acp.ScriptedModel.Move;
import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.RunningProcess;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The real opencode, whose program the property {@code opencode} names. It is too large to install
 * for every build, so this class runs only when it is asked for; docs/reference/acp.md has the
 * command.
 */
class OpencodeCheck extends RealAgentContract {
  private static final String SETTINGS =
      """
      {"model": "scripted/scripted", "share": "disabled", "autoupdate": false,
       "permission": PERMISSION,
       "enabled_providers": ["scripted"],
       "provider": {"scripted": {"npm": "@ai-sdk/openai-compatible",
         "options": {"baseURL": "MODEL_URL", "apiKey": "none"}, "models": {"scripted": {}}}}}
      """;

  @Override
  AcpEditor startAgent() {
    return startWith("{\"edit\": \"ask\", \"bash\": \"ask\", \"capstile_*\": \"ask\"}");
  }

  private AcpEditor startWith(String permission) {
    String program = System.getProperty("opencode");
    assertThat(program).as("the path of opencode, as -Dopencode=PATH").isNotBlank();
    Map<String, String> variables = new HashMap<>();
    Stream.of("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE")
        .forEach(feature -> variables.put("OPENCODE_DISABLE_" + feature, "1"));
    variables.put("OPENCODE_PURE", "1");
    variables.put("npm_config_offline", "true");
    variables.put(
        "OPENCODE_CONFIG_CONTENT",
        SETTINGS.replace("MODEL_URL", model.url()).replace("PERMISSION", permission));
    return AcpEditor.start(desk.folder, AcpInstallation.FLAGS, List.of(program, "acp"), variables);
  }

  @Override
  String newSession(Path folder, Map<?, ?>... servers) {
    return editor.newSession(folder, servers);
  }

  @Override
  Move callGated(String tool, Map<String, ?> arguments) {
    return new Move("capstile_" + tool, arguments);
  }

  @Override
  Move readFile(Path file) {
    return new Move("read", Map.of("filePath", file.toString()));
  }

  @Override
  Move writeFile(Path file, String content) {
    return new Move("write", Map.of("filePath", file.toString(), "content", content));
  }

  @Test
  void theDocumentedSettingLeavesTheModelOnlyGatedTools() {
    try (AcpEditor confined = startWith("{\"*\": \"deny\", \"capstile_*\": \"allow\"}")) {
      confined.result(confined.prompt(confined.newSession(project), model.script(), TURN));
    }

    assertThat(model.offered()).containsExactly("capstile_" + APPEND);
  }

  @Test
  void aCallOverTheConnectionOfALaterSessionIsStillItsOwnSessions() {
    newSession(project);

    play(TURN, callGated(APPEND, line("todo", "shared")));

    assertThat(desk.only("shared").body().path("sessionId").asString()).isEqualTo(session);
  }

  @Test
  void whileTwoSessionsOfOneFolderAreInATurnNoCallIsAttributed() {
    var thinking = new CompletableFuture<Void>();
    var goOn = new CompletableFuture<Void>();
    Move late =
        callGated(APPEND, line("todo", "alone"))
            .after(
                () -> {
                  thinking.complete(null);
                  goOn.join();
                });
    String other = newSession(project);
    int otherTurn = editor.prompt(other, model.script(late), TURN);
    await().atMost(RunningProcess.PATIENCE).until(thinking::isDone);

    play(TURN, callGated(APPEND, line("todo", "overlapping")));
    String told = model.told();
    goOn.complete(null);
    editor.result(otherTurn);

    assertThat(desk.received("overlapping")).isEmpty();
    assertThat(told).contains("it cannot be told whose call this is");
    assertThat(desk.only("alone").body().path("sessionId").asString()).isEqualTo(other);
  }
}
