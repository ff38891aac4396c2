package dev.capstile.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorServersTest {
  @Test
  void everyTransportThatTheGateSpeaksIsTaken(@TempDir Path folder) {
    String servers =
        """
        [{"name": "local", "command": "notes"},
         {"name": "web", "type": "http", "url": "https://notes.example/mcp"},
         {"name": "older", "type": "sse", "url": "https://notes.example/sse", "headers": []},
         {"name": "inside", "type": "acp"}]""";
    List<String> skipped = new ArrayList<>();

    assertThat(EditorServers.read(Json.MAPPER.readTree(servers), folder, Set.of(), skipped::add))
        .map(ServerSpec::name)
        .containsExactly("local", "web", "older");
    assertThat(skipped).singleElement().asString().contains("inside is left out");
  }
}
