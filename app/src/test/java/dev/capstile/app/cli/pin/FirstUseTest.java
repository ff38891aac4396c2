package dev.capstile.app.cli.pin;

import static dev.capstile.app.cli.pin.PinFixture.tool;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.CliRun;
import dev.capstile.app.cli.common.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pins that nobody asked for. Every command here starts a gate of its own. */
@Tag("process")
final class FirstUseTest {
  private static final String SERVER_B = "args: [server.sh, b]";
  private static final String LIST =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
      {"jsonrpc":"2.0","id":2,"method":"tools/list"}
      """;

  @TempDir Path root;
  private PinFixture shelf;

  @BeforeEach
  void setUp() throws IOException {
    shelf = PinFixture.in(Files.createDirectory(root.resolve("one")));
  }

  @Test
  void changedToolIsListedAsItWasAndBlockedUntilItIsAccepted() throws IOException {
    assertThat(list()).contains("Pings.");
    shelf.offer("b", tool("ping", "UNREVIEWED"), tool("wipe", "UNREVIEWED"));

    assertThat(list()).contains("Pings.").doesNotContain("UNREVIEWED", "wipe");
    assertThat(ping()).isEqualTo("tool_changed");
    assertThat(shelf.call("b__wipe", "{}")).isEqualTo("tool_changed");
    assertThat(shelf.file("calls")).doesNotExist();

    CliRun shown = shelf.run("pin");
    assertThat(shown.code()).isEqualTo(3);
    assertThat(shown.out()).contains("changed  b__ping", "new  b__wipe", "+ \"UNREVIEWED\"");
    assertThat(acceptWhatIsShown(shelf).code()).isZero();

    assertThat(ping()).isEqualTo("success");
    assertThat(shelf.lock()).doesNotExist();
    assertThat(shelf.run("audit", "--events", "--json").jsonLines())
        .map(event -> event.get("type"))
        .containsSubsequence("server_pinned", "server_pinned", "tool_changed", "pins_accepted");
  }

  @Test
  void commandsThatOnlyLookPinNothingButSeeAChange() throws IOException {
    assertThat(shelf.run("tools").out()).contains("b__ping");
    assertThat(shelf.run("explain", "--agent", "bot", "b__ping", "{}").code()).isZero();
    assertThat(shelf.run("audit", "--events").out()).isEmpty();

    ping();
    String events = shelf.run("audit", "--events", "--json").out();
    shelf.offer("b", tool("ping", "UNREVIEWED"));
    assertThat(shelf.run("explain", "--agent", "bot", "b__ping", "{}").code()).isEqualTo(3);
    assertThat(shelf.run("audit", "--events", "--json").out()).isEqualTo(events);
  }

  @Test
  void personAtATerminalSeesAndAcceptsWithOneCommand() throws IOException {
    ping();
    shelf.offer("b", tool("ping", "Pings twice."));

    assertThat(pinAtATerminal("\n")).contains("+ \"Pings twice.\"", "[y/N]");
    assertThat(ping()).isEqualTo("tool_changed");

    pinAtATerminal("y\n");
    assertThat(ping()).isEqualTo("success");
  }

  @Test
  void lockFromAnotherMachineHoldsAfterItIsDeleted() throws IOException {
    PinFixture colleague = PinFixture.in(Files.createDirectory(root.resolve("two")));
    colleague.run("pin");
    Files.copy(colleague.lock(), shelf.lock());
    shelf.offer("b", tool("ping", "UNREVIEWED"));
    assertThat(ping()).isEqualTo("tool_changed");

    Files.delete(shelf.lock());

    assertThat(ping()).isEqualTo("tool_changed");
    assertThat(shelf.run("pin").code()).isEqualTo(3);
    assertThat(shelf.lock()).doesNotExist();
  }

  @Test
  void newServerIsTrustedOnFirstUseOnlyWithoutALock() throws IOException {
    ping();
    addServer("c");
    assertThat(shelf.call("c__ping", "{}")).isEqualTo("success");

    shelf.run("pin");
    addServer("d");
    assertThat(shelf.call("d__ping", "{}")).isEqualTo("tool_changed");
  }

  @Test
  void editedCommandKeepsThePinsAlsoAfterTheFolderIsMoved() throws IOException {
    ping();
    Path moved = Files.move(root.resolve("one"), root.resolve("moved"));
    shelf = new PinFixture(moved.resolve("capstile.yaml"));
    shelf.edit(SERVER_B, "args: [server.sh, b, --verbose]");
    assertThat(ping()).isEqualTo("success");

    shelf.offer("newer", tool("ping", "UNREVIEWED"));
    shelf.edit("b, --verbose", "newer");
    assertThat(ping()).isEqualTo("tool_changed");
  }

  @Test
  void editedPrefixOrFilterNeedsNoReviewAndHidesNoChange() throws IOException {
    shelf.offer("b", tool("ping", "Pings."), tool("pong", "Pongs."), tool("pang", "Pangs."));
    shelf.edit(SERVER_B, SERVER_B + ", only_tools: [ping]");
    ping();
    shelf.offer("b", tool("ping", "Pings."), tool("pong", "Pongs."), tool("pang", "UNREVIEWED"));

    shelf.edit("only_tools: [ping]", "prefix: x");

    assertThat(shelf.call("x__pong", "{}")).isEqualTo("success");
    assertThat(shelf.call("x__pang", "{}")).isEqualTo("tool_changed");
  }

  @Test
  void serverThatOptsOutMayChangeWithOrWithoutALock() throws IOException {
    shelf.edit(SERVER_B, SERVER_B + ", pin: false");
    ping();
    shelf.offer("b", tool("ping", "Second."));
    assertThat(ping()).isEqualTo("success");

    assertThat(shelf.run("pin").code()).isZero();
    shelf.offer("b", tool("ping", "Third."));

    assertThat(list()).contains("Third.");
    assertThat(shelf.run("pin", "--check").code()).isZero();
  }

  @Test
  void configurationsThatShareALedgerSharePinsOnlyForTheSameServer() throws IOException {
    PinFixture other = PinFixture.in(Files.createDirectory(root.resolve("two")));
    other.edit("version: 1", "version: 1\nstore: ../one/.capstile/ledger.db");
    other.edit(SERVER_B, "args: [server.sh, another]");
    other.offer("another", tool("ping", "Another server's."));
    other.offer("a", tool("read", "Reads more."), tool("save", "Saves."));
    list();

    assertThat(other.call("b__ping", "{}")).isEqualTo("success");
    assertThat(ping()).isEqualTo("success");
    assertThat(other.call("a__read", "{}")).isEqualTo("tool_changed");

    shelf.offer("a", tool("read", "Reads more."), tool("save", "Saves."));
    acceptWhatIsShown(shelf);
    assertThat(other.call("a__read", "{}")).isEqualTo("success");
  }

  @Test
  void toolThatCannotBePinnedIsNeitherListedNorRun() throws SQLException {
    shelf.run("token", "create", "--agent", "bot");
    try (var ledger =
            DriverManager.getConnection("jdbc:sqlite:" + shelf.file(".capstile/ledger.db"));
        var statement = ledger.createStatement()) {
      statement.execute(
          "CREATE TRIGGER refuse BEFORE INSERT ON pins BEGIN SELECT RAISE(ABORT, 'full'); END");
    }

    assertThat(list()).contains("\"tools\":[]");
    assertThat(ping()).isEqualTo("store_unavailable");
    assertThat(shelf.file("calls")).doesNotExist();
  }

  private void addServer(String name) throws IOException {
    shelf.edit("agents:", "  %s: {command: sh, %s}\nagents:".formatted(name, SERVER_B));
  }

  private Object ping() {
    return shelf.call("b__ping", "{}");
  }

  private String list() {
    return shelf.runWithInput(LIST, "mcp", "--agent", "bot").out();
  }

  private String pinAtATerminal(String typed) {
    var out = new ByteArrayOutputStream();
    var terminal =
        new Terminal(new ByteArrayInputStream(typed.getBytes(UTF_8)), out, out, () -> true);
    Cli.run(terminal, "-c", shelf.config().toString(), "pin");
    return out.toString(UTF_8);
  }

  private static CliRun acceptWhatIsShown(PinFixture shelf) {
    return shelf.run("pin", "--accept", (String) shelf.run("pin", "--json").json().get("id"));
  }
}
