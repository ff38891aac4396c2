package dev.capstile.gateway.door.mcp;

import static dev.capstile.gateway.door.mcp.StdioClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Eras;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Identity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.converter.ConvertWith;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A server asks the client something, in the way of the server's era. */
final class ServerQuestionsTest extends McpDoorTestBase {
  private static final String KEYED =
      "{'name':'write','_meta':{'dev.capstile/call':{'idempotencyKey':'k'}}}";
  private static final String YES = "{'action':'accept','content':{'n':1.10}}";

  @ParameterizedTest
  @FieldSource(Eras.BOTH)
  void allRoundsAreOneCallWithOneKeyAndOneCharge(Era era) throws IOException {
    stage.server =
        client ->
            McpDoorFixture.heard(
                IntStream.range(0, 6)
                    .mapToObj(_ -> question(client, era, Mcp.ELICIT, "{}"))
                    .toList()
                    .getLast());
    StdioClient line = stage.connect(era, ASKABLE);

    JsonNode message = line.ask("tools/call", KEYED);
    for (int round = 0; round < 6; round++) {
      assertThat(message.toString()).contains(Mcp.ELICIT).doesNotContain("the server's state");
      message = line.reply(message, KEYED, YES);
    }

    assertThat(message.at("/result/heard").findValue("content")).hasToString("{\"n\":1.10}");
    assertThat(outcome(line.ask("tools/call", KEYED))).isEqualTo("replayed");
    assertThat(stage.audit()).containsExactly("write success", "write replayed");
  }

  @ParameterizedTest
  @FieldSource(Eras.BOTH)
  void samplingIsNoSuccessUntilTheClientHasAnswered(Era era) throws IOException {
    asks(era, Mcp.SAMPLE, "{}");

    stage.connect(era, ASKABLE).ask("tools/call", WRITE);
    assertThat(stage.audit()).contains("s/sampling/createMessage allowed");

    stage.door.endWaits();
    await().until(() -> stage.audit().contains("s/sampling/createMessage unreported"));
  }

  @ParameterizedTest
  @FieldSource(Eras.BOTH)
  void samplingIsGatedAndAudited(Era era) throws IOException {
    asks(era, Mcp.SAMPLE, "{}");
    StdioClient allowed = stage.connect(era, ASKABLE);

    assertThat(outcome(allowed.reply(allowed.ask("tools/call", WRITE), WRITE, "{}")))
        .isEqualTo("success");
    assertThat(
            stage
                .connect("b", null, era, ASKABLE)
                .ask("tools/call", WRITE)
                .at("/error/message")
                .asString())
        .startsWith("b lacks mcp.sampling");
    assertThat(stage.audit())
        .containsExactlyInAnyOrder(
            "s/sampling/createMessage success",
            "write success",
            "s/sampling/createMessage no_capability",
            "write error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          STATEFUL | STATELESS | elicitation/create     | {}              | -32601 | does not translate
          STATELESS | STATEFUL | sampling/createMessage | {}              | -32601 | does not translate
          STATELESS | STATELESS | elicitation/create     | {'mode':'url'}  | -32021 | not declared
          STATELESS | STATELESS | sampling/createMessage | {'tools':[]}    | -32021 | not declared
          STATEFUL | STATEFUL | elicitation/create     | {'mode':'url'}  | -32601 | not declared
          STATELESS | STATELESS | tasks/get              | {}              | -32601 | does not pass on
          """)
  void questionThatCannotBePassedOnIsRefusedClearly(
      @ConvertWith(Eras.class) Era client,
      @ConvertWith(Eras.class) Era server,
      String method,
      String params,
      int code,
      String cause)
      throws IOException {
    asks(server, method, params);

    JsonNode reply = stage.connect(client, ASKABLE).ask("tools/call", WRITE);

    assertThat(code(reply)).isEqualTo(code);
    assertThat(reply.at("/error/message").asString()).contains(cause);
  }

  @Test
  void stateWorksOnceAndOnlyForItsCallerAndArguments() throws IOException {
    asks(Era.STATELESS, Mcp.ELICIT, "{}");
    StdioClient line = stage.connect(Era.STATELESS, ASKABLE);
    JsonNode interim = line.ask("tools/call", WRITE);

    assertThat(code(stage.connect("b", null, Era.STATELESS, ASKABLE).reply(interim, WRITE, YES)))
        .isEqualTo(-32602);
    assertThat(code(line.reply(interim, WRITE.replace('1', '2'), YES))).isEqualTo(-32602);
    assertThat(code(line.ask("tools/call", "{'name':'write','requestState':'made up'}")))
        .isEqualTo(-32602);
    assertThat(outcome(line.reply(interim, WRITE, YES))).isEqualTo("success");
    assertThat(code(line.reply(interim, WRITE, YES))).isEqualTo(-32602);
    assertThat(stage.seen).hasSize(1);
  }

  @Test
  void continuationIsBlockedOnceItsRightIsTakenAway() throws IOException {
    asks(Era.STATELESS, Mcp.ELICIT, "{}");
    StdioClient line = stage.connect(Era.STATELESS, ASKABLE);
    JsonNode interim = line.ask("tools/call", WRITE);

    stage.takeAway("cap: write");

    assertThat(outcome(line.reply(interim, WRITE, YES))).isEqualTo("blocked");
    assertThat(stage.audit()).containsExactly("write error", "write no_capability");
  }

  @Test
  void callThatStartsOverEndsTheParkedOne() throws IOException {
    asks(Era.STATELESS, Mcp.ELICIT, "{}");
    StdioClient line = stage.connect(Era.STATELESS, ASKABLE);
    JsonNode dropped = line.ask("tools/call", WRITE);
    JsonNode interim = line.ask("tools/call", WRITE);

    assertThat(code(line.reply(dropped, WRITE, YES))).isEqualTo(-32602);
    assertThat(outcome(line.reply(interim, WRITE, YES))).isEqualTo("success");
  }

  @Test
  void writeThatStartsOverInNoSessionDoesNotWaitForTheParkedOne() throws RpcException {
    asks(Era.STATELESS, Mcp.ELICIT, "{}");
    var request =
        new RpcMessage.Request(
            json("1"),
            "tools/call",
            Era.STATELESS.request((ObjectNode) json(WRITE), json(ASKABLE)));

    try (McpSession session = stage.door.stateless()) {
      for (int attempt = 0; attempt < 2; attempt++) {
        var receipt = new DeliveryReceipt();
        JsonNode result =
            session.answer(
                request, Requester.of(Identity.of("a")), McpDoorFixture.NOWHERE, receipt);
        receipt.deliver();
        assertThat(result.has("inputRequests")).isTrue();
      }
    }
  }

  @Test
  void equalReadsWaitForTheirInputSideBySide() throws IOException {
    asks(Era.STATELESS, Mcp.ELICIT, "{}");
    StdioClient line = stage.connect(Era.STATELESS, ASKABLE);
    String read = "{'name':'read','arguments':{'item':'open'}}";

    for (JsonNode interim : List.of(line.ask("tools/call", read), line.ask("tools/call", read))) {
      assertThat(outcome(line.reply(interim, read, YES))).isEqualTo("success");
    }
  }

  @Test
  void parkedCallExpires() throws IOException {
    stage.door = new McpDoor(stage.gate, stage, _ -> "", new ParkedCalls(Duration.ofMillis(50)));
    asks(Era.STATELESS, Mcp.ELICIT, "{}");

    stage.connect(Era.STATELESS, ASKABLE).ask("tools/call", WRITE);

    await().until(() -> stage.audit().equals(List.of("write error")));
  }

  @Test
  void callerThatParksTooManyLosesItsOldest() throws IOException {
    asks(Era.STATELESS, Mcp.ELICIT, "{}");
    StdioClient line = stage.connect(Era.STATELESS, ASKABLE);
    String read = "{'name':'read','arguments':{'item':'open','n':%d}}";
    List<JsonNode> interims = new ArrayList<>();
    for (int n = 0; n <= ParkedCalls.MAX_OF_A_CALLER; n++) {
      interims.add(line.ask("tools/call", read.formatted(n)));
    }

    assertThat(code(line.reply(interims.get(0), read.formatted(0), YES))).isEqualTo(-32602);
    assertThat(outcome(line.reply(interims.get(1), read.formatted(1), YES))).isEqualTo("success");
  }

  @Test
  void cancelledCallWithdrawsItsQuestion() throws IOException {
    asks(Era.STATEFUL, Mcp.ELICIT, "{}");
    StdioClient line = stage.connect(Era.STATEFUL, ASKABLE);
    int id = line.send("tools/call", WRITE);
    JsonNode question = line.next();

    line.cancel(id);

    assertThat(line.next().at("/params/requestId")).isEqualTo(question.get("id"));
  }

  private void asks(Era era, String method, String params) {
    stage.server = client -> McpDoorFixture.heard(question(client, era, method, params));
  }

  private static RpcResponse question(CallingClient client, Era era, String method, String params) {
    if (era == Era.STATEFUL) {
      return client.ask("s", method, json(params), new Cancellation());
    }
    var interim =
        (ObjectNode)
            json(
                "{'resultType':'input_required','inputRequests':{'q':{'method':'%s','params':%s}}}"
                    .formatted(method, params));
    return client.requireInput("s", interim.put("requestState", "the server's state"));
  }
}
