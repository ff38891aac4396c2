package dev.capstile.gateway.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RequestFailure;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A server with a private CA, and a proxy. Only the proxy knows the name {@code my_shop.corp.test}.
 */
@Timeout(120)
@Tag("process")
class PrivateNetworkTest {
  private static final String SHOP = "https://my_shop.corp.test/call";
  private static final List<String> HEADERS_SEEN = new CopyOnWriteArrayList<>();

  @TempDir static Path folder;
  private static HttpsServer server;
  private final RawServer proxy = new RawServer();

  @BeforeAll
  static void startServer() throws Exception {
    keytool("-alias ca -dname CN=ca -ext bc:c");
    // keytool takes no underscore in a name, but the wildcard covers one.
    keytool("-alias shop -signer ca -dname CN=shop -ext san=ip:127.0.0.1,dns:*.corp.test");
    char[] password = "password".toCharArray();
    KeyStore keys = KeyStore.getInstance(folder.resolve("k.p12").toFile(), password);
    Files.writeString(
        folder.resolve("ca.pem"),
        "\uFEFF# Ours\r\n-----BEGIN CERTIFICATE-----\r\n%s\r\n-----END CERTIFICATE-----\r\n\r\n"
            .formatted(
                Base64.getMimeEncoder().encodeToString(keys.getCertificate("ca").getEncoded())));
    keys.deleteEntry("ca");
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, password);
    var tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            HEADERS_SEEN.addAll(exchange.getRequestHeaders().keySet());
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('7');
          }
        });
    server.start();
  }

  @AfterAll
  static void stopServer() {
    server.stop(0);
  }

  @BeforeEach
  void openTunnels() {
    proxy.answer = new TunnelProxy(server.getAddress().getPort());
    HEADERS_SEEN.clear();
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  @Test
  void aServerWithAPrivateCaWorksThroughAProxyAndNeverSeesItsPassword() throws Exception {
    OutboundHttp http = client("ca.pem");

    assertThat(List.of(post(http, SHOP), post(http, SHOP))).containsOnly("7");
    assertThat(proxy.requests.take())
        .startsWith("CONNECT my_shop.corp.test:443 ")
        .contains("Proxy-Authorization: Basic YW5uOmhAbnRlcg==\r\n")
        .doesNotContain("Bearer");
    assertThat(HEADERS_SEEN).contains("Authorization").doesNotContain("Proxy-authorization");
  }

  @Test
  void aCertificateThatIsNotTrustedOrNamesAnotherHostGetsNoRequest() {
    assertUnsent(client(""), SHOP, "TLS handshake failed");
    assertUnsent(client("ca.pem"), "https://shop.example/", "TLS handshake failed");
    assertUnsent(client("missing.pem"), SHOP, "SSL_CERT_FILE must be a file");
    assertThat(HEADERS_SEEN).isEmpty();
  }

  @Test
  void aTunnelThatTheProxyRefusesOrDropsCarriedNothing() {
    for (int status : List.of(403, 407, 502)) {
      proxy.answer = RawServer.response(status, "{}");
      assertUnsent(client("ca.pem"), SHOP, "the proxy answered with status " + status);
    }
    proxy.answer = Socket::close;
    assertUnsent(client("ca.pem"), SHOP, "through the proxy");
  }

  @Test
  void aProxyThatWantsAPasswordForPlainHttpHasSentNothingOn() {
    proxy.answer = RawServer.response(407, "{}");
    assertUnsent(client(""), "http://shop.example/", "the user and password in HTTP_PROXY");
  }

  @Test
  void plainHttpGoesToTheProxyWholeAndIsInDoubtOnceItHas() throws Exception {
    OutboundHttp http = client("");
    proxy.answer = RawServer.response(200, "7");
    assertThat(post(http, "http://[2001:db8::1]:81/a%2Fb?c")).isEqualTo("7");
    assertThat(proxy.requests.take())
        .startsWith("POST http://[2001:db8::1]:81/a%2Fb?c HTTP")
        .contains("Host: [2001:db8::1]:81\r\n", "Proxy-Authorization: Basic ");

    proxy.answer = Socket::close;
    assertThatExceptionOfType(RequestFailure.class)
        .isThrownBy(() -> post(http, "http://my_shop.corp.test/"))
        .matches(RequestFailure::mayHaveArrived);
    assertThat(proxy.requests).hasSize(1);
  }

  @Test
  void aCaFileIsTrustedForItsOwnServerAlone() throws Exception {
    String entry =
        "endpoint: https://127.0.0.1:%d\ntools: {t: {}}\n".formatted(server.getAddress().getPort());

    assertThat(DeclaredToolFixture.load(folder, entry + "ca_file: ca.pem").run("{}"))
        .isEqualTo(new ToolReply.Done(7));
    assertThat(DeclaredToolFixture.load(folder, entry).run("{}"))
        .isInstanceOf(ToolReply.NotReached.class);
    assertThatThrownBy(() -> DeclaredToolFixture.load(folder, entry + "ca_file: servers.yaml"))
        .hasMessageContaining("ca_file must hold whole certificates");
  }

  private OutboundHttp client(String certFile) {
    String address = proxy.url().replace("//", "//ann:h%40nter@");
    String path = certFile.isEmpty() ? "" : folder.resolve(certFile).toString();
    return new OutboundHttp(
        Map.of("HTTPS_PROXY", address, "http_proxy", address, "SSL_CERT_FILE", path)::get);
  }

  private static void assertUnsent(OutboundHttp http, String url, String why) {
    assertThatExceptionOfType(RequestFailure.class)
        .isThrownBy(() -> post(http, url))
        .withMessageContaining(why)
        .withMessageNotContaining("nter")
        .matches(failure -> !failure.mayHaveArrived());
  }

  private static String post(OutboundHttp http, String url) throws IOException {
    try (RoundTrip trip = http.request("POST", HttpUrl.parse(url).orElseThrow())) {
      trip.header("Authorization", "Bearer t").body("text/plain", new byte[1]);
      return new String(trip.send().readAll(9), UTF_8);
    }
  }

  private static void keytool(String options) throws Exception {
    var builder = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
    String words = "-genkeypair -keyalg EC -keystore k.p12 -storepass password " + options;
    builder.command().addAll(List.of(words.split(" ")));
    assertThat(builder.directory(folder.toFile()).start().waitFor()).isZero();
  }
}
