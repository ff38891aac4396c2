package dev.capstile.gateway.door.mcp;

import static dev.capstile.gateway.door.mcp.StdioClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Eras;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.converter.ConvertWith;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

final class McpErasTest extends McpDoorTestBase {

  @Test
  void discoveryOffersOnlyWhatIsPoliced() throws IOException {
    JsonNode result = stage.connect(Era.STATELESS, "{}").ask("server/discover", "{}").get("result");

    assertThat(result.get("supportedVersions")).isEqualTo(json("['2026-07-28']"));
    assertThat(result.get("capabilities").propertyNames())
        .containsExactlyInAnyOrder("tools", "prompts", "resources", "completions", "logging");
    assertThat(result.at("/_meta/io.modelcontextprotocol~1serverInfo/name").asString())
        .isEqualTo("capstile");
  }

  @ParameterizedTest
  @CsvSource({
    "STATELESS,ping",
    "STATELESS,initialize",
    "STATELESS,logging/setLevel",
    "STATELESS,resources/subscribe",
    "STATELESS,tasks/get",
    "STATEFUL,tasks/get",
    "STATEFUL,skills/list"
  })
  void methodOfAnotherEraOrAnExtensionIsNotFound(@ConvertWith(Eras.class) Era era, String method)
      throws IOException {
    assertThat(code(stage.connect(era, "{}").ask(method, "{}"))).isEqualTo(-32601);
  }

  @Test
  void incompleteEnvelopeOrUnknownRevisionIsRefused() throws IOException {
    StdioClient line = stage.connect(Era.STATEFUL, "{}");
    String claiming = "{'_meta':{'io.modelcontextprotocol/protocolVersion':'%s'}}";

    assertThat(code(line.ask("server/discover", "{}"))).isEqualTo(-32602);
    assertThat(code(line.ask("tools/list", claiming.formatted("2026-07-28")))).isEqualTo(-32602);
    JsonNode refused = line.ask("tools/list", claiming.formatted("2099-01-01"));
    assertThat(code(refused)).isEqualTo(-32022);
    assertThat(refused.at("/error/data"))
        .isEqualTo(json("{'requested':'2099-01-01','supported':['2026-07-28']}"));
  }

  @Test
  void gatedContentIsNeverCachedWhateverTheServerSays() throws IOException {
    stage.server =
        _ -> McpDoorFixture.done("{'resultType':'complete','ttlMs':9000,'cacheScope':'public'}");

    JsonNode modern =
        stage.connect(Era.STATELESS, "{}").ask("resources/read", "{'uri':'open'}").get("result");
    JsonNode legacy =
        stage.connect(Era.STATEFUL, "{}").ask("resources/read", "{'uri':'open'}").get("result");

    assertThat(((ObjectNode) modern).without("_meta"))
        .isEqualTo(json("{'resultType':'complete','ttlMs':0,'cacheScope':'private'}"));
    assertThat(legacy.propertyNames()).containsExactly("_meta");
  }

  @Test
  void outputThatIsNoObjectReachesALegacyClientAsText() throws IOException {
    stage.server = _ -> McpDoorFixture.done("{'content':[],'structuredContent':[1.10]}");

    JsonNode legacy = stage.connect(Era.STATEFUL, "{}").ask("tools/call", WRITE).get("result");
    JsonNode modern = stage.connect(Era.STATELESS, "{}").ask("tools/call", WRITE).get("result");

    assertThat(legacy.has("structuredContent")).isFalse();
    assertThat(legacy.at("/content/0/text").asString()).isEqualTo("[1.10]");
    assertThat(modern.get("structuredContent")).hasToString("[1.10]");
  }

  @Test
  void onlyTheRevisionWithBatchesTakesOne() throws IOException {
    StdioClient line = stage.connect(Era.STATEFUL, "{}");
    String batch =
        "[{'jsonrpc':'2.0','id':'x','method':'ping'},7,{'jsonrpc':'2.0','method':'hum'},{'jsonrpc':'2.0','id':9007199254740993,'method':'tools/call','params':"
            + WRITE
            + "}]";

    line.write(batch);
    assertThat(code(line.next())).isEqualTo(-32600);
    assertThat(stage.seen).isEmpty();

    line.ask("initialize", "{'protocolVersion':'2025-03-26'}");
    line.write("[" + "7,".repeat(64) + "7]");
    assertThat(line.next().at("/error/message").asString()).contains("1 to 64");
    line.write(batch);
    JsonNode replies = line.next();
    assertThat(replies)
        .map(reply -> reply.get("id").toString())
        .containsExactly("\"x\"", "9007199254740993", "null");
    assertThat(outcome(replies.get(1))).isEqualTo("success");
  }

  @Test
  void cancelledMemberIsLeftOutOfItsBatch() throws IOException {
    StdioClient line = stage.connect(Era.STATEFUL, "{}");
    line.ask("initialize", "{'protocolVersion':'2025-03-26'}");
    stage.server =
        _ -> {
          await().until(stage.seen.getFirst().cancellation()::isCancelled);
          return McpDoorFixture.done("{}");
        };

    line.write(
        "[{'jsonrpc':'2.0','id':70,'method':'tools/call','params':"
            + WRITE
            + "},{'jsonrpc':'2.0','id':71,'method':'ping'}]");
    await().until(() -> !stage.seen.isEmpty());
    line.cancel(70);

    assertThat(line.next()).isEqualTo(json("[{'jsonrpc':'2.0','id':71,'result':{}}]"));
  }
}
