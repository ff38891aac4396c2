package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.Node;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The memory profile in front of the real memory server. */
@TestInstance(PER_CLASS)
class MemoryProfileTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        mem:
          command: NODE
          args: [SERVER]
          env: {MEMORY_FILE_PATH: GRAPH}
          profile: memory
      agents:
        owner:
          allow: [memory.*, mcp.resource]
        guest:
          allow: [memory.*, mcp.resource]
          deny: [memory.* on entity:secret]
      """;

  private Path graph;
  private RunningGate running;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    graph = folder.resolve("graph.jsonl");
    String yaml =
        CONFIGURATION
            .replace("NODE", Node.executable().toString())
            .replace("SERVER", Node.program("server-memory").toString())
            .replace("GRAPH", graph.toString());
    running =
        RunningGate.start(
            Installation.load(Files.writeString(folder.resolve("capstile.yaml"), yaml)));
  }

  @AfterAll
  void stop() {
    if (running != null) {
      running.close();
    }
  }

  @Test
  void everyToolIsMapped() {
    assertThat(running.gate().access(List.of()))
        .hasSize(9)
        .allSatisfy(tool -> assertThat(tool.mapping().needs()).isNotEmpty());
  }

  @Test
  void tenOverlappingWritesAreAllKept() throws IOException {
    List<String> names = IntStream.range(0, 10).mapToObj(i -> "person-" + i).toList();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      names.forEach(name -> threads.execute(() -> create(name)));
    }
    assertThat(Files.readString(graph)).contains(names);
  }

  @Test
  void graphAsAResourceIsClosedToWhoeverIsDeniedOneEntity() {
    create("secret");
    Map<String, @Nullable Object> read =
        Map.of(
            "uri", "memory://knowledge-graph", "resource", "resource:mem/memory/knowledge-graph");

    assertThat(call("owner", "mem/resources/read", read).toString()).contains("secret");
    assertThat(call("guest", "mem/resources/read", read))
        .isInstanceOfSatisfying(
            Outcome.Blocked.class,
            blocked -> assertThat(blocked.message()).startsWith("guest lacks memory.read on *"));
  }

  private void create(String name) {
    Object entity = Map.of("name", name, "entityType", "person", "observations", List.of());
    call("owner", "mem__create_entities", Map.of("entities", List.of(entity)));
  }

  private Outcome call(String agent, String tool, Map<String, @Nullable Object> args) {
    var request = Request.of(Door.CLI, Identity.of(agent), Call.of(tool, args));
    return running.gate().run(request).outcome();
  }
}
