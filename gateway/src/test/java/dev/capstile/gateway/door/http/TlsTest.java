package dev.capstile.gateway.door.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.capstile.internal.json.MemoryBudget;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("process")
class TlsTest {
  private static final String PASSWORD = "password";

  @TempDir static Path folder;
  private static KeyStore keys;

  @BeforeAll
  static void makeCertificate() throws Exception {
    keys = issue("");
  }

  /** Writes a key and its certificate, to files whose names start with the prefix. */
  private static KeyStore issue(String prefix) throws Exception {
    Path store = Files.createTempDirectory(folder, "keys").resolve("k.p12");
    var keytool = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
    String options = "-genkeypair -alias a -keyalg EC -dname CN=gate -ext san=ip:127.0.0.1";
    keytool.command().addAll(List.of(options.split(" ")));
    keytool.command().addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
    assertThat(keytool.start().waitFor()).isZero();
    KeyStore made = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    pem(prefix + "cert.pem", "CERTIFICATE", made.getCertificate("a").getEncoded());
    pem(prefix + "key.pem", "PRIVATE KEY", made.getKey("a", PASSWORD.toCharArray()).getEncoded());
    return made;
  }

  private static SSLContext trusting(KeyStore store) throws Exception {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  @Test
  void aRenewedCertificateIsServedWithoutARestart(@TempDir Path own) throws Exception {
    for (String name : List.of("cert.pem", "key.pem")) {
      Files.copy(folder.resolve(name), folder.resolve("live-" + name));
    }
    String tls =
        "tls: {certificate: '%s/live-cert.pem', key: '%1$s/live-key.pem'}".formatted(folder);
    try (var rig = new HttpDoorFixture(own, tls, HttpLimits::of)) {
      rig.client = HttpClient.newBuilder().sslContext(trusting(issue("live-"))).build();

      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> rig.post(HttpDoorFixture.write("write", "k")).gist().startsWith("200"));
    }
  }

  @Test
  void servesOverTls(@TempDir Path own) throws Exception {
    SSLContext context = trusting(keys);

    try (var rig = door(own, Duration.ofMinutes(5))) {
      rig.client = HttpClient.newBuilder().sslContext(context).build();

      assertThat(rig.door.url()).startsWith("https://");
      assertThat(rig.post(HttpDoorFixture.write("write", "k")).gist()).isEqualTo("200 success");
      rig.script = McpOverHttp::untilCancelled;
      try (var stream =
          new McpOverHttp(rig, rig.token).modern("tools/call", McpOverHttp.SCRIPTED)) {
        assertThat(stream.next().path("method").asString()).isEqualTo("notifications/progress");
      }
      await().atMost(Duration.ofMinutes(1)).until(() -> rig.audit().size() == 2);
    }
  }

  @Test
  void cutsAStalledHandshake(@TempDir Path own) throws Exception {
    try (var rig = door(own, Duration.ofSeconds(1));
        Socket stalled = rig.connect("\26\3\1")) {
      assertThat(stalled.getInputStream().readAllBytes()).isEmpty();
    }
  }

  @Test
  void filesThatAreNotAPairAreRefusedByName() throws Exception {
    var other = KeyPairGenerator.getInstance("EC").generateKeyPair().getPrivate();
    pem("other.pem", "PRIVATE KEY", other.getEncoded());

    assertThatThrownBy(files("cert.pem", "other.pem")::load).hasMessageContaining("not the key of");
    assertThatThrownBy(files("cert.pem", "cert.pem")::load).hasMessageContaining("PKCS #8");
    assertThatThrownBy(files("key.pem", "key.pem")::load).hasMessageContaining("PEM certificate");
    assertThatThrownBy(files("none.pem", "key.pem")::load).hasMessageContaining("none.pem");
  }

  private static HttpDoorFixture door(Path own, Duration patience) throws IOException {
    for (String name : List.of("cert.pem", "key.pem")) {
      Files.copy(folder.resolve(name), own.resolve(name));
    }
    var limits = new HttpLimits(10, 100, 1 << 20, new MemoryBudget(1 << 20), patience, patience);
    return new HttpDoorFixture(own, "tls: {certificate: cert.pem, key: key.pem}", _ -> limits);
  }

  private static TlsFiles files(String certificate, String key) {
    return new TlsFiles(folder.resolve(certificate), folder.resolve(key));
  }

  private static void pem(String name, String kind, byte[] der) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(der);
    Files.writeString(
        folder.resolve(name), "-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(kind, text));
  }
}
