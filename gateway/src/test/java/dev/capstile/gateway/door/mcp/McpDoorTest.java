package dev.capstile.gateway.door.mcp;

import static dev.capstile.gateway.door.mcp.StdioClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Eras;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.tool.ToolReply;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.converter.ConvertWith;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

final class McpDoorTest extends McpDoorTestBase {

  @ParameterizedTest
  @CsvSource({
    "resources/list,resources",
    "resources/templates/list,resourceTemplates",
    "prompts/list,prompts"
  })
  void listShowsOnlyWhatTheCallerCouldUse(String method, String member) throws IOException {
    assertThat(stage.connect(Era.STATEFUL, "{}").ask(method, "{}").get("result").get(member))
        .hasToString("[{\"name\":\"open\",\"x\":1.10}]");
    assertThat(
            stage
                .connect("b", null, Era.STATELESS, "{}")
                .ask(method, "{}")
                .get("result")
                .get(member))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          resources/read      | {'uri':'%s'}
          resources/subscribe | {'uri':'%s'}
          prompts/get         | {'name':'%s'}
          completion/complete | {'ref':{'name':'%s'}}
          """)
  void resourcesAndPromptsPassTheGateAndAreAudited(String method, String params)
      throws IOException {
    StdioClient line = stage.connect(Era.STATEFUL, "{}");

    assertThat(outcome(line.ask(method, params.formatted("open")))).isEqualTo("success");
    JsonNode blocked = line.ask(method, params.formatted("secret")).get("error");

    assertThat(blocked.get("message").asString()).startsWith("a lacks read on item:secret");
    assertThat(blocked.at("/data/dev.capstile~1outcome/reason").asString())
        .isEqualTo("out_of_scope");
    assertThat(stage.seen).hasSize(1);
    assertThat(stage.audit()).containsExactly("read success", "read out_of_scope");
  }

  @ParameterizedTest
  @CsvSource({"STATEFUL,-32002", "STATELESS,-32602"})
  void missingResourceHasTheCodeOfTheClientsEra(@ConvertWith(Eras.class) Era era, int code)
      throws IOException {
    StdioClient line = stage.connect(era, "{}");
    stage.server = _ -> McpDoorFixture.heard(new RpcResponse.Refused(-32002, "gone"));

    assertThat(code(line.ask("resources/read", "{'uri':'absent'}"))).isEqualTo(code);
    assertThat(code(line.ask("resources/read", "{'uri':'open'}"))).isEqualTo(code);
  }

  @Test
  void serversErrorIsRelayedAsThatError() throws IOException {
    JsonNode error = json("{'code':4711,'message':'no','data':[1e400]}");
    stage.server = _ -> new ToolReply.Failed("no", Map.of(Mcp.ERROR_KEY, JsonTrees.toMap(error)));

    assertThat(stage.connect(Era.STATELESS, "{}").ask("tools/call", WRITE).get("error"))
        .isEqualTo(error);
  }

  @ParameterizedTest
  @FieldSource(Eras.BOTH)
  void progressHasTheClientsOwnTokenAndEndsWithTheCall(Era era) throws IOException {
    JsonNode progress = json("{'progressToken':77,'progress':0.50,'x':1}");
    stage.server =
        client -> {
          client.tell(Mcp.PROGRESS, progress);
          client.tell("notifications/unheard_of", progress);
          return McpDoorFixture.done("{}");
        };
    StdioClient line = stage.connect(era, "{}");

    assertThat(outcome(line.ask("tools/call", WRITE))).isEqualTo("success");
    assertThat(
            line.ask("tools/call", "{'name':'write','_meta':{'progressToken':'mine'}}")
                .get("params"))
        .isEqualTo(json("{'progressToken':'mine','progress':0.50,'x':1}"));
    assertThat(outcome(line.next())).isEqualTo("success");
    ((CallingClient) stage.seen.getLast().client()).tell(Mcp.PROGRESS, progress);
    line.assertQuiet();
  }

  @Test
  void floodForAClientThatIsNotReadingIsDroppedAndTheAnswerIsNot() throws IOException {
    stage.server =
        client -> {
          IntStream.range(0, 30_000).forEach(_ -> client.tell(Mcp.PROGRESS, JsonTrees.object()));
          return McpDoorFixture.done("{}");
        };
    StdioClient line = stage.connect(Era.STATELESS, "{}");
    line.send("tools/call", "{'name':'write','_meta':{'progressToken':1}}");
    await().atMost(Duration.ofSeconds(50)).until(() -> stage.audit().contains("write success"));

    int reports = 0;
    while (!line.next().has("result")) {
      reports++;
    }
    assertThat(reports).isBetween(10_000, 20_000);
  }

  @Test
  void logMessagesArePassedFromTheLevelThatWasAskedFor() throws IOException {
    stage.server =
        client -> {
          client.tell(Mcp.LOG, json("{'level':'info'}"));
          client.tell(Mcp.LOG, json("{'level':'error'}"));
          return McpDoorFixture.done("{}");
        };
    StdioClient legacy = stage.connect(Era.STATEFUL, "{}");
    StdioClient modern = stage.connect(Era.STATELESS, "{}");

    assertThat(code(legacy.ask("logging/setLevel", "{'level':'loud'}"))).isEqualTo(-32602);
    legacy.ask("logging/setLevel", "{'level':'warning'}");
    assertThat(legacy.ask("tools/call", WRITE).at("/params/level").asString()).isEqualTo("error");
    assertThat(outcome(legacy.next())).isEqualTo("success");
    assertThat(outcome(modern.ask("tools/call", WRITE))).isEqualTo("success");
    assertThat(
            modern
                .ask(
                    "tools/call",
                    "{'name':'write','_meta':{'io.modelcontextprotocol/logLevel':'info'}}")
                .at("/params/level")
                .asString())
        .isEqualTo("info");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TOOL_CALL_ID | {'claudecode/toolUseId':'own'}
          TOOL_CALL_ID | {'callId':'own'}
          RUN_ID       | {'x-codex-turn-metadata':{'turn_id':'own'}}
          RUN_ID       | {'vscode.requestId':'own'}
          SESSION_ID   | {'threadId':'own','sessionId':'other'}
          SESSION_ID   | {'vscode.conversationId':'own'}
          SESSION_ID   | {'threadId':'two\\nlines','sessionId':'own'}
          RUN_ID       | {'vscode.requestId':'other','dev.capstile/call':{'runId':'own'}}
          """)
  void clientsOwnIdsFillTheContract(Field field, String meta) throws IOException {
    stage.connect(Era.STATELESS, "{}").ask("tools/call", "{'name':'write','_meta':" + meta + "}");

    assertThat(stage.seen.getFirst().call().get(field)).isEqualTo("own");
  }

  @Test
  void transportsHintsComeFirstAndItsRefusalIsRecorded() throws RpcException {
    var request =
        new RpcMessage.Request(
            json("1"), "tools/call", json("{'name':'write','_meta':{'callId':'client'}}"));
    var hinted =
        new Requester(
            Identity.of("a"),
            Map.of(Field.TOOL_CALL_ID, "turn"),
            ApprovalOptions.AS_CONFIGURED,
            null);
    var refused =
        new Requester(
            Identity.of("a"),
            Map.of(),
            ApprovalOptions.AS_CONFIGURED,
            new Refusal(Reason.MISSING_FIELDS, "no turn is open"));

    try (McpSession session = stage.door.open((_, _) -> {})) {
      session.answer(request, hinted, McpDoorFixture.NOWHERE, new DeliveryReceipt());
      assertThat(
              session
                  .answer(request, refused, McpDoorFixture.NOWHERE, new DeliveryReceipt())
                  .at("/content/0/text")
                  .asString())
          .isEqualTo("no turn is open");
    }

    assertThat(stage.seen).map(sent -> sent.call().get(Field.TOOL_CALL_ID)).containsExactly("turn");
    assertThat(stage.audit()).containsExactly("write success", "write missing_fields");
  }
}
