package dev.capstile.gateway.door.http;

import static dev.capstile.gateway.door.http.McpOverHttp.SCRIPTED;
import static dev.capstile.gateway.door.http.McpOverHttp.json;
import static dev.capstile.gateway.door.http.McpOverHttp.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.door.http.McpOverHttp.Response;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.Requester;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(120)
class McpRoutesTest {
  private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(1));
  private static final Duration LONG = Duration.ofMinutes(5);
  private static final String LEGACY = "2025-11-25";
  private static final String CALL = "tools/call";
  private static final String PING = request("ping", "{}");
  private static final String LISTEN = "subscriptions/listen";
  private static final String TOOLS = "{'notifications':{'toolsListChanged':true}}";
  private static final String ELICIT = "elicitation/create";
  private static final String FORM = "{'message':'?','requestedSchema':{}}";
  private static final String CANCEL =
      "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}";

  @TempDir Path folder;
  private HttpDoorFixture rig;
  private McpOverHttp client;

  @BeforeEach
  void open() throws IOException {
    open(16);
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void modernHeadersMustSayWhatTheBodyDoes() throws Exception {
    String call = "{'name':'scripted','arguments':{'region':'é','count':42}}";
    client.headers.putAll(Map.of("Mcp-Param-Region", "=?base64?w6k=?=", "Mcp-Param-Count", "42.0"));
    Response answer = client.modern(CALL, call);
    assertThat(answer.header("Content-Type")).isEqualTo("application/json");
    assertThat(answer.header("Mcp-Session-Id")).isEmpty();
    assertThat(answer.gist()).isEqualTo("200 success");

    for (String name :
        "MCP-Protocol-Version Mcp-Method Mcp-Name Mcp-Param-Region Mcp-Param-Count"
            .split(" ", -1)) {
      for (String value : new String[] {"", "other", "=?base64?w6k?="}) {
        var wrong = new McpOverHttp(rig, rig.token);
        wrong.headers.putAll(client.headers);
        wrong.headers.put(name, value);
        assertThat(wrong.modern(CALL, call).gist()).as(name + value).isEqualTo("400 -32020");
      }
    }
    assertThat(client.modern(CALL, SCRIPTED).gist()).isEqualTo("400 -32020");
    assertThat(rig.ran).hasSize(1);
  }

  @Test
  void eachFaultOfARequestHasItsStatusAndCode() throws Exception {
    assertThat(new McpOverHttp(rig, "wrong").post(PING).gist()).isEqualTo("401");
    assertThat(client.post("{").gist()).isEqualTo("400 -32700");
    assertThat(client.post("{}").gist()).isEqualTo("400 -32600");
    assertThat(client.post(PING).gist()).isEqualTo("400 -32600");
    assertThat(client.modern("ping", "{}").gist()).isEqualTo("404 -32601");
    assertThat(client.send("GET").gist()).isEqualTo("405 -32600");

    client.headers.put("MCP-Protocol-Version", "2026-07-28");
    assertThat(client.post(request("tools/list", "{}")).gist()).isEqualTo("400 -32602");
    client.headers.put("MCP-Protocol-Version", "2099-01-01");
    String future = "{'_meta':{'io.modelcontextprotocol/protocolVersion':'2099-01-01'}}";
    assertThat(client.post(request("tools/list", future)).gist()).isEqualTo("400 -32022");
  }

  @Test
  void aDryRunHeaderIsNeverIgnored() throws Exception {
    client.headers.put("x-capstile-dry-run", "true");

    assertThat(client.modern(CALL, "{'name':'write'}").gist()).isEqualTo("400");
    assertThat(rig.ran).isEmpty();
  }

  @Test
  void aSessionBelongsToItsTokenUntilItIsDeleted() throws Exception {
    client.initialize(LEGACY);
    var other = new McpOverHttp(rig, rig.token(Identity.of("writer")));
    other.headers.put("Mcp-Session-Id", client.headers.get("Mcp-Session-Id"));
    assertThat(other.post(PING).gist()).isEqualTo("404 -32600");
    assertThat(other.send("GET").gist()).isEqualTo("404 -32600");
    assertThat(other.send("DELETE").gist()).isEqualTo("404 -32600");

    assertThat(client.post(PING).gist()).isEqualTo("200");
    Response stream = client.send("GET");
    assertThat(client.send("DELETE").gist()).isEqualTo("200");
    assertThat(stream.next().isMissingNode()).isTrue();
    assertThat(client.post(PING).gist()).isEqualTo("404 -32600");
  }

  @Test
  void onlyOneRevisionHasBatches() throws Exception {
    String batch = "[" + PING + "," + request(CALL, SCRIPTED).replace(":1,", ":'b',") + ",7]";

    assertThat(client.initialize(LEGACY).post(batch).gist()).isEqualTo("400 -32600");
    assertThat(client.initialize("2025-03-26").post(batch).next().valueStream())
        .map(answer -> answer.get("id") + " " + answer.has("result"))
        .containsExactly("1 true", "\"b\" true", "null false");
    assertThat(client.post("[" + CANCEL + "]").gist()).isEqualTo("202");
  }

  @Test
  void twoCallersWithOneIdEachGetTheirOwnProgressAndResult() throws Exception {
    var both = new CyclicBarrier(2);
    rig.script =
        it -> {
          McpOverHttp.progress(it, it.agentId().length());
          both.await();
          return new ToolReply.Done(it.agentId());
        };
    var streams =
        Map.of(
            "writer", client.modern(CALL, SCRIPTED),
            "other", new McpOverHttp(rig, rig.token(Identity.of("other"))).modern(CALL, SCRIPTED));

    for (var stream : streams.entrySet()) {
      Response response = stream.getValue();
      assertThat(response.header("X-Accel-Buffering")).isEqualTo("no");
      assertThat(response.next().at("/params/progress").asInt())
          .isEqualTo(stream.getKey().length());
      assertThat(response.next().at("/result/content/0/text").asString()).contains(stream.getKey());
      assertThat(response.next().isMissingNode()).isTrue();
    }
    assertThat(client.modern("tools/list", "{}").gist()).isEqualTo("200");
  }

  @Test
  void aModernHangUpCancelsACallThatHasSentNothing() throws Exception {
    var cancelled = new CompletableFuture<Boolean>();
    rig.script =
        it -> {
          it.cancellation().whenCancelled(() -> cancelled.complete(true));
          return new ToolReply.Done(cancelled.get());
        };
    String body =
        request(CALL, Era.STATELESS.request(json(SCRIPTED), json("{}"))).replace('\'', '"');
    String head =
        rig.head().replace(HttpDoorFixture.CALL, "/mcp")
            + "MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: scripted\r\n"
            + "Accept: application/json\r\n";
    try (Socket _ = rig.connect(head + "Content-Length: " + body.length() + "\r\n\r\n" + body)) {
      SOON.until(() -> rig.ran.size() == 1);
    }

    assertThat(cancelled.get()).isTrue();
  }

  @Test
  void aLegacyCallOutlivesAHangUpAndEndsOnlyWithItsOwnSessionsCancel() throws Exception {
    var call = new CompletableFuture<ToolInvocation>();
    rig.script =
        it -> {
          call.complete(it);
          return McpOverHttp.untilCancelled(it);
        };
    client.initialize(LEGACY).post(request(CALL, SCRIPTED)).close();
    var withdrawn = new Cancellation();
    withdrawn.cancel();
    // Once the door has seen the hang-up, nothing can be sent.
    CallingClient gone = McpOverHttp.client(call.get());
    SOON.until(() -> gone.ask("s", ELICIT, json(FORM), withdrawn) instanceof RpcResponse.Unsent);
    assertThat(new McpOverHttp(rig, rig.token).initialize(LEGACY).post(CANCEL).gist())
        .isEqualTo("202");
    assertThat(call.get().cancellation().isCancelled()).isFalse();

    client.post(CANCEL).close();
    assertThat(call.get().cancellation().isCancelled()).isTrue();
  }

  @Test
  void anAnswerGetsInWhileTheCallThatWaitsForItHasTheLastPlace() throws Exception {
    rig.close();
    open(1);
    rig.script =
        it -> {
          RpcResponse answer =
              McpOverHttp.client(it).ask("s", ELICIT, json(FORM), new Cancellation());
          return new ToolReply.Done(((RpcResponse.Value) answer).value().path("action").asString());
        };
    client.initialize(LEGACY);
    // The handshake's place is freed just after its answer.
    Response stream =
        SOON.until(
            () -> client.post(request(CALL, SCRIPTED)), it -> it.header("Retry-After").isEmpty());
    JsonNode id = stream.next().get("id");

    assertThat(client.post(PING).gist()).isEqualTo("503");
    assertThat(
            client.post("{'jsonrpc':'2.0','id':" + id + ",'result':{'action':'decline'}}").gist())
        .isEqualTo("202");
    assertThat(stream.next().at("/result/content/0/text").asString()).contains("decline");
  }

  @Test
  void anEqualWriteRightAfterAnAnswerIsANewWrite() throws Exception {
    client.initialize(LEGACY);
    for (int i = 0; i < 20; i++) {
      assertThat(client.post(request(CALL, "{'name':'write'}")).gist()).isEqualTo("200 success");
      client.post(CANCEL).close();
    }
  }

  @Test
  void streamsHearOfChangesUntilTheirTokenIsRevoked() throws Exception {
    rig.script = McpOverHttp::untilCancelled;
    CredentialOperations tokens = new CredentialOperations(rig.store.journal());
    var created =
        tokens.createToken(
            new Operator("test"), new AgentTokens.Terms(Identity.of("writer"), LONG, null));
    var modern = new McpOverHttp(rig, created.secret().reveal());
    Response listen = modern.modern(LISTEN, TOOLS);
    assertThat(listen.next().path("method").asString()).endsWith("acknowledged");
    Response call = modern.modern(CALL, SCRIPTED);
    call.next();
    Response get = new McpOverHttp(rig, created.secret().reveal()).initialize(LEGACY).send("GET");

    rig.gate.toolsChanged();
    assertThat(listen.next().path("method").asString()).endsWith("tools/list_changed");
    for (String list : new String[] {"tools", "prompts", "resources"}) {
      assertThat(get.next().path("method").asString()).endsWith(list + "/list_changed");
    }

    tokens.revokeToken(new Operator("test"), created.token().id());
    assertThat(listen.gist()).isEqualTo("200 -32600");
    assertThat(call.gist()).isEqualTo("200 -32600");
    assertThat(get.next().isMissingNode()).isTrue();
  }

  @Test
  void aCallOutlastsALedgerThatCannotBeReadForAWhile() throws Exception {
    rig.script =
        it -> {
          McpOverHttp.progress(it, 1);
          rig.releaseSlow.await();
          return new ToolReply.Done("late");
        };
    Response call = client.modern(CALL, SCRIPTED);
    call.next();
    Response listen = client.modern(LISTEN, TOOLS);
    listen.next();

    editLedger("ALTER TABLE token_revocations RENAME TO away");
    assertThat(listen.gist()).isEqualTo("200 -32600");
    assertThat(client.post(PING).gist()).startsWith("503");
    editLedger("ALTER TABLE away RENAME TO token_revocations");
    SOON.until(() -> !client.post(PING).gist().startsWith("503"));
    rig.releaseSlow.countDown();

    assertThat(call.gist()).isEqualTo("200 success");
  }

  private void editLedger(String statement) throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve(".capstile/ledger.db");
    try (var connection = DriverManager.getConnection(url);
        var editor = connection.createStatement()) {
      editor.execute(statement);
    }
  }

  @Test
  void aDrainEndsWhatOnlyListensAndAnswersTheCallsInFlight() throws Exception {
    Response listen = client.modern(LISTEN, TOOLS);
    listen.next();
    Response get = client.initialize(LEGACY).send("GET");
    rig.script =
        it -> {
          McpOverHttp.progress(it, 1);
          rig.releaseSlow.await();
          return new ToolReply.Done("late");
        };
    Response call = client.post(request(CALL, SCRIPTED));
    call.next();

    Thread drain = Thread.startVirtualThread(rig.door::drain);
    assertThat(listen.next().has("result")).isTrue();
    assertThat(get.next().isMissingNode()).isTrue();
    SOON.until(() -> client.post(PING).gist().equals("503"));
    rig.releaseSlow.countDown();
    assertThat(call.gist()).isEqualTo("200 success");
    drain.join();
  }

  @Test
  void theRouteAloneAsksWhoIsBehindASecretForEachRequest() throws Exception {
    var callers = new ConcurrentHashMap<String, Requester>();
    callers.put("a", Requester.of(Identity.of("writer")));
    callers.put("b", Requester.of(Identity.of("writer")));
    var mcp = new McpDoor(rig.gate, new Upstreams().directory());
    try (var door =
        HttpDoor.openMcp(rig.gate, mcp, secret -> Optional.ofNullable(callers.get(secret)))) {
      var agent = new McpOverHttp(rig, door, "a").initialize(LEGACY);
      assertThat(agent.post(request(CALL, SCRIPTED)).gist()).isEqualTo("200 success");
      callers.put("a", Requester.of(Identity.of("editor")));
      assertThat(agent.post(request(CALL, SCRIPTED)).gist()).isEqualTo("200 blocked");

      agent.headers.put("Authorization", "Bearer b");
      assertThat(agent.post(PING).gist()).isEqualTo("404 -32600");
      agent.headers.put("Authorization", "Bearer " + rig.token);
      assertThat(agent.post(PING).gist()).isEqualTo("401");
    }
  }

  private void open(int calls) throws IOException {
    rig =
        new HttpDoorFixture(
            folder,
            "",
            _ -> new HttpLimits(calls, 100, 1 << 20, new MemoryBudget(64 << 20), LONG, LONG));
    client = new McpOverHttp(rig, rig.token);
  }
}
