package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The console in Chromium. The scenarios are in {@code e2e/src/test/node/console}. */
class BrowserTest {
  private static RunningProcess browser;
  private static JsonNode scenarios;

  @BeforeAll
  static void start() {
    Node.installed("playwright-core");
    browser =
        Node.command(
                Checkout.file("e2e/src/test/node/console/run.js"),
                List.of(Node.onPath("chromium").toString()))
            .start();
    scenarios = Json.MAPPER.readTree(browser.nextLine()).get("scenarios");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      try (RunningProcess running = browser) {
        running.closeInput();
        running.waitForExit().assertExit(0);
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> onSqlite(@TempDir Path folder) throws IOException {
    return scenariosOn(new BrowsedGateways(folder, null));
  }

  @TestFactory
  Stream<DynamicTest> onTwoNodesWithPostgresql(@TempDir Path folder) throws IOException {
    return scenariosOn(new BrowsedGateways(folder, new Postgres()));
  }

  private static Stream<DynamicTest> scenariosOn(BrowsedGateways gateways) {
    return scenarios
        .valueStream()
        .map(JsonNode::asString)
        .map(name -> dynamicTest(name, () -> run(name, gateways)))
        .onClose(gateways::close);
  }

  private static void run(String scenario, BrowsedGateways gateways) {
    JsonNode next = tell(Map.of("scenario", scenario, "nodes", gateways.urls()));
    List<Throwable> faults = new ArrayList<>();
    while (!next.has("failure")) {
      Object answer = Map.of();
      try {
        answer = gateways.answer(next);
      } catch (Exception | AssertionError e) {
        // The script waits for an answer, and the next scenario needs the script.
        faults.add(e);
      }
      next = tell(answer);
    }
    assertThat(faults).as(scenario).isEmpty();
    assertThat(next.get("failure").asString()).as(scenario).isEmpty();
  }

  private static JsonNode tell(Object message) {
    browser.sendLine(Json.write(message));
    return Json.MAPPER.readTree(browser.nextLine());
  }
}
