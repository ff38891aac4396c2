package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is not configured costs a starting process nothing. */
final class MonitoringOffTest {
  @Test
  void mcpLoadsNoClassOfTracesMetricsOrWebhooks(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("capstile.yaml"), "version: 1\nagents: {bot: {}}\n");

    Capstile.command("mcp", "--agent", "bot")
        .in(folder)
        .env("CAPSTILE_JAVA_OPTS", "-Xshare:auto -Xlog:class+load:file=classes.log")
        .run();

    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .anyMatch(line -> line.contains("dev.capstile.app.wiring.Monitoring"))
        .noneMatch(
            line -> line.matches(".*(io.opentelemetry|io.prometheus|insight.alert.Alerting).*"));
  }
}
