package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
final class ToolsCommandTest {
  private NotesProject notes;

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    notes = NotesProject.in(folder);
  }

  @Test
  void listsEachToolWithItsEffectItsCallersAndItsNeeds() throws IOException {
    assertThat(notes.run("tools").out())
        .isEqualTo(
            """
            TOOL           EFFECT  ALLOW   ASK     NEEDS
            notes__read    read    reader  -       notes.read on note:{note}
            notes__append  write   writer  writer  notes.write on note:{note}
            """);
    assertThat(notes.received()).isEmpty();
  }

  @Test
  void namesOnlyAgentsWhoseRulesCanLetACallInAndMarksUnmappedTools() throws IOException {
    Files.writeString(
        notes.config(),
        """
        version: 1
        servers:
          notes:
            command: sh
            args: [notes-server.sh]
            tools: {read: {effect: read, needs: ["notes.read on note:{note}"]}}
        agents:
          free: {allow: ["*"]}
          watched: {allow: ["*"], ask: ["*"]}
          fenced: {allow: ["*"], deny: ["notes.read on note:secret"]}
          elsewhere: {allow: ["notes.read on page:*"]}
        """);
    List<Map<String, Object>> tools = notes.run("tools", "--json").jsonLines();

    assertThat(tools).extracting("mapped").containsExactly(true, false);
    assertThat(tools)
        .extracting("allow")
        .containsExactly(List.of("free", "fenced"), List.of("free"));
    assertThat(tools).extracting("ask").containsOnly(List.of("watched"));
    assertThat(notes.run("tools", "--agent", "watched").out())
        .contains("notes__append  write   -      watched  tool.notes.append (unmapped)")
        .doesNotContain("free");
  }

  @Test
  void unknownAgentIsRefused() {
    notes.run("tools", "--agent", "raeder").assertRefused("reader");
  }
}
