package dev.capstile.gateway.door.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.http.MachineProxy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The proxy door with a real gate, a made-up resolver, and one server on loopback. */
class ProxyDoorTest {
  @TempDir Path folder;

  private final Map<String, String> hosts = new ConcurrentHashMap<>();
  private final Map<String, String> variables = new HashMap<>();
  private final List<String> lookedUp = new CopyOnWriteArrayList<>();
  private final List<String> received = new CopyOnWriteArrayList<>();
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private ServerSocket server;
  private ServerSocketChannel listener;
  private Store store;
  private ConfigSnapshot config;
  private ProxyDoor door;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    listener =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(folder.resolve("proxy")));
    Thread.startVirtualThread(this::answerRequests);
  }

  @AfterEach
  void close() throws IOException {
    server.close();
    listener.close();
    store.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.7.7",
            "100.64.0.1",
        "::1", "::", "fd00::1", "fe80::1", "::ffff:10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::"
      })
  void aWildcardOpensNoNameThatLeadsToAPrivateAddress(String address) throws IOException {
    // Were the check to fail, the connection would go to this test's server and nowhere else.
    variables.put("https_proxy", "http://127.0.0.1:" + server.getLocalPort());
    start("allow: ['net.connect on url:**']");
    hosts.put("inside.test", address);

    assertThat(send("CONNECT inside.test:443 HTTP/1.1\r\n\r\n"))
        .startsWith("HTTP/1.1 403")
        .contains("inside.test:443");
    assertThat(received).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "localhost",
        "LOCALHOST.",
        "2130706433",
        "0x7f.1",
        "[::ffff:127.0.0.1]"
      })
  void aWildcardOpensNoSpellingOfLoopback(String host) throws IOException {
    start("allow: ['net.connect on url:**']");

    assertThat(send(get(host, "/"))).matches("(?s)HTTP/1.1 40[03].*");
    assertThat(received).isEmpty();
  }

  @Test
  void aNamedHostIsLookedUpOnceAndGetsOneRequestUnderItsOwnName() throws IOException {
    start("allow: ['net.connect on url:http://model.test:PORT/v1/**']");
    hosts.put("model.test", "127.0.0.1");
    String post =
        get("model.test", "/v1/chat?a=b")
            .replace("GET", "POST")
            .replace("\r\n\r\n", "\r\nHost: other.test\r\nContent-Length: 4\r\n\r\nbody");

    assertThat(send(post + get("model.test", "/admin")))
        .contains("Connection: close")
        .endsWith("served");
    assertThat(lookedUp).containsExactly("model.test");
    assertThat(received)
        .singleElement()
        .asString()
        .startsWith("POST /v1/chat?a=b HTTP/1.1\r\nHost: model.test:")
        .endsWith("body")
        .doesNotContain("other.test");
    assertThat(send(get("model.test", "/v1/../admin"))).startsWith("HTTP/1.1 40");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "allow: []",
        "allow: ['net.connect on url:https://api.test/v1/**']",
        "allow: ['net.connect on url:https://api.test/*']",
        "allow: ['net.connect on url:https://api.test/']"
      })
  void aRefusalNamesTheRuleToAddAndLooksNothingUp(String rules) throws IOException {
    start(rules);

    assertThat(send("CONNECT api.test:443 HTTP/1.1\r\n\r\n"))
        .startsWith("HTTP/1.1 403")
        .contains("add the rule net.connect on url:https://api.test/**");
    assertThat(lookedUp).isEmpty();
    assertThat(door.refusals()).singleElement().asString().contains("api.test:443");
  }

  @Test
  void aDeniedPathClosesTheWholeTunnel() throws IOException {
    start(
        "{allow: ['net.connect on url:https://api.test/**'], deny: ['net.connect on url:https://api.test/admin/**']}");

    assertThat(send("CONNECT api.test:443 HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 403");
  }

  @Test
  void aLimitCountsConnections() throws IOException {
    start(
        "allow: [{cap: 'net.connect on url:http://127.0.0.1:PORT/**', limit: {max: 2, per: 1h}}]");
    String tunnel =
        "CONNECT 127.0.0.1:" + server.getLocalPort() + " HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n";

    assertThat(send(tunnel)).endsWith("served");
    assertThat(send(get("127.0.0.1", "/"))).endsWith("served");
    assertThat(send(tunnel)).startsWith("HTTP/1.1 403");
  }

  @Test
  void anAskHoldsTheConnectionUntilAPersonApproves() throws IOException {
    start("ask: ['net.connect on url:http://127.0.0.1:PORT/**']");
    var answer =
        CompletableFuture.supplyAsync(
            () -> send(get("127.0.0.1", "/")), Thread::startVirtualThread);
    await().atMost(Duration.ofMinutes(1)).until(() -> !notices.isEmpty());
    assertThat(received).isEmpty();

    approve();

    assertThat(answer.join()).endsWith("served");
  }

  @Test
  void theAuditHasTheNeedThatAPrivateAddressFailed() throws IOException {
    start("allow: ['net.connect on url:**']");
    hosts.put("inside.test", "127.0.0.1");

    assertThat(send(get("inside.test", "/"))).contains("local or private", "add the rule");

    List<AuditedCall> calls =
        store.audit().calls(AuditFilter.ALL).page(AuditCursor.START, 9).rows();
    assertThat(calls).extracting(AuditedCall::reason).containsExactly("out_of_scope");
    assertThat(calls.getFirst().call().detail().get("needs"))
        .asString()
        .contains("verdict=deny", "guard=inside.test");
  }

  @Test
  void anApprovalOpensNoNameThatLeadsToAPrivateAddress() throws IOException {
    start("ask: ['net.connect on url:**']");
    hosts.put("inside.test", "127.0.0.1");
    var answer =
        CompletableFuture.supplyAsync(
            () -> send(get("inside.test", "/")), Thread::startVirtualThread);
    await().atMost(Duration.ofMinutes(1)).until(() -> !notices.isEmpty());
    assertThat(lookedUp).isEmpty();

    approve();

    assertThat(answer.join()).startsWith("HTTP/1.1 403").contains("local or private");
    assertThat(received).isEmpty();
  }

  @Test
  void aNamedHostMayNotLeadToALinkLocalAddress() throws IOException {
    // Were the check to fail, the connection would go to this test's server and nowhere else.
    variables.put("https_proxy", "http://127.0.0.1:" + server.getLocalPort());
    start("allow: ['net.connect on url:https://inside.test/**']");
    hosts.put("inside.test", "169.254.7.7");

    assertThat(send("CONNECT inside.test:443 HTTP/1.1\r\n\r\n"))
        .startsWith("HTTP/1.1 403")
        .contains("name by number")
        .doesNotContain("add the rule");
    assertThat(received).isEmpty();
  }

  @Test
  void theMachinesOwnProxyIsUsedWithItsPassword() throws IOException {
    variables.put("HTTPS_PROXY", "http://me:pw@127.0.0.1:" + server.getLocalPort());
    start("allow: ['net.connect on url:https://api.test/**']");

    assertThat(send("CONNECT api.test:443 HTTP/1.1\r\n\r\n"))
        .startsWith("HTTP/1.1 200")
        .endsWith("served");
    assertThat(received)
        .singleElement()
        .asString()
        .startsWith("CONNECT api.test:443 ")
        .contains("Proxy-Authorization: Basic bWU6cHc=");
  }

  private void start(String rules) throws IOException {
    String yaml =
        "version: 1\nagents:\n  coder:\n    "
            + rules.replace("PORT", String.valueOf(server.getLocalPort()));
    var file =
        ConfigurationFile.load(Files.writeString(folder.resolve("capstile.yaml"), yaml), _ -> null);
    store = Stores.open(file.store());
    config = ConfigSnapshot.of(Policy.compile(file.policy()), file);
    var gate = new LiveGate(store, store.clock(), config);
    Identity caller = Identity.of("coder");
    door =
        new ProxyDoor(
            gate,
            caller,
            new ProxyDoor.Surroundings(
                this::lookUp,
                new MachineProxy(variables::get),
                Duration.ofMinutes(1),
                notices::add));
  }

  private void approve() {
    String id = notices.getFirst().replaceAll(".*approve (\\w+)'", "$1");
    new OperatorActions(store, config::writes).answer(new Operator("ana"), id, true, "fine");
  }

  private InetAddress[] lookUp(String host) throws UnknownHostException {
    lookedUp.add(host);
    if (!hosts.containsKey(host)) {
      throw new UnknownHostException(host);
    }
    return new InetAddress[] {InetAddress.ofLiteral(hosts.get(host))};
  }

  private String get(String host, String path) {
    return "GET http://%s:%d%s HTTP/1.1\r\n\r\n".formatted(host, server.getLocalPort(), path);
  }

  private String send(String request) {
    try (var client = SocketChannel.open(listener.getLocalAddress())) {
      client.write(ByteBuffer.wrap(request.getBytes(UTF_8)));
      try (SocketChannel accepted = listener.accept()) {
        door.serve(accepted);
      }
      return new String(Channels.newInputStream(client).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void answerRequests() {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        HttpHead head = HttpHead.read(socket.getInputStream());
        int length = Integer.parseInt("0" + String.join("", head.values("content-length")));
        String body = new String(socket.getInputStream().readNBytes(length), UTF_8);
        received.add(head.firstLine() + "\r\n" + head.headersExcept(Set.of()) + body);
        socket
            .getOutputStream()
            .write("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nserved".getBytes(UTF_8));
      } catch (IOException _) {
        // The test has ended.
      }
    }
  }
}
