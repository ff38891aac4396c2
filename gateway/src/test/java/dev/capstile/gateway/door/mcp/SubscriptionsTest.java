package dev.capstile.gateway.door.mcp;

import static dev.capstile.gateway.door.mcp.StdioClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

final class SubscriptionsTest extends McpDoorTestBase {
  private static final String ID = "/_meta/io.modelcontextprotocol~1subscriptionId";

  @Test
  void legacyClientHearsOfEveryListsChange() throws IOException {
    StdioClient line = stage.connect(Era.STATEFUL, "{}");
    line.assertQuiet();

    stage.gate.toolsChanged();
    stage.listeners.forEach(
        listener -> listener.listChanged(ContentDirectory.Kind.RESOURCE_TEMPLATES));

    assertThat(List.of(line.next(), line.next(), line.next(), line.next()))
        .map(message -> message.get("method").asString())
        .containsExactly(
            Mcp.TOOLS_CHANGED, Mcp.PROMPTS_CHANGED, Mcp.RESOURCES_CHANGED, Mcp.RESOURCES_CHANGED);
  }

  @Test
  void updateReachesOnlyTheSessionWhoseSubscriptionPassed() throws IOException {
    StdioClient allowed = stage.connect(Era.STATEFUL, "{}");
    StdioClient blocked = stage.connect("b", null, Era.STATEFUL, "{}");
    allowed.ask("resources/subscribe", "{'uri':'open'}");
    blocked.ask("resources/subscribe", "{'uri':'open'}");

    update("secret");
    update("open");

    assertThat(allowed.next().get("params")).isEqualTo(json("{'uri':'open'}"));
    blocked.assertQuiet();
    allowed.ask("resources/unsubscribe", "{'uri':'open'}");
    update("open");
    allowed.assertQuiet();
  }

  @Test
  void streamAcknowledgesWhatIsHonouredAndCarriesNothingElse() throws IOException {
    StdioClient line = stage.connect(Era.STATELESS, "{}");
    int id =
        line.send(
            "subscriptions/listen",
            "{'notifications':{'promptsListChanged':true,'toolsListChanged':false,'other':true,'resourceSubscriptions':['open','secret','absent']}}");

    JsonNode acknowledged = line.next().get("params");
    assertThat(acknowledged.at(ID).asInt()).isEqualTo(id);
    assertThat(acknowledged.get("notifications"))
        .isEqualTo(json("{'promptsListChanged':true,'resourceSubscriptions':['open']}"));

    stage.gate.toolsChanged();
    assertThat(line.next().get("method").asString())
        .isEqualTo("notifications/prompts/list_changed");
    update("open");
    assertThat(line.next().get("params").at(ID).asInt()).isEqualTo(id);

    line.cancel(id);
    await().until(stage.listeners::isEmpty);
    line.assertQuiet();
  }

  @Test
  void rightThatIsTakenAwayEndsTheUpdates() throws IOException {
    StdioClient line = stage.connect(Era.STATELESS, "{}");
    line.ask("subscriptions/listen", "{'notifications':{'resourceSubscriptions':['open']}}");

    stage.takeAway("item:open");
    update("open");

    line.assertQuiet();
  }

  @Test
  void streamEndsWithAResultWhenTheInputDoes() throws IOException, InterruptedException {
    StdioClient line = stage.connect(Era.STATELESS, "{}");
    line.ask("subscriptions/listen", "{'notifications':{}}");

    line.hangUp();

    assertThat(line.next().get("result").at(ID).asInt()).isEqualTo(1);
    assertThat(stage.listeners).isEmpty();
  }

  @Test
  void streamPastTheLimitIsRefused() throws IOException {
    StdioClient line = stage.connect(Era.STATELESS, "{}");
    for (int open = 0; open < 32; open++) {
      assertThat(code(line.ask("subscriptions/listen", "{'notifications':{}}"))).isZero();
    }

    assertThat(code(line.ask("subscriptions/listen", "{'notifications':{}}"))).isEqualTo(-32602);
  }

  private void update(String uri) {
    stage.listeners.forEach(
        listener -> listener.resourceUpdated(uri, json("{'uri':'" + uri + "'}")));
  }
}
