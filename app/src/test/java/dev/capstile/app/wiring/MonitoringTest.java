package dev.capstile.app.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.app.cli.CliRun;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.internal.json.Json;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A serving gate whose tool, webhook and collector are one stub on loopback. */
final class MonitoringTest {
  private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
  private static final String CALLER = "b7ad6b7169203331";
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        shop:
          endpoint: STUB/tool
          tools:
            look: {effect: read, needs: [shop.look]}
            peek: {effect: read, needs: [shop.peek]}
      agents:
        bot:
          allow: [{cap: shop.look, limit: 3 per day}]
          ask: [shop.peek]
      """;

  private final List<String> toolParents = new CopyOnWriteArrayList<>();
  private final List<String> alerts = new CopyOnWriteArrayList<>();
  private final List<Span> spans = new CopyOnWriteArrayList<>();
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  @TempDir Path folder;
  private HttpServer stub;
  private RunningGate running;
  private String url;
  private String token;

  @BeforeEach
  void startStub() throws IOException {
    stub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    stub.createContext(
        "/",
        exchange -> {
          byte[] body = exchange.getRequestBody().readAllBytes();
          int status = 200;
          switch (exchange.getRequestURI().getPath()) {
            case "/tool" -> toolParents.add(exchange.getRequestHeaders().getFirst("traceparent"));
            case "/hook" -> alerts.add(new String(body, UTF_8));
            case "/v1/traces" ->
                ExportTraceServiceRequest.parseFrom(body).getResourceSpansList().stream()
                    .flatMap(resource -> resource.getScopeSpansList().stream())
                    .forEach(scope -> spans.addAll(scope.getSpansList()));
            default -> status = 404;
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    stub.start();
  }

  @AfterEach
  void stop() {
    client.shutdownNow();
    running.close();
    stub.stop(0);
  }

  @Test
  void spanIsTheCallersChildAndTheToolsParentAndIsSentAtExit() throws Exception {
    serve("tracing: {endpoint: STUB}");
    call("shop__look", "01");
    call("shop__look", "00");
    send(
        "/mcp",
        token,
        "00-" + TRACE + "-" + "1".repeat(16) + "-01",
        """
        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"shop__look","_meta":{
          "traceparent":"00-%s-%s-01","io.modelcontextprotocol/protocolVersion":"2026-07-28",
          "io.modelcontextprotocol/clientCapabilities":{}}}}
        """
            .formatted(TRACE, CALLER),
        "MCP-Protocol-Version",
        "2026-07-28",
        "Mcp-Method",
        "tools/call",
        "Mcp-Name",
        "shop__look",
        "Accept",
        "application/json, text/event-stream");
    call("PRIVATE", "01");
    running.close();

    assertThat(spans)
        .extracting(Span::getName)
        .containsExactly("execute_tool shop__look", "execute_tool shop__look", "execute_tool");
    assertThat(spans)
        .allMatch(
            span ->
                hex(span.getTraceId()).equals(TRACE) && hex(span.getParentSpanId()).equals(CALLER));
    assertThat(toolParents.get(0))
        .isEqualTo("00-" + TRACE + "-" + hex(spans.get(0).getSpanId()) + "-01");
    assertThat(toolParents.get(1)).endsWith("-00");
    assertThat(toolParents.get(2)).contains(hex(spans.get(1).getSpanId()));
    assertThat(spans.toString()).contains("unknown_tool", "bot").doesNotContain("PRIVATE");
  }

  @Test
  void metricsAreForOperatorsAndHoldNoTextOfACaller() throws Exception {
    serve("");
    running
        .gate()
        .addObserver(
            _ -> {
              throw new IllegalStateException("an observer's own trouble");
            });
    assertThat(call("shop__look", "01").statusCode()).isEqualTo(200);
    call("PRIVATE1", "01");
    call("PRIVATE2", "01");

    assertThat(send("/metrics", token, "", null).statusCode()).isEqualTo(401);
    String scraper = cli("operator", "create", "scraper", "--metrics").out().strip();
    assertThat(send("/metrics", scraper, "", null).body())
        .contains(
            "capstile_calls_total{agent=\"bot\",door=\"http\",outcome=\"success\",reason=\"\",tool=\"shop__look\"} 1.0",
            "outcome=\"blocked\",reason=\"unknown_tool\",tool=\"(other)\"} 2.0",
            "capstile_call_duration_seconds_count{tool=\"shop__look\"} 1",
            "capstile_alerts{state=\"failed\"} 0.0")
        .doesNotContain("PRIVATE");
  }

  @Test
  void webhooksAddedByAnEditHearOfTroubleAndTheirFailuresAreListed() throws Exception {
    serve("");
    cli("alerts", "test").assertRefused("no webhook is configured");
    String approval =
        Json.MAPPER.readTree(call("shop__peek", "01").body()).path("approvalId").asString();
    for (int n = 0; n < 4; n++) {
      call("shop__look", "01");
    }
    configure(
        """
        alerts:
          webhooks:
            ops: {url: STUB/hook, secret: whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA}
            moved: {url: STUB/PRIVATE, format: slack, types: limit.reached}
        """);

    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> alerts.size() == 2 && !cli("alerts", "--failed").out().isEmpty());
    assertThat(alerts.toString())
        .contains("approval.pending", approval, "limit.reached")
        .doesNotContain("PRIVATE");
    assertThat(cli("alerts", "--failed", "--json").json())
        .containsEntry("webhook", "moved")
        .containsEntry("error", "it answered 404");
    assertThat(cli("alerts").out()).contains("approval.pending").doesNotContain("PRIVATE");
    assertThat(cli("alerts", "test"))
        .isEqualTo(new CliRun(1, "ops: delivered\nmoved: failed: it answered 404\n", ""));
    assertThat(cli("alerts", "test", "ops", "--json").json()).containsEntry("delivered", true);
  }

  private void serve(String more) throws IOException {
    configure(more);
    token = cli("token", "create", "--agent", "bot").out().strip();
    running = RunningGate.start(Installation.load(folder.resolve("capstile.yaml")));
    url = running.serve(ListenAddress.parse("0")).url();
    running.watch();
  }

  private void configure(String more) throws IOException {
    String address = "http://127.0.0.1:" + stub.getAddress().getPort();
    Files.writeString(
        folder.resolve("capstile.yaml"), (CONFIGURATION + more).replace("STUB", address));
  }

  private CliRun cli(String... args) {
    return CliRun.of(
        Stream.concat(Stream.of("-c", folder.resolve("capstile.yaml")), Stream.of(args)).toArray());
  }

  private HttpResponse<String> call(String tool, String flags) throws Exception {
    String body = Json.write(Map.of("toolName", tool, "args", Map.of("card", "PRIVATE")));
    return send("/v1/tools/call", token, "00-" + TRACE + "-" + CALLER + "-" + flags, body);
  }

  private HttpResponse<String> send(
      String path, String bearer, String traceparent, String body, String... headers)
      throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url + path))
            .header("Authorization", "Bearer " + bearer)
            .header("traceparent", traceparent);
    if (body != null) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofString(body));
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static String hex(ByteString id) {
    return HexFormat.of().formatHex(id.toByteArray());
  }
}
