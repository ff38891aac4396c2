package dev.capstile.ledger.internal.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is erased leaves every file of the ledger while a gate has it open. */
class LogEraserTest {
  private static final String REQUEST =
      "INSERT INTO approvals (id, binding, agent_id, requested_at, expires_at, subject) VALUES (?, ?, 'a', 0, 0, ?)";
  private static final String RESULT =
      "INSERT INTO claims (call_id, state, answer) VALUES (?, 'answered', ?)";

  @TempDir Path folder;
  private SqliteWriter gate;

  @BeforeEach
  void openGate() {
    gate = open();
  }

  @AfterEach
  void closeGate() {
    gate.close();
  }

  @Test
  void aCommandThatErasesLeavesNothingBehindWhenItEnds() throws IOException {
    for (String erase :
        List.of(
            "UPDATE approvals SET subject = NULL WHERE id = 'x'",
            "DELETE FROM approvals WHERE id = 'x'",
            "UPDATE claims SET answer = NULL",
            "DELETE FROM claims")) {
      String secret = "secret-1;".repeat(2000);
      gate.commit(
          sql -> {
            sql.script("DELETE FROM approvals; DELETE FROM claims");
            return erase.contains("approvals")
                ? sql.update(REQUEST, "x", "x", secret)
                : sql.update(RESULT, "x", secret);
          });
      assertThat(secretsOnDisk()).containsExactly("secret-1;");

      try (SqliteWriter command = open()) {
        command.commit(sql -> sql.update(erase));
      }

      assertThat(secretsOnDisk()).as(erase).isEmpty();
    }
  }

  @Test
  void theGateFinishesWhatAReaderKeptAnotherWriterFromDoing() throws IOException, SQLException {
    gate.commit(sql -> sql.update(REQUEST, "x", "x", "secret-1;"));
    try (Sql reader = LedgerFixtures.connect(folder.resolve("ledger.db"))) {
      reader.script("BEGIN");
      reader.list("SELECT id FROM approvals", row -> row.getString(1));
      try (SqliteWriter command = open()) {
        command.commit(sql -> sql.update("DELETE FROM approvals"));
      }
      assertThat(secretsOnDisk()).isNotEmpty();
    }

    await().atMost(Duration.ofMinutes(1)).until(() -> secretsOnDisk().isEmpty());
  }

  @Test
  void noCopyStaysInThePagesThatBecomeFree() throws IOException {
    gate.commit(
        sql -> {
          for (int id = 0; id < 200; id++) {
            sql.update(RESULT, "x" + id, ("secret-" + id + ";").repeat(1 + 5 * id));
          }
          return true;
        });
    assertThat(secretsOnDisk()).hasSize(200);

    gate.commit(sql -> sql.update("DELETE FROM claims WHERE call_id <> 'x7'"));

    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(secretsOnDisk()).containsExactly("secret-7;"));
  }

  private SqliteWriter open() {
    return SqliteWriter.open(new SqliteFile(folder.resolve("ledger.db")), SqliteStore.BUSY_TIMEOUT);
  }

  private Set<String> secretsOnDisk() throws IOException {
    String bytes =
        Files.readString(folder.resolve("ledger.db-wal"), ISO_8859_1)
            + Files.readString(folder.resolve("ledger.db"), ISO_8859_1);
    return Pattern.compile("secret-\\d+;")
        .matcher(bytes)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
