package dev.capstile.ledger.internal.chain;

import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.connect;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.edit;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.reader;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.Verification.Intact;
import dev.capstile.internal.store.Verification.Tampered;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TamperingTest {
  private static final String CUT_TAIL_AND_HEAD =
      """
      DELETE FROM entries WHERE seq > 2;
      UPDATE chains SET seq = 2, hash = (SELECT hash FROM entries WHERE seq = 2)
      """;

  @TempDir Path folder;
  Path file;

  @BeforeEach
  void fill() {
    file = record(folder.resolve("ledger.db"), "a", "b", "c", "d");
  }

  @Test
  void aChangeToAnyColumnNamesItsEntry() throws Exception {
    List<String> columns;
    try (Sql sql = connect(file)) {
      columns = sql.list("SELECT name FROM pragma_table_info('entries')", row -> row.getString(1));
    }
    assertThat(columns).contains("chain", "agent_id", "hash");
    for (String column : columns) {
      for (String change : List.of("COALESCE(@ || '1', '')", "CAST(COALESCE(@, '') AS BLOB)")) {
        Path copy = Files.copy(file, folder.resolve(UUID.randomUUID() + ".db"));
        edit(copy, ("UPDATE entries SET @ = " + change + " WHERE seq = 2").replace("@", column));
        assertThat(finding(copy, List.of())).as(column + " " + change).startsWith("entry 2 ");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DELETE FROM entries WHERE seq = 1                                | entry 1 .* removed.*
          DELETE FROM entries WHERE seq = 3                                | entry 3 .* removed.*
          DELETE FROM entries WHERE seq = 4                                | entry 4 .* removed.*
          DELETE FROM entries                                              | entry 1 .* removed.*
          DELETE FROM chains                                               | .* head was changed.*
          UPDATE entries SET tool = concat(tool, char(0)) WHERE seq = 3    | entry 3 .* changed.*
          DROP VIEW calls; CREATE VIEW calls AS SELECT 1                   | the definition of calls.*
          """)
  void anEditWithPlainSqlIsFound(String script, String finding) throws SQLException {
    edit(file, script);
    assertThat(finding(file, List.of())).matches(finding);
  }

  @Test
  void aChangedEntryWithAFreshHashBreaksTheLinkOfTheNext() throws SQLException {
    edit(file, "UPDATE entries SET tool = 'other' WHERE seq = 2");
    try (Sql sql = connect(file)) {
      String first = "SELECT chain, hash FROM entries WHERE seq = 1";
      ChainHead before =
          sql.one(first, row -> new ChainHead(row.getString(1), 1, row.getString(2))).get();
      String second =
          "SELECT json_array(%s) FROM entries WHERE seq = 2"
              .formatted(String.join(", ", EntryColumn.NAMES));
      ChainHead forged =
          new EntryHashes().extend(before, sql.one(second, row -> row.getBytes(1)).get());
      sql.update("UPDATE entries SET hash = ? WHERE seq = 2", forged.hash());
    }
    assertThat(finding(file, List.of())).matches("entry 3 .* changed.*");
  }

  @Test
  void swappedEntriesAreFound() throws SQLException {
    edit(
        file,
        """
        UPDATE entries SET seq = -seq WHERE seq IN (2, 3);
        UPDATE entries SET seq = 5 + seq WHERE seq < 0
        """);
    assertThat(finding(file, List.of())).matches("entry 2 .* moved");
  }

  @Test
  void newEntriesDoNotCoverACutTail() throws SQLException {
    edit(file, "DELETE FROM entries WHERE seq = 4");
    assertThat(finding(record(file, "e"), List.of())).matches("entry 4 .* removed.*");
  }

  @Test
  void aCheckpointFindsACutTailAndARewrittenChainThatVerifyAlone() throws SQLException {
    var kept = List.of(checkpoint(file));
    edit(file, CUT_TAIL_AND_HEAD);
    assertThat(reader(file).verify(List.of())).isInstanceOf(Intact.class);
    assertThat(finding(file, kept)).matches("entry 3 .* tail was cut.*");

    record(file, "x", "y", "z");
    assertThat(reader(file).verify(List.of())).isInstanceOf(Intact.class);
    assertThat(finding(file, kept)).matches("entry 4 .* rewritten");
  }

  @Test
  void aCheckpointFindsADeletedEmptiedOrSwappedLedger() throws IOException {
    var kept = List.of(checkpoint(file));
    Files.delete(file);
    assertThat(finding(file, kept)).contains("deleted or emptied");
    assertThat(finding(record(file), kept)).contains("emptied or swapped");
    assertThat(finding(record(file, "a", "b", "c", "d"), kept)).contains("emptied or swapped");
  }

  @Test
  void anAuditorWithoutTheKeyAcceptsAGrownLedgerButNoEditedCheckpoint() throws IOException {
    Map<String, Object> kept = checkpoint(file);
    Path copy = Files.copy(record(file, "e"), folder.resolve("copy.db"));

    assertThat(reader(copy).verify(List.of(kept))).isInstanceOf(Intact.class);
    for (String member : kept.keySet()) {
      Map<String, Object> edited = new HashMap<>(kept);
      edited.put(member, "AAAA");
      assertThat(finding(copy, List.of(kept, edited))).startsWith("checkpoint 2 was edited");
    }
    assertThat(folder.resolve("copy.db-key")).doesNotExist();
  }

  @Test
  void aCheckpointSignedWithAnotherKeyIsRefusedWhereTheKeyIsKnown() throws IOException {
    checkpoint(file);
    var other = List.of(checkpoint(Files.copy(file, folder.resolve("copy.db"))));
    assertThat(finding(file, other)).contains("another key");
  }

  private static Map<String, Object> checkpoint(Path ledger) {
    AuditReader audit = reader(ledger);
    return Json.asObject(Json.parse(audit.sign((Intact) audit.verify(List.of()))));
  }

  private static String finding(Path ledger, List<Map<String, Object>> checkpoints) {
    return reader(ledger).verify(checkpoints) instanceof Tampered found
        ? found.message()
        : "intact";
  }
}
