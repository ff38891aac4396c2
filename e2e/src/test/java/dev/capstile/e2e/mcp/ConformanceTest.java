package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.RunningProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The official conformance suite in front of {@code /mcp}, with the fixture server behind it. */
class ConformanceTest {
  private static final Path SHIM = Checkout.file("e2e/src/test/node/bearer-shim.js");
  private static final Pattern PASSED = Pattern.compile("(?m)^\u2713 (\\S+): [1-9]\\d* passed");

  /** It gives some answers half a second, which a loaded machine can miss. So it may try again. */
  private static final String TIMED = "server-stateless";

  @TempDir Path folder;

  @Test
  void everyScoredScenarioOfBothErasPasses() throws IOException {
    Node.require(24);
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
          version: 1
          servers:
            # The suite has this server add a tool, and expects to see it.
            fixture: {%s, prefix: "", timeout: 2m, pin: false}
          agents:
            suite:
              allow: [tool.fixture.*, mcp.*]
          """
            .formatted(FixtureServer.onStdio()));
    String token = ServeProcess.token(folder, "--agent", "suite");
    try (ServeProcess gateway = ServeProcess.start(folder);
        RunningProcess shim =
            Node.command(SHIM, List.of(String.valueOf(gateway.address().getPort())))
                .env("TOKEN", token)
                .start()) {
      String url = shim.nextLine();
      assertPasses(url, "2025-11-25", 30, "server-session-lifecycle", "json-schema-2020-12");
      assertPasses(
          url,
          "2026-07-28",
          37,
          "json-schema-2020-12",
          "http-header-validation",
          "http-custom-header-server-validation");
    }
  }

  private void assertPasses(String url, String revision, int scored, String... unscored) {
    String report = suite(url, "--requirements", revision).out();
    Set<String> passed = new TreeSet<>();
    PASSED.matcher(report).results().forEach(scenario -> passed.add(scenario.group(1)));
    if (report.contains("\u2717 " + TIMED)) {
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> suite(url, "--scenario", TIMED, "--spec-version", revision).assertExit(0));
      passed.add(TIMED);
    }

    assertThat(passed)
        .as("%s", report.substring(Math.max(0, report.indexOf("=== SUMMARY"))))
        .contains(unscored)
        .hasSize(scored + unscored.length);
  }

  private ProcessResult suite(String url, String... selection) {
    List<String> arguments =
        Stream.concat(Stream.of("server", "--url", url), Stream.of(selection)).toList();
    return Node.command(Node.program("conformance"), arguments).in(folder).run();
  }
}
