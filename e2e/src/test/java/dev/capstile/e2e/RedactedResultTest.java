package dev.capstile.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.Node;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * The official client checks a result against the tool's schema; the real server sends it twice.
 */
@Tag("process")
class RedactedResultTest {
  private static final String CARD = "4111111111111111";
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        memory:
          command: NODE
          args: [SERVER]
          env: {MEMORY_FILE_PATH: GRAPH}
          tools:
            create_entities:
              needs: [memory.write]
              redact: [observations]
      agents:
        a: {allow: [memory.write]}
      """;

  @Test
  void aFieldOfAWritesResultReachesNeitherTheClientNorTheLedger(@TempDir Path home)
      throws IOException {
    Files.writeString(
        home.resolve("capstile.yaml"),
        CONFIGURATION
            .replace("NODE", Json.write(Node.executable().toString()))
            .replace("SERVER", Json.write(Node.program("server-memory").toString()))
            .replace("GRAPH", Json.write(home.resolve("graph.jsonl").toString())));
    var person = Map.of("name", "Ana", "entityType", "customer", "observations", List.of(CARD));

    try (McpClient client = McpClient.start(Capstile.commandLine("mcp", "--agent", "a"), home)) {
      assertThat(client.toolNames()).contains("memory__create_entities");
      JsonNode result =
          client.callTool("memory__create_entities", Map.of("entities", List.of(person)));

      assertThat(result.at("/structuredContent/entities/0/observations").asString())
          .isEqualTo("[redacted]");
      assertThat(McpClient.text(result)).contains("customer", "[redacted]");
      assertThat(result.toString()).doesNotContain(CARD);
    }
    var stored = new StringBuilder();
    try (Stream<Path> files = Files.list(home.resolve(".capstile"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        stored.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(stored.indexOf("[redacted]")).isPositive();
    assertThat(stored.indexOf(CARD)).isNegative();
  }
}
