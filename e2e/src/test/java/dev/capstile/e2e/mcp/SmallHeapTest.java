package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.McpClient.outcome;
import static dev.capstile.e2e.support.McpClient.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** In a 256 MB heap, a large message passes or is refused, and harms no other call. */
class SmallHeapTest {
  private static final String JAVA_OPTS = "CAPSTILE_JAVA_OPTS";
  private static final String SMALL_HEAP = "-Xmx256m -XX:+ExitOnOutOfMemoryError";
  private static final int ROWS_BYTES = 11_000_000;
  private static final int ROWS = ROWS_BYTES / "{\"id\":7,\"n\":1.50},".length() + 1;
  private static final int OVER_THE_LIMIT = 33 << 20;

  @TempDir static Path folder;
  @AutoClose private static RunningProcess tools;
  @AutoClose private static ServeProcess gateway;
  private static String greedy;
  private static String other;

  @BeforeAll
  static void start() throws IOException {
    Path script = Checkout.file("e2e/src/test/node/sizes/main.js");
    tools = Node.command(script, List.of("http")).start();
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        writes: {max_result: 16MiB}
        servers:
          stdio:
            command: node
            args: [%1$s, stdio]
            timeout: 2m
            tools: &tools
              read: {effect: read, needs: [data.read]}
              write: {needs: [data.write]}
          json: {url: "%2$s/json", timeout: 2m, tools: *tools}
          events: {url: "%2$s/events", timeout: 2m, tools: *tools}
          rest:
            rest: %2$s
            timeout: 2m
            tools:
              read: {method: POST, path: /rest, effect: read, needs: [data.read], input_schema: &any {type: object, additionalProperties: true}}
              write: {method: POST, path: /rest, needs: [data.write], input_schema: *any}
          command:
            timeout: 2m
            tools:
              read: {run: &run [node, %1$s, print, "{shape}", "{bytes}"], effect: read, needs: [data.read]}
              write: {run: *run, needs: [data.write]}
        agents:
          greedy: {allow: [data.read, data.write]}
          other: {allow: [data.read, data.write]}
        """
            .formatted(Json.write(script.toString()), tools.nextLine()));
    greedy = ServeProcess.token(folder, "--agent", "greedy");
    other = ServeProcess.token(folder, "--agent", "other");
    gateway = ServeProcess.start(folder, Map.of(JAVA_OPTS, SMALL_HEAP));
  }

  @AfterEach
  void theGatewayHadMemoryEnough() {
    assertThat(gateway.process().err()).doesNotContain("OutOfMemoryError");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stdio", "events", "rest"})
  void slowReadersOfLargeResultsHarmNoOtherCaller(String server) throws Exception {
    List<Socket> readers = new ArrayList<>();
    List<String> statuses = new ArrayList<>();
    try {
      for (int i = 0; i < 32; i++) {
        readers.add(slowReader(call(server + "__read", args("text", 8_000_000))));
      }
      assertThat(gist(post(other, call(server + "__write", args("text", 5))))).isEqualTo("success");
      for (Socket reader : readers) {
        statuses.add(new String(reader.getInputStream().readNBytes(12), UTF_8).substring(9));
      }

      assertThat(statuses).containsOnly("200", "502");
      assertThat(gist(post(other, call(server + "__read", args("text", 4_000_000)))))
          .isEqualTo("success");
    } finally {
      for (Socket reader : readers) {
        reader.close();
      }
      awaitEmptyBudget();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stdio", "json", "events", "rest"})
  void smallRowsPassAndAreReplayed(String server) throws Exception {
    Map<String, ?> write = call(server + "__write", args("rows", ROWS_BYTES));
    String rows = server.equals("rest") ? "/result" : "/result/structuredContent/rows";

    for (String expected : List.of("success", "replayed")) {
      JsonNode answer = post(other, write);
      assertThat(gist(answer)).isEqualTo(expected);
      assertThat(answer.at(rows).size()).isEqualTo(ROWS);
      assertThat(answer.at(rows).get(ROWS - 1)).hasToString("{\"id\":7,\"n\":1.50}");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stdio", "json", "events", "rest", "command"})
  void aWriteWhoseResultIsTooLargeIsKnownToHaveRun(String server) throws Exception {
    Map<String, ?> write = call(server + "__write", args("text", OVER_THE_LIMIT));

    for (String expected : List.of("success", "replayed")) {
      JsonNode answer = post(other, write);
      assertThat(answer.path("outcome").asString()).isEqualTo(expected);
      assertThat(answer.path("message").asString()).contains("There is no body", "too large");
      assertThat(answer.has("result")).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stdio", "rest"})
  void aFailureThatIsTooLargeIsNotTakenForASuccess(String server) throws Exception {
    var args = Map.of("shape", "text", "bytes", OVER_THE_LIMIT, "fail", true);

    assertThat(gist(post(other, call(server + "__write", args)))).matches("error .*too large.*");
  }

  @Test
  void overMcpOnHttpResultsOfEveryShapePass() throws Exception {
    for (String tool : List.of("json__read", "rest__read", "command__read")) {
      for (String shape : List.of("keys", "wide")) {
        JsonNode result =
            new BareCall(1, tool, args(shape, 14_000_000)).postTo(gateway, other).path("result");
        assertThat(gist(outcome(result))).as("%s of %s", shape, tool).isEqualTo("success");
        assertThat(result.toString().length()).isGreaterThan(13_000_000);
      }
    }
  }

  @Test
  void overStdioAMessageOfSmallValuesIsRefusedAndAResultOfThemPasses() {
    try (RunningProcess mcp =
        Capstile.command("mcp", "--agent", "other").in(folder).env(JAVA_OPTS, SMALL_HEAP).start()) {
      String small = new BareCall(7, "stdio__write", Map.of("values", "?")).message().toString();
      mcp.sendLine(small.replace("\"?\"", "[" + "{},".repeat(20_000_000 / 3) + "0]"));
      JsonNode refused = BareCall.nextResponse(mcp);
      assertThat(refused.path("id").asInt()).isEqualTo(7);
      assertThat(refused.at("/error/message").asString()).contains("too many values");

      JsonNode rows = new BareCall(8, "stdio__read", args("rows", ROWS_BYTES)).sendTo(mcp);
      assertThat(rows.at("/result/structuredContent/rows").size()).isEqualTo(ROWS);

      var keyed = new BareCall(9, "stdio__write", args("blocks", 2_700_000)).message();
      keyed.withObject("/params/_meta").putObject("dev.capstile/call").put("idempotencyKey", "k");
      for (int blocks : List.of(100_001, 100_002)) { // A replay adds a note.
        mcp.sendLine(keyed.toString());
        JsonNode result = BareCall.nextResponse(mcp).path("result");
        assertThat(result.path("content").size()).as(gist(outcome(result))).isEqualTo(blocks);
      }

      JsonNode ran =
          new BareCall(10, "stdio__write", args("text", OVER_THE_LIMIT)).sendTo(mcp).path("result");
      assertThat(outcome(ran).path("outcome").asString()).isEqualTo("success");
      assertThat(text(ran)).contains("nothing to retry");
    }
  }

  /** The largest result that the heap takes passes only if nothing else is counted. */
  private static void awaitEmptyBudget() {
    await()
        .atMost(RunningProcess.PATIENCE)
        .until(
            () -> gist(post(greedy, call("rest__read", args("wide", 28_000_000)))),
            "success"::equals);
  }

  private static Socket slowReader(Map<String, ?> call) throws IOException {
    var socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout((int) RunningProcess.PATIENCE.toMillis());
    socket.connect(new InetSocketAddress(gateway.address().getHost(), gateway.address().getPort()));
    String body = Json.write(call);
    String request =
        "POST /v1/tools/call HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(gateway.address().getAuthority(), greedy, body.length(), body);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  private static Map<String, ?> args(String shape, int bytes) {
    return Map.of("shape", shape, "bytes", bytes);
  }

  private static Map<String, ?> call(String tool, Map<String, ?> args) {
    return Map.of(
        "toolName", tool,
        "args", args,
        "actorId", "ann",
        "workspaceId", "w",
        "sessionId", "s",
        "runId", "r",
        "toolCallId", "t",
        "traceId", "t",
        "idempotencyKey", UUID.randomUUID().toString());
  }

  private static JsonNode post(String token, Map<String, ?> call) throws Exception {
    return gateway.call(token, call).body();
  }

  /** The outcome, and its message unless it is a replay. */
  private static String gist(JsonNode answer) {
    String outcome = answer.path("outcome").asString();
    return outcome.equals("replayed")
        ? outcome
        : (outcome + " " + answer.path("message").asString("")).strip();
  }
}
