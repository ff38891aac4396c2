package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.McpClient.outcome;
import static dev.capstile.e2e.support.McpClient.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Results near and past the limit, in a small heap, on each transport of either side. */
class LargeResultTest {
  private static final String JAVA_OPTS = "CAPSTILE_JAVA_OPTS";
  private static final String SMALL_HEAP = "-Xmx256m -XX:+ExitOnOutOfMemoryError";
  private static final int LARGE = 20_000_000;
  private static final int OVER_THE_LIMIT = 33 << 20;

  /** The filesystem server sends a file twice in one line: as text, and as structured content. */
  private static final int FILE = 12_000_000;

  private interface Door {
    JsonNode send(BareCall call) throws Exception;
  }

  @TempDir static Path folder;
  @AutoClose private static FixtureServer fixture;

  @BeforeAll
  static void configure() throws IOException {
    fixture = new FixtureServer();
    Files.writeString(
        Files.createDirectory(folder.resolve("project")).resolve("large.txt"), "x".repeat(FILE));
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        servers:
          near: {%s, timeout: 2m, tools: {text_of_length: {effect: read, needs: [text.read]}}}
          far: {%s, timeout: 2m, tools: {text_of_length: {effect: read, needs: [text.read]}}}
          fs: {command: node, args: [%s, project], timeout: 2m, profile: filesystem, root: project}
        agents:
          reader:
            allow: [text.read, "fs.read on file:./project/**"]
        """
            .formatted(
                FixtureServer.onStdio(),
                fixture.onHttp(),
                Json.write(Node.filesystemServer().toString())));
  }

  @Test
  void onStdioALargeResultPassesAndOneOverTheLimitFailsAlone() throws Exception {
    try (RunningProcess gateway =
        Capstile.command("mcp", "--agent", "reader")
            .in(folder)
            .env(JAVA_OPTS, SMALL_HEAP)
            .start()) {
      assertSizes(call -> call.sendTo(gateway));
    }
  }

  @Test
  void onHttpALargeResultPassesAndOneOverTheLimitFailsAlone() throws Exception {
    String token = ServeProcess.token(folder, "--agent", "reader");
    try (ServeProcess gateway = ServeProcess.start(folder, Map.of(JAVA_OPTS, SMALL_HEAP))) {
      assertSizes(call -> call.postTo(gateway, token));
    }
  }

  private static void assertSizes(Door door) throws Exception {
    for (String tool : List.of("near__text_of_length", "far__text_of_length")) {
      JsonNode refused = result(door, tool, Map.of("length", OVER_THE_LIMIT));
      assertThat(outcome(refused).path("outcome").asString()).isEqualTo("error");
      assertThat(text(refused)).contains("32 MiB");

      assertLength(LARGE, result(door, tool, Map.of("length", LARGE)));
    }
    assertLength(FILE, result(door, "fs__read_text_file", Map.of("path", "large.txt")));
  }

  private static JsonNode result(Door door, String tool, Map<String, ?> args) throws Exception {
    return door.send(new BareCall(1, tool, args)).required("result");
  }

  private static void assertLength(int length, JsonNode result) {
    assertThat(text(result).length()).as("%.300s", text(result)).isEqualTo(length);
  }
}
