package dev.capstile.gateway.door.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.gate.LiveGate;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class StdioDoorTest {
  private static final String OUTCOME = "/_meta/dev.capstile~1outcome";
  private static final String CONFIGURATION =
      """
      version: 1
      writes: {max_result: 1KiB}
      agents:
        a:
          allow: [use]
      """;

  private final List<ToolInvocation> seen = new CopyOnWriteArrayList<>();
  private ToolRunner tool = invocation -> new ToolReply.Done(invocation.call().args());
  private Ledger ledger;
  private LiveGate gate;

  /** Each tool answers with its arguments; those of {@code mcp} stand for an MCP result. */
  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    var file =
        ConfigurationFile.load(
            Files.writeString(folder.resolve("capstile.yaml"), CONFIGURATION), _ -> null);
    var tools = ToolSource.of(List.of(gated("t", false), gated("mcp", true)));
    var setup =
        new ConfigSnapshot(
            Policy.compile(file.policy()),
            tools,
            OwnFiles.of(file.ownFiles()),
            file.argsHash(),
            file.writes(),
            file.approvals());
    ledger = Stores.open(file.store());
    gate = new LiveGate((Store) ledger, Clock.systemUTC(), setup);
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @Test
  void agreesOnAKnownRevisionAndOtherwiseOffersTheNewest() {
    assertThat(
            answer("initialize", "{'protocolVersion':'2024-11-05'}")
                .at("/result/protocolVersion")
                .asString())
        .isEqualTo("2024-11-05");
    assertThat(
            answer("initialize", "{'protocolVersion':'2099-01-01'}")
                .at("/result/protocolVersion")
                .asString())
        .isEqualTo("2025-11-25");
  }

  @Test
  void listsTheCallersToolsEachWithASchema() {
    assertThat(answer("tools/list", "{}").at("/result/tools/0"))
        .isEqualTo(json("{'name':'t','title':'T','inputSchema':{'type':'object'}}"));
  }

  @Test
  void claimsAndHintsReachTheGateAndNumbersStayExact() {
    String trace = "0af7651916cd43dd8448eb211c80319c";
    JsonNode reply =
        answer(
            "tools/call",
            "{'name':'t','arguments':{'n':1.10},'_meta':{'traceparent':'00-"
                + trace
                + "-b7ad6b7169203331-01','dev.capstile/call':{'runId':'r','dryRun':true}}}");

    Call call = seen.getFirst().call();
    assertThat(call.fields()).containsEntry(Field.RUN_ID, "r").containsEntry(Field.TRACE_ID, trace);
    assertThat(call.dryRun()).isTrue();
    assertThat(reply.at("/result/content/1/text").asString()).isEqualTo("{\"n\":1.10}");
  }

  @Test
  void eachConnectionIsOneSession() {
    serve(call("t", "{'n':1}"), call("t", "{'n':2}"));
    serve(call("t", "{'n':3}"));

    List<String> sessions = seen.stream().map(sent -> sent.call().get(Field.SESSION_ID)).toList();
    assertThat(sessions.get(0)).isEqualTo(sessions.get(1)).isNotEqualTo(sessions.get(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'name':'t','_meta':{'dev.capstile/call':{'dryRun':'true'}}} | t  | dryRun
          {'name':'t','_meta':{'dev.capstile/call':{'dry_run':true}}}  | t  | dryRun
          {'name':'t','_meta':[]}                                      | t  | _meta
          {'name':'t','arguments':[]}                                  | t  | arguments
          {'name':7}                                                   | "" | name
          """)
  void malformedCallIsRecordedAndAnsweredAsAResult(String params, String toolName, String cause) {
    JsonNode result = answer("tools/call", params).get("result");

    assertThat(result.get("isError").asBoolean()).isTrue();
    assertThat(result.at("/content/0/text").asString()).contains(cause);
    assertThat(seen).isEmpty();
    List<String> audit = new ArrayList<>();
    ledger.forEachCall(
        entry -> audit.addAll(List.of(entry.callId(), entry.tool(), entry.reason())));
    assertThat(audit)
        .containsExactly(result.at(OUTCOME + "/callId").asString(), toolName, "invalid_arguments");
  }

  @Test
  void mcpResultPassesUnchangedButCannotForgeTheOutcome() {
    String given = "{'x':[1e400,null],'_meta':{'own':1,'dev.capstile/outcome':%s}}";
    JsonNode result =
        serve(call("mcp", given.formatted("{'reason':'x'}"))).getFirst().get("result");

    String answer = "{'outcome':'success','callId':" + result.at(OUTCOME + "/callId") + "}";
    assertThat(result).isEqualTo(json(given.formatted(answer)));
  }

  @Test
  void previewIsTextEvenIfTheToolGaveOnlyStructuredContent() {
    JsonNode result = result("mcp", "{'structuredContent':{'lines':2}}", "{'dryRun':true}");

    assertThat(result.get("isError").asBoolean()).isTrue();
    assertThat(result.has("structuredContent")).isFalse();
    assertThat(result.at("/content/0/text").asString()).startsWith("Dry run");
    assertThat(result.at("/content/1/text").asString()).isEqualTo("{\"lines\":2}");
  }

  @Test
  void replayWithoutABodySaysThatTheWriteSucceeded() {
    String large = "{'structuredContent':{'text':'" + "x".repeat(2000) + "'}}";
    result("mcp", large, "{'idempotencyKey':'k'}");
    JsonNode result = result("mcp", large, "{'idempotencyKey':'k'}");

    assertThat(result.get("isError").asBoolean()).isTrue();
    assertThat(result.at("/content/0/text").asString()).contains("too large to keep", "succeeded");
    assertThat(seen).hasSize(1);
  }

  @Test
  void idsThatDifferOnlyAboveTwoToThe53AreDifferentCalls() {
    result("t", "{'id':9007199254740992}", "{'idempotencyKey':'k'}");
    JsonNode result = result("t", "{'id':9007199254740993}", "{'idempotencyKey':'k'}");

    assertThat(result.at(OUTCOME + "/reason").asString()).isEqualTo("key_reused");
  }

  @Test
  void everyPipedRequestGetsItsOwnResultThoughAllShareAnId() {
    String[] lines =
        IntStream.range(0, 600).mapToObj(n -> call("t", "{'n':" + n + "}")).toArray(String[]::new);

    assertThat(serve(lines))
        .map(reply -> reply.at("/result/content/0/text").asString())
        .hasSize(600)
        .doesNotHaveDuplicates();
    assertThat(seen).noneMatch(sent -> sent.cancellation().isCancelled());
  }

  @Test
  void cancelledCallIsAbandonedAndGetsNoReply() {
    String cancel = "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}";
    var out = new ByteArrayOutputStream();

    whileACallRuns(out, cancel, request("ping", "{}"));

    assertThat(json(out.toString(UTF_8))).isEqualTo(json("{'jsonrpc':'2.0','id':1,'result':{}}"));
  }

  @Test
  void clientThatCannotBeWrittenToAbandonsAllItsCalls() throws IOException {
    var closed = OutputStream.nullOutputStream();
    closed.close();

    whileACallRuns(closed, request("ping", "{}"));

    tool = _ -> new ToolReply.Done("a second effect");
    JsonNode retry = result("t", "{}", "{}");
    assertThat(retry.at(OUTCOME + "/outcome").asString()).isEqualTo("replayed");
    assertThat(retry.at("/content/0/text").asString()).isEqualTo("too late");
  }

  private GatedTool gated(String name, boolean mcpResults) {
    Mapping mapping =
        Mapping.builder("", name)
            .effect(Effect.WRITE)
            .need(new NeedSpec("use", null, false, Origin.CODE))
            .preview(new PreviewArguments(Map.of()))
            .build();
    ToolRunner runner =
        invocation -> {
          seen.add(invocation);
          return tool.run(invocation);
        };
    return new GatedTool(name, name, Map.of("title", "T"), mapping, mcpResults, runner);
  }

  /** Sends these lines once a call has reached a tool that answers only when it is abandoned. */
  private void whileACallRuns(OutputStream out, String... lines) {
    tool =
        invocation -> {
          await().until(invocation.cancellation()::isCancelled);
          return new ToolReply.Done("too late");
        };
    var later =
        new FilterInputStream(input(lines)) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            await().until(() -> !seen.isEmpty());
            return super.read(bytes, offset, length);
          }
        };
    var in = new SequenceInputStream(input(call("t", "{}"), ""), later);
    StdioDoor.serve(new McpDoor(gate, new Upstreams().directory()), Identity.of("a"), in, out);
  }

  private JsonNode result(String toolName, String args, String fields) {
    String params =
        "{'name':'%s','arguments':%s,'_meta':{'dev.capstile/call':%s}}"
            .formatted(toolName, args, fields);
    return answer("tools/call", params).get("result");
  }

  private static String call(String toolName, String args) {
    return request("tools/call", "{'name':'" + toolName + "','arguments':" + args + "}");
  }

  private JsonNode answer(String method, String params) {
    return serve(request(method, params)).getFirst();
  }

  private List<JsonNode> serve(String... lines) {
    var out = new ByteArrayOutputStream();
    StdioDoor.serve(
        new McpDoor(gate, new Upstreams().directory()), Identity.of("a"), input(lines), out);
    return out.toString(UTF_8).lines().map(Json.MAPPER::readTree).toList();
  }

  private static InputStream input(String... lines) {
    return new ByteArrayInputStream(String.join("\n", lines).replace('\'', '"').getBytes(UTF_8));
  }

  private static String request(String method, String params) {
    return "{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':" + params + "}";
  }

  private static JsonNode json(String text) {
    return Json.MAPPER.readTree(text.replace('\'', '"'));
  }
}
