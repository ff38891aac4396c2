package dev.capstile.e2e.acp;

import dev.capstile.e2e.acp.ScriptedModel.Move;
import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The real Reasonix, from npm. */
class ReasonixTest extends RealAgentContract {
  static final String SETTINGS =
      """
      default_model = "scripted"
      [telemetry]
      cli_metrics = "off"
      [environment]
      offline = true
      [[providers]]
      name = "scripted"
      kind = "openai"
      base_url = "MODEL_URL"
      model = "scripted"
      api_key_env = "SCRIPTED_KEY"
      """;

  @Override
  AcpEditor startAgent() throws IOException {
    Path program = Node.installed("reasonix").resolve("bin/reasonix.js");
    Path home = Files.createDirectory(desk.folder.resolve("reasonix"));
    Files.writeString(home.resolve("config.toml"), SETTINGS.replace("MODEL_URL", model.url()));
    Files.writeString(home.resolve(".env"), "SCRIPTED_KEY=none\n");
    return AcpEditor.start(
        desk.folder,
        AcpInstallation.FLAGS,
        List.of(Node.executable().toString(), program.toString(), "acp"),
        Map.of("REASONIX_HOME", home.toString(), "REASONIX_TELEMETRY", "0", "DO_NOT_TRACK", "1"));
  }

  @Override
  String newSession(Path folder, Map<?, ?>... servers) {
    String id = editor.newSession(folder, servers);
    editor.request(
        "session/set_config_option",
        Map.of("sessionId", id, "configId", "tool_approval", "value", "read-only"));
    return id;
  }

  @Override
  Move callGated(String tool, Map<String, ?> arguments) {
    return new Move(
        "use_capability",
        Map.of(
            "action",
            "call",
            "capability_id",
            "mcp-tool:capstile/" + tool,
            "arguments",
            arguments));
  }

  @Override
  Move readFile(Path file) {
    return new Move("read_file", Map.of("path", file.toString()));
  }

  @Override
  Move writeFile(Path file, String content) {
    return new Move("write_file", Map.of("path", file.toString(), "content", content));
  }
}
