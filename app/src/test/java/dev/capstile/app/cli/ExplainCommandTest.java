package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.wiring.Installation;
import dev.capstile.audit.AuditEntry;
import dev.capstile.audit.Ledger;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ExplainCommandTest {
  private NotesProject notes;

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    notes = NotesProject.in(folder);
  }

  @Test
  void anAllowedWriteIsNeitherRunNorRecorded() throws IOException {
    CliRun run = notes.run("explain", "--agent", "writer", "notes__append", "{\"note\": \"todo\"}");

    assertThat(run.code()).isZero();
    assertThat(run.out())
        .startsWith("writer may call notes__append (a write).")
        .contains("allow notes.write on note:todo", "notes.yaml:22")
        .doesNotContain("fix");
    assertThat(notes.received()).isEmpty();
    List<AuditEntry> recorded = new ArrayList<>();
    try (Ledger ledger = Installation.load(notes.config()).openStore()) {
      ledger.forEachCall(recorded::add);
    }
    assertThat(recorded).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          reader | todo   | no_capability     | add "notes.write on note:todo" to agents.reader.allow
          reader | secret | denied_by_rule    | narrow or remove this deny rule
          writer | other  | out_of_scope      | add "notes.write on note:other"
          writer | *      | out_of_scope      | its * matches other names too
          writer | old    | expired           | which was 2020-01-01
          writer | live   | wrong_environment | holds only in prod
          writer | short  | condition_failed  | size(args.text) < 3
          """)
  void aBlockComesWithItsFix(String agent, String note, String reason, String fix) {
    String args = Json.write(Map.of("note", note, "text", "too long"));

    CliRun run = notes.run("explain", "--agent", agent, "--actor", "me", "notes__append", args);

    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).contains("would be blocked", reason, fix);
  }

  @Test
  void jsonNamesTheDecidingRuleByItsLine() {
    CliRun run =
        notes.run(
            "explain", "--json", "--agent", "reader", "notes__read", "{\"note\": \"secret\"}");

    assertThat(run.json())
        .containsEntry("verdict", "deny")
        .containsEntry("reason", "denied_by_rule");
    Map<String, Object> need = Json.asObject(((List<?>) run.json().get("needs")).getFirst());
    assertThat(need).containsEntry("need", "notes.read on note:secret");
    assertThat(Json.asObject(need.get("rule")))
        .containsEntry("cap", "notes.* on note:secret")
        .containsEntry("line", 19);
  }

  @Test
  void aServerThatIsDownIsAnErrorAsItIsForACall() throws IOException {
    Files.writeString(notes.config().resolveSibling("notes-server.sh"), "exit 7");

    CliRun run = notes.run("explain", "--agent", "reader", "notes__read");
    CliRun json = notes.run("explain", "--json", "--agent", "reader", "notes__read");

    assertThat(run.code())
        .isEqualTo(notes.run("call", "--agent", "reader", "notes__read").code())
        .isOne();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("error: server notes");
    assertThat(json.json()).containsEntry("outcome", "error").doesNotContainKey("verdict");
  }

  @Test
  void aBlockBeforeAnyRuleIsExplainedToo() {
    CliRun run = notes.run("explain", "--agent", "reader", "notes__erase");

    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).contains("unknown_tool");
    assertThat(run.err()).contains("'capstile tools' lists the names");
  }

  @Test
  void anAskExitsAsItsCallWould() {
    CliRun run =
        notes.run("explain", "--agent", "writer", "notes__append", "{\"note\": \"policy\"}");

    assertThat(run.code()).isEqualTo(4);
    assertThat(run.out()).contains("needs a person's approval", "narrow this ask rule");
  }
}
