package dev.capstile.app.cli.pin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("process")
final class InstructionsTest {
  private static final String HELLO =
      "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{}}\n";

  private PinFixture shelf;

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    shelf = PinFixture.in(folder);
    Files.writeString(shelf.file("a.txt"), "Read first.");
    Files.writeString(shelf.file("b.txt"), "Ping often.");
  }

  @Test
  void onlyAcceptedInstructionsOfAServerThatItMayUseReachAnAgent() throws IOException {
    assertThat(greeting("bot")).contains("capabilities").doesNotContain("instructions");

    assertThat(shelf.run("pin").out()).contains("pins 3 tools");
    Files.writeString(shelf.file("a.txt"), "UNREVIEWED");

    assertThat(greeting("bot"))
        .contains("a__", "Read first.", "Ping often.")
        .doesNotContain("UNREVIEWED");
    assertThat(greeting("reader")).contains("Read first.").doesNotContain("Ping");
    assertThat(shelf.run("pin").out()).contains("changed  a/instructions", "UNREVIEWED");
  }

  @Test
  void withNoLockFileThoseOfTheFirstUseReachAnAgent() throws IOException {
    shelf.runWithInput(
        HELLO + "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/list\"}\n",
        "mcp",
        "--agent",
        "bot");
    Files.writeString(shelf.file("a.txt"), "UNREVIEWED");

    assertThat(greeting("bot")).contains("Read first.").doesNotContain("UNREVIEWED");
  }

  @Test
  void aServerThatIsDownKeepsItsInstructions() throws IOException {
    shelf.run("pin");
    Files.delete(shelf.file("b.json"));

    shelf.run("pin", "--accept-all");

    assertThat(greeting("bot")).contains("Ping often.");
  }

  private String greeting(String agent) {
    return shelf.runWithInput(HELLO, "mcp", "--agent", agent).out();
  }
}
