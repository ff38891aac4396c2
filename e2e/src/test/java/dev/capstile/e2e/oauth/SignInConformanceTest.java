package dev.capstile.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * The official conformance suite's {@code auth/*} scenarios for clients. The client is a user who
 * calls a tool, and runs {@code capstile login} whenever the answer says so.
 */
class SignInConformanceTest {
  private static final Pattern PASSED =
      Pattern.compile("(?m)^\u2713 (auth/\\S+): [1-9]\\d* passed");

  /** Extensions of MCP for DPoP, token exchange and workload identity. */
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "auth/dpop",
          "auth/dpop-nonce",
          "auth/enterprise-managed-authorization",
          "auth/wif-jwt-bearer");

  /** More than the suite allows, so that only the gate's answers end the loop in time. */
  private static final int MAX_LOGINS = 5;

  private final Map<String, String> transcripts = new ConcurrentHashMap<>();

  @TempDir Path folders;

  @Test
  void everyScenarioPassesButThoseOfFourExtensions() throws IOException {
    Node.require(24);
    HttpServer test =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::play);
    test.start();
    try {
      String client =
          "%s %s http://127.0.0.1:%d"
              .formatted(
                  Node.executable(),
                  Checkout.file("e2e/src/test/node/oauth/relay.js"),
                  test.getAddress().getPort());
      String report = suite("client", "--command", client, "--suite", "all", "--timeout", "120000");
      List<String> scenarios =
          Pattern.compile("auth/\\S+")
              .matcher(suite("list", "--client"))
              .results()
              .map(found -> found.group())
              .toList();
      Set<String> failed = new TreeSet<>(scenarios);
      PASSED.matcher(report).results().forEach(found -> failed.remove(found.group(1)));

      assertThat(scenarios).hasSize(33);
      transcripts.keySet().retainAll(failed);
      UNSUPPORTED.forEach(transcripts::remove);
      assertThat(failed)
          .as(
              "%s%n%s",
              report.lines().filter(line -> line.startsWith("\u2717 auth/")).toList(), transcripts)
          .isEqualTo(UNSUPPORTED);
    } finally {
      test.stop(0);
    }
  }

  private String suite(String... arguments) {
    return Node.command(Node.program("conformance"), List.of(arguments)).in(folders).run().out();
  }

  private void play(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode scenario = Json.MAPPER.readTree(exchange.getRequestBody());
      String name = scenario.path("scenario").asString();
      boolean worked = name.startsWith("auth/") && use(configure(scenario), name).exitCode() == 0;
      exchange.sendResponseHeaders(worked ? 200 : 500, -1);
    }
  }

  private ProcessResult use(Path folder, String scenario) {
    for (int logins = 0; ; logins++) {
      ProcessResult result = InProcessCli.run(folder, "call", "s__test-tool", "--agent", "a");
      transcripts.merge(scenario, "\n" + result, String::concat);
      if (logins == MAX_LOGINS || !result.err().contains("capstile login s")) {
        return result;
      }
      result = new SigningInPerson("user").login(folder, "s");
      transcripts.merge(scenario, "\n" + result, String::concat);
      if (result.exitCode() != 0) {
        return result;
      }
    }
  }

  private Path configure(JsonNode scenario) throws IOException {
    String name = scenario.path("scenario").asString();
    Map<String, String> oauth = new HashMap<>();
    Map.of(
            "client_id",
            "client_id",
            "client_secret",
            "client_secret",
            "private_key_pem",
            "private_key")
        .forEach(
            (given, key) ->
                scenario.path(given).stringValueOpt().ifPresent(value -> oauth.put(key, value)));
    if (name.contains("client-credentials")) {
      oauth.put("grant", "client_credentials");
    } else if (name.endsWith("cimd")) {
      oauth.put("client_id", "https://conformance-test.local/client-metadata.json");
    }
    Path folder = Files.createTempDirectory(folders, "scenario");
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        servers:
          s: {url: "%s", oauth: %s}
        agents:
          a: {allow: [tool.s.*]}
        """
            .formatted(scenario.path("url").asString(), Json.write(oauth)));
    return folder;
  }
}
