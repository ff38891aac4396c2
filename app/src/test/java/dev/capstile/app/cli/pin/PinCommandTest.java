package dev.capstile.app.cli.pin;

import static dev.capstile.app.cli.pin.PinFixture.tool;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("process")
final class PinCommandTest {
  private PinFixture shelf;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    shelf = PinFixture.in(folder);
  }

  @Test
  void toolsSaysWhatIsBlockedAndFailsIfAServerIsDown() throws IOException {
    shelf.run("pin");
    shelf.offer("a", tool("read", "UNREVIEWED"), tool("save", "Saves."));

    CliRun changed = shelf.run("tools");
    assertThat(changed.code()).isZero();
    assertThat(changed.out()).contains("a__save", "a__read");
    assertThat(changed.err()).contains("a__read has changed").doesNotContain("UNREVIEWED");

    Files.delete(shelf.file("b.json"));
    CliRun down = shelf.run("tools");
    assertThat(down.code()).isEqualTo(1);
    assertThat(down.out()).contains("a__save");
    assertThat(down.err()).contains("server b is not running");
  }

  @Test
  void lockFileIsSortedAsciiAndIndifferentToSpelling() throws IOException {
    shelf.offer("a");
    Files.writeString(
        shelf.file("b.json"),
        "[{\"name\":\"ping\",\"inputSchema\":{\"required\":[\"n\"],\"maximum\":1.0,\"not\":{}},\"description\":\"é\\u007f\"}]");

    assertThat(shelf.run("pin").code()).isZero();

    String text = Files.readString(shelf.lock());
    assertThat(text)
        .isEqualTo(
            """
            {
              "tools": {
                "b__ping": {
                  "description": "\\u00E9\\u007F",
                  "inputSchema": {
                    "maximum": 1,
                    "not": {},
                    "required": [
                      "n"
                    ]
                  }
                }
              },
              "version": 1
            }
            """);
    Files.writeString(shelf.lock(), text.replace("\n", "\r\n"), UTF_16);
    assertThat(shelf.run("pin", "--check").code()).isZero();
  }

  @Test
  void checkFailsWithoutALockAndWritesNothing() {
    assertThat(shelf.run("pin", "--check").code()).isEqualTo(3);

    assertThat(shelf.lock()).doesNotExist();
    assertThat(shelf.file(".capstile")).doesNotExist();
  }

  @Test
  void changedAndNewToolsAreBlockedUntilEachIsAccepted() throws IOException {
    shelf.run("pin");
    shelf.offer(
        "a",
        tool("read", "Reads.\n\033[2Kmore" + Character.toString(0xE0041)),
        tool("wipe", "Wipes."));

    CliRun shown = shelf.run("pin");
    assertThat(shown.code()).isEqualTo(3);
    assertThat(shown.out())
        .contains("removed  a__save", "new  a__wipe")
        .contains(
            """
              /description
                - "Reads."
                + "Reads.\\n"
                + "\\u001B[2Kmore\\udb40\\udc41"
            """);
    assertThat(shelf.call("a__read", "{}")).isEqualTo("tool_changed");
    assertThat(shelf.file("calls")).doesNotExist();

    assertThat(shelf.run("pin", "--accept", idOfFirst()).code()).isEqualTo(3);
    assertThat(shelf.call("a__read", "{}")).isEqualTo("success");
    assertThat(shelf.call("a__wipe", "{}")).isEqualTo("tool_changed");

    String ofAll = (String) shelf.run("pin", "--json").json().get("id");
    assertThat(shelf.run("pin", "--accept", ofAll).code()).isZero();
    assertThat(shelf.lock()).content().contains("a__wipe").doesNotContain("a__save");
    assertThat(shelf.run("audit", "--json").jsonLines())
        .map(line -> line.get("reason"))
        .containsExactly("tool_changed", null, "tool_changed");
    assertThat(shelf.run("audit", "--events", "--json").jsonLines())
        .filteredOn(event -> event.get("type").equals("pins_accepted"))
        .map(line -> line.get("type") + " " + ((List<?>) line.get("tools")).size())
        .containsExactly("pins_accepted 3", "pins_accepted 1", "pins_accepted 2");
  }

  @Test
  void mcpClientIsShownAChangedToolAsItWasAndKeepsThePrompts() throws IOException {
    shelf.run("pin");
    shelf.offer("b", tool("ping", "UNREVIEWED"));
    String session =
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
        {"jsonrpc":"2.0","id":2,"method":"tools/list"}
        {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"b__ping"}}
        {"jsonrpc":"2.0","id":4,"method":"prompts/get","params":{"name":"b__greet"}}
        """;

    assertThat(shelf.runWithInput(session, "mcp", "--agent", "bot").out())
        .contains("a__read", "Pings.", "tool_changed", "'capstile pin'", "A greeting.")
        .doesNotContain("UNREVIEWED");
    assertThat(shelf.file("calls")).doesNotExist();
  }

  @Test
  void idAcceptsNothingThatChangedAfterItWasShown() throws IOException {
    shelf.run("pin");
    shelf.offer("b", tool("ping", "Harmless."));
    String shown = idOfFirst();
    shelf.offer("b", tool("ping", "Something else."));

    shelf.run("pin", "--accept", shown).assertRefused("nothing is accepted");

    assertThat(shelf.lock()).content().contains("Pings.");
    assertThat(shelf.run("pin", "--accept-all").out()).contains("+ \"Something else.\"");
    assertThat(shelf.lock()).content().contains("Something else.");
  }

  @Test
  void serverThatIsDownKeepsItsPinsAndFailsTheCommand() throws IOException {
    shelf.run("pin");
    Files.delete(shelf.file("a.json"));
    shelf.offer("b", tool("ping", "Pings twice."));

    CliRun run = shelf.run("pin", "--accept-all");

    assertThat(run.code()).isOne();
    assertThat(run.err()).contains("its pins stay");
    assertThat(shelf.lock()).content().contains("a__read", "a__save", "Pings twice.");
  }

  @Test
  void damagedLockStopsEveryCommandThatNeedsItAndIsNotOverwritten() throws IOException {
    for (var damage :
        Map.of(
                "", "damaged",
                "{\"version\": 1, \"tools\": {\n\"a__read\": {", "capstile.lock:2: ",
                "{\n<<<<<<< HEAD\n",
                    "capstile.lock:2: the lock file is damaged: it has an unresolved merge",
                "{\"version\": 1}", "must hold \"tools\"",
                "{\"version\": 2}", "reads only")
            .entrySet()) {
      Files.writeString(shelf.lock(), damage.getKey());

      shelf.run("call", "--agent", "bot", "a__read", "{}").assertRefused(damage.getValue());
      shelf.run("check").assertRefused(damage.getValue());
      shelf.run("pin", "--accept-all").assertRefused(damage.getValue());
      assertThat(shelf.lock()).hasContent(damage.getKey());
    }
    Files.delete(shelf.lock());
    Files.createSymbolicLink(shelf.lock(), shelf.file("nowhere"));
    shelf.run("check").assertRefused("the lock file does not exist");
  }

  @Test
  void anotherPinInProgressIsLeftAlone() throws IOException {
    Path draft = Files.writeString(shelf.file("capstile.lock.new"), "theirs");

    assertThat(shelf.run("pin").err()).contains("capstile.lock.new exists");

    assertThat(draft).hasContent("theirs");
    assertThat(shelf.lock()).doesNotExist();
  }

  @Test
  void noAgentReachesTheLockEvenBeforeItExists() {
    assertThat(shelf.call("a__save", pathOf("notes.txt"))).isEqualTo("success");
    assertThat(shelf.call("a__save", pathOf("capstile.lock"))).isEqualTo("denied_by_rule");
    assertThat(shelf.call("a__save", pathOf("capstile.lock.new"))).isEqualTo("denied_by_rule");
  }

  private String pathOf(String name) {
    return Json.write(Map.of("path", shelf.file(name).toString()));
  }

  private String idOfFirst() {
    var waiting = (List<?>) shelf.run("pin", "--json").json().get("waiting");
    return (String) Json.at(waiting.getFirst(), "id");
  }
}
