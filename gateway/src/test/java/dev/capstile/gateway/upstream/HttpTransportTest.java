package dev.capstile.gateway.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.gateway.mcp.ParamHeaders;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcHandler;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcPeer;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.mcp.http.HttpTransport;
import dev.capstile.gateway.upstream.mcp.http.StreamableServer;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class HttpTransportTest {
  private static final String EVENTS = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n";
  private static final String PROGRESS = "{\"jsonrpc\":\"2.0\",\"method\":\"progress\"}";
  private static final String MODERN =
      "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28'}";
  private static final JsonNode SCHEMA =
      json(
          """
          {'properties':{'a':{'type':'string','x-mcp-header':'A'},
            'absent':{'type':'string','x-mcp-header':'Absent'},
            'o':{'properties':{'n':{'type':'integer','x-mcp-header':'N'}}}}}""");

  private final RawServer server = new RawServer();
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  @TempDir Path folder;
  private HttpTransport transport;
  private RpcPeer peer;
  private Thread reader;

  @BeforeEach
  void connect() throws Exception {
    transport = load("Authorization: Bearer ${TOKEN}").connect(_ -> SCHEMA, Authorizer.NONE);
    peer = new RpcPeer(transport);
    reader = Thread.startVirtualThread(() -> peer.serve(new Listener(0)));
  }

  @AfterEach
  void close() throws Exception {
    server.close();
    transport.close();
  }

  @Test
  void modernHeadersRepeatTheBodyAndNoArgumentCanAddOne() throws Exception {
    server.answer = RawServer.response(200, result(1));
    String params = "{'name':'é','arguments':{'a':'x\\r\\nEvil: 1','o':{'n':42.0}}," + MODERN + "}";

    assertThat(peer.request("tools/call", json(params)).answer().get()).isEqualTo(value());
    assertThat(server.requests.take())
        .contains(
            "Authorization: Bearer s3cret\r\n",
            "Accept: application/json, text/event-stream\r\n",
            "MCP-Protocol-Version: 2026-07-28\r\n",
            "Mcp-Method: tools/call\r\n",
            "Mcp-Name: =?base64?w6k=?=\r\n",
            "Mcp-Param-A: =?base64?eA0KRXZpbDogMQ==?=\r\n",
            "Mcp-Param-N: 42\r\n")
        .doesNotContain("Mcp-Param-Absent", "\nEvil");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eventsAreReadWithAnyLineEndAndSayWhoseStreamTheyCameOn(String end) throws Exception {
    String events =
        "\uFEFFdata:%s\n\n: alive\n\ndata:\n\nevent: other\ndata: %s\n\ndata: %s\n\nevent: message\ndata: {\ndata: %s\n\n"
            .formatted(PROGRESS, PROGRESS, result(2), result(1).substring(1));
    server.answer = RawServer.bytes(EVENTS + events.replace("\n", end));

    assertThat(call().answer().get()).isEqualTo(value());
    assertThat(heard).containsExactly("progress during 1");
  }

  @ParameterizedTest
  @CsvSource({
    "401,Unsent",
    "404,Unsent",
    "301,Unsent",
    "302,Missing",
    "500,Missing",
    "200,Missing"
  })
  void aStatusSaysNoMoreThanItProvesAndNothingIsSentAgain(int status, String kind)
      throws Exception {
    server.answer = RawServer.response(status, "{}");

    assertThat(call().answer().get().getClass().getSimpleName()).isEqualTo(kind);
    assertThat(server.requests).hasSize(1);
    assertThat(transport.isOpen()).isTrue();
  }

  @Test
  void aRedirectToTheSameOriginIsFollowedAndABalancersCookieIsKept() throws Exception {
    server.answer =
        socket -> {
          server.answer = RawServer.response(200, result(1));
          RawServer.bytes(
"""
HTTP/1.1 307 X
Location: /mcp/
Set-Cookie: LB=n2; Path=/
Set-Cookie: old=1; Max-Age=0
Content-Length: 0

"""
                      .replace("\n", "\r\n"))
              .to(socket);
        };

    assertThat(call().answer().get()).isEqualTo(value());
    assertThat(server.requests.take()).doesNotContain("Cookie");
    assertThat(server.requests.take()).startsWith("POST /mcp/ ").contains("Cookie: LB=n2\r\n");
  }

  @Test
  void a400ThatIsAboutOneRequestLeavesTheSessionToTheOthers() throws Exception {
    initialize();
    server.answer =
        socket -> {
          server.answer = RawServer.response(200, "{}");
          RawServer.response(400, "").to(socket);
        };

    assertThat(call().answer().get()).isInstanceOf(RpcResponse.Unsent.class);
    assertThat(transport.isOpen()).isTrue();
  }

  @Test
  void aLostRequestIsToldFromOneThatNeverLeft() throws Exception {
    server.answer = Socket::close;
    assertThat(call().answer().get()).isInstanceOf(RpcResponse.Missing.class);
    assertThat(server.requests).hasSize(1);

    server.close();
    assertThat(call().answer().get()).isInstanceOf(RpcResponse.Unsent.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {EVENTS + "data: ", "HTTP/1.1 200 OK\r\n\r\n"})
  void anEndlessAnswerFailsItsCallAlone(String start) throws Exception {
    server.answer =
        socket -> {
          RawServer.bytes(start).to(socket);
          while (true) {
            socket.getOutputStream().write(new byte[1 << 16]);
          }
        };
    assertThat(call().answer().get().toString()).contains("Missing", "too large");

    server.answer = RawServer.response(200, result(2));
    assertThat(call().answer().get()).isEqualTo(value());
  }

  @Test
  void aModernRequestIsCancelledByHangingUp() throws Exception {
    var hungUp = new CompletableFuture<Integer>();
    server.answer = socket -> hungUp.complete(socket.getInputStream().read());
    OutgoingRequest request = call();
    server.requests.take();

    assertThat(request.giveUp("cancelled")).isTrue();
    assertThat(hungUp.get()).isEqualTo(-1);
  }

  @Test
  void aLegacySessionIsNamedListenedToAndDeleted() throws Exception {
    initialize();
    server.answer =
        socket -> {
          server.answer = RawServer.bytes(EVENTS + "data: " + PROGRESS + "\n\n");
          RawServer.response(202, "").to(socket);
        };
    peer.tell("notifications/initialized", json("{}"));

    assertThat(heard.poll(30, SECONDS)).isEqualTo("progress during 0");
    server.answer = RawServer.response(200, "");
    transport.close();
    for (String method : new String[] {"POST", "GET", "DELETE"}) {
      assertThat(server.requests.take())
          .startsWith(method + " /mcp ")
          .contains("Mcp-Session-Id: s1\r\n", "MCP-Protocol-Version: 2025-06-18\r\n");
    }
  }

  @Test
  void aSessionThatTheServerForgotEndsTheConnectionAndNothingIsSentAgain() throws Exception {
    initialize();
    server.answer = RawServer.response(404, "");

    assertThat(call().answer().get()).isInstanceOf(RpcResponse.Unsent.class);
    assertThat(transport.isOpen()).isFalse();
    reader.join();
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aBrokenLegacyStreamIsResumedWithoutRepeatingItsRequest() throws Exception {
    initialize();
    server.answer =
        socket -> {
          server.answer = RawServer.bytes(EVENTS + "data: " + result(2) + "\n\n");
          RawServer.bytes(EVENTS + "id: e1\nretry: 1\ndata:\n\nid: e2\ndata: {").to(socket);
          socket.close();
        };

    assertThat(call().answer().get()).isEqualTo(value());
    assertThat(server.requests.take()).startsWith("POST");
    assertThat(server.requests.take()).startsWith("GET").contains("Last-Event-ID: e1\r\n");
  }

  @Test
  void theProtocolsOwnHeadersCannotBeConfigured() {
    assertThatThrownBy(() -> load("mcp-session-id: x")).hasMessageContaining("the gate's own");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'a':{'type':'number','x-mcp-header':'A'}",
        "'a':{'type':'string','x-mcp-header':'A B'}",
        "'a':{'items':{'type':'string','x-mcp-header':'A'}}",
        "'a':{'type':'string','x-mcp-header':'A'},'b':{'type':'string','x-mcp-header':'a'}"
      })
  void aBadlyMarkedSchemaIsAFault(String properties) {
    assertThat(ParamHeaders.fault(json("{'properties':{" + properties + "}}"))).isPresent();
    assertThat(ParamHeaders.fault(SCHEMA)).isEmpty();
  }

  private StreamableServer load(String header) throws Exception {
    String yaml = "url: " + server.url() + "/mcp\nheaders:\n  " + header;
    YamlNode entry =
        Yaml.read(
            Files.writeString(folder.resolve("s.yaml"), yaml), Map.of("TOKEN", "s3cret")::get);
    return new StreamableServer("s", entry, new SecretSettings(entry, folder));
  }

  private void initialize() throws Exception {
    String body = "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"protocolVersion\":\"2025-06-18\"}}";
    server.answer =
        RawServer.bytes(
            "HTTP/1.1 200 OK\r\nmcp-session-id: s1\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(body.length(), body));
    peer.request("initialize", json("{}")).answer().get();
    server.requests.take();
  }

  private OutgoingRequest call() {
    return peer.request("tools/call", json("{'name':'t'}"));
  }

  private static String result(int id) {
    return "{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"result\":{\"n\":1}}";
  }

  private static RpcResponse value() {
    return new RpcResponse.Value(json("{'n':1}"));
  }

  private static JsonNode json(String text) {
    return Json.MAPPER.readTree(text.replace('\'', '"'));
  }

  private final class Listener implements RpcHandler {
    private final long request;

    Listener(long request) {
      this.request = request;
    }

    @Override
    public RpcHandler during(long request) {
      return new Listener(request);
    }

    @Override
    public JsonNode answer(RpcMessage.Request request, DeliveryReceipt receipt) {
      return json("{}");
    }

    @Override
    public void notice(RpcMessage.Notification notification) {
      heard.add(notification.method() + " during " + request);
    }

    @Override
    public boolean shouldAnswer(RpcMessage.Unreadable input) {
      return false;
    }
  }
}
