package dev.capstile.insight.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.call.Door;
import dev.capstile.internal.pipeline.EndedCall;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MetricsTest {
  @Test
  void serverThatRenamesItsToolsForEverFillsNoPageAndLosesNoCount(@TempDir Path folder) {
    var metrics =
        new Metrics(SqliteStore.readers(folder.resolve("none.db"), Clock.systemUTC()).alerts());
    for (int n = 0; n < Metrics.MAX_SERIES + 50; n++) {
      metrics.ended(
          new EndedCall(
              "call", Door.MCP, "bot", "tool\"\n" + n, "success", null, Duration.ZERO, null, null));
    }

    assertThat(
            metrics.page().body().lines().filter(line -> line.startsWith("capstile_calls_total")))
        .hasSize(Metrics.MAX_SERIES + 1)
        .contains(
            "capstile_calls_total{agent=\"(other)\",door=\"mcp\",outcome=\"success\",reason=\"\",tool=\"(other)\"} 50.0")
        .allMatch(line -> line.endsWith(".0"));
  }
}
