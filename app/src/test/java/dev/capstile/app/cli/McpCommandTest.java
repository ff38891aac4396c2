package dev.capstile.app.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class McpCommandTest {
  private static final String SESSION =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/call",\
      "params":{"name":"notes__append","arguments":{"note":"me"}}}
      """;

  @TempDir Path folder;

  @Test
  void servesAsTheIdentityOfItsFlagsUntilTheInputEnds() throws IOException {
    NotesProject notes = NotesProject.in(folder);

    CliRun run = notes.runWithInput(SESSION, "mcp", "--agent", "writer", "--actor", "me");

    assertThat(run.code()).isZero();
    assertThat(run.jsonLines())
        .allSatisfy(line -> assertThat(line).containsEntry("jsonrpc", "2.0"));
    assertThat(run.out()).contains("appended");
    assertThat(notes.received()).singleElement().asString().contains("\"actorId\":\"me\"");
  }

  @Test
  void withATaskItServesOnlyWhatTheTaskRequires() throws IOException {
    NotesProject notes = NotesProject.in(folder);
    Files.writeString(
        notes.config(), "tasks: {edit: {required_caps: ['notes.write on note:{note}']}}\n", APPEND);

    assertThat(editing(notes, "todo").out()).contains("outside_task");
    assertThat(notes.received()).isEmpty();
    assertThat(editing(notes, "me").out()).contains("appended");
    assertThat(notes.run("audit", "--json").jsonLines())
        .hasSize(2)
        .allSatisfy(entry -> assertThat(entry).containsEntry("task", "edit"));
  }

  private static CliRun editing(NotesProject notes, String note) {
    return notes.runWithInput(
        SESSION, "mcp", "--agent=writer", "--actor=me", "--task=edit", "--param=note=" + note);
  }

  @Test
  void anUnknownAgentIsRefusedBeforeAnyProtocol() throws IOException {
    NotesProject.in(folder)
        .runWithInput(SESSION, "mcp", "--agent", "nobody")
        .assertRefused("reader, writer");
  }
}
