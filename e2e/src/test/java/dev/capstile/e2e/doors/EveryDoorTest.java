package dev.capstile.e2e.doors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each scenario comes to the same answers, audit entries and requests at the tool, whichever door
 * it goes through. A new door is a line in {@link #DOORS}, and a new case a row in {@link
 * Scenarios}.
 */
@TestInstance(PER_CLASS)
class EveryDoorTest {
  /** A door, with the name that the audit gives it. */
  private record Door(String title, String name, Function<Path, DoorClient> open) {
    /** Whether the tools are the application's, which words their failures its own way. */
    boolean bringsItsTools() {
      return name.equals("java") && !title.equals(name);
    }

    Door(String name, Function<Path, DoorClient> open) {
      this(name, name, open);
    }
  }

  private static final List<Door> DOORS =
      List.of(
          new Door("java", JavaDoorClient::new),
          new Door("cli", CliDoorClient::new),
          new Door("http", HttpDoorClient::new),
          new Door("mcp", McpDoorClient::new),
          new Door("MCP over HTTP", "mcp", McpHttpDoorClient::new),
          new Door("acp", AcpDoorClient::new),
          new Door("Spring AI", "java", SpringAiDoorClient::new),
          new Door("LangChain4j", "java", LangChain4jDoorClient::new));

  private final Map<Door, ScenarioRunner> stages = new HashMap<>();
  private final Map<Scenario, Transcript> firstSeen = new HashMap<>();
  private Path home;
  private ScenarioRunner.Tools tools;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    home = folder.toRealPath();
    tools = new ScenarioRunner.Tools();
  }

  @TestFactory
  List<DynamicTest> everyDoorPlaysEveryScenarioAlike() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Door door : DOORS) {
      for (Scenario scenario : Scenarios.ALL) {
        if (!scenario.unfit().contains(door.name()) && !scenario.unfit().contains(door.title())) {
          tests.add(dynamicTest(door.title() + ": " + scenario.name(), () -> play(door, scenario)));
        }
      }
    }
    return tests;
  }

  private void play(Door door, Scenario scenario) throws Exception {
    if (!stages.containsKey(door)) {
      Path folder = Files.createTempDirectory(home, door.name());
      stages.put(door, new ScenarioRunner(folder, tools, door.open()));
    }
    Transcript seen = stages.get(door).play(scenario);

    assertThat(seen.audit())
        .allMatch(entry -> entry.path("door").asString().equals(door.name()))
        .map(entry -> entry.path("callId").asString())
        .containsExactlyInAnyOrderElementsOf(seen.recordedCallIds());
    Transcript first = firstSeen.computeIfAbsent(scenario, _ -> seen);
    Function<Transcript, Transcript> compared =
        door.bringsItsTools() ? Transcript::lessWordsOfFailures : Function.identity();
    assertThat(compared.apply(seen).common())
        .as("%s through %s", scenario.name(), door.title())
        .containsExactlyElementsOf(compared.apply(first).common());
  }

  @AfterAll
  void stop() throws IOException {
    stages.values().forEach(ScenarioRunner::close);
    tools.close();
  }
}
