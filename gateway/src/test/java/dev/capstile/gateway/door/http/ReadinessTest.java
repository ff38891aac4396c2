package dev.capstile.gateway.door.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ReadinessTest {
  @ParameterizedTest
  @CsvSource({"entries, 0", "claims, 0", "tokens, 0", "claims, 10000000"})
  void aNodeWithACorruptLedgerIsNotReady(String table, int padding, @TempDir Path folder)
      throws Exception {
    Path ledger = folder.resolve(".capstile/ledger.db");
    try (var rig = new HttpDoorFixture(folder, "", HttpLimits::of);
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + ledger);
        Statement sql = connection.createStatement()) {
      assertThat(rig.post(HttpDoorFixture.write("write", "k")).gist()).isEqualTo("200 success");
      assertThat(rig.get("/readyz").text("status")).isEqualTo("ok");
      sql.execute("CREATE TABLE padding AS SELECT zeroblob(" + padding + ")");
      await().until(() -> number(sql, "PRAGMA wal_checkpoint(TRUNCATE)") == 0);

      long page = number(sql, "SELECT rootpage FROM sqlite_schema WHERE name = '" + table + "'");
      int size = (int) number(sql, "PRAGMA page_size");
      try (var file = new RandomAccessFile(ledger.toFile(), "rw")) {
        file.seek((page - 1) * size);
        file.write(new byte[size]);
      }

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> rig.get("/readyz").gist().equals("503 store_unavailable"));
      assertThat(rig.get("/readyz").gist()).isEqualTo("503 store_unavailable");
      assertThat(rig.get("/healthz").text("status")).isEqualTo("ok");
    }
  }

  private static long number(Statement sql, String query) throws Exception {
    try (ResultSet row = sql.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }
}
