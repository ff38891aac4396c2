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
import java.util.ArrayList;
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
    List<String> keytool =
        new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
    keytool.addAll(
        List.of(
            ("-genkeypair -alias a -keyalg EC -dname CN=gate -ext san=ip:127.0.0.1 -keystore k.p12"
                    + " -storepass "
                    + PASSWORD)
                .split(" ")));
    assertThat(new ProcessBuilder(keytool).directory(folder.toFile()).start().waitFor()).isZero();
    keys = KeyStore.getInstance(folder.resolve("k.p12").toFile(), PASSWORD.toCharArray());
    pem("cert.pem", "CERTIFICATE", keys.getCertificate("a").getEncoded());
    pem("key.pem", "PRIVATE KEY", keys.getKey("a", PASSWORD.toCharArray()).getEncoded());
  }

  @Test
  void servesOverTlsAndCutsAStalledHandshake() throws Exception {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(keys);
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    Duration patience = Duration.ofSeconds(4);
    var limits = new HttpLimits(10, 100, 1 << 20, new MemoryBudget(1 << 20), patience, patience);

    try (var rig =
            new HttpDoorFixture(folder, "tls: {certificate: cert.pem, key: key.pem}", _ -> limits);
        Socket stalled = rig.connect("\26\3\1")) {
      rig.client = HttpClient.newBuilder().sslContext(context).build();

      assertThat(rig.door.url()).startsWith("https://");
      assertThat(rig.post(HttpDoorFixture.write("write", "k")).gist()).isEqualTo("200 success");
      rig.script = McpOverHttp::untilCancelled;
      try (var stream =
          new McpOverHttp(rig, rig.token).modern("tools/call", McpOverHttp.SCRIPTED)) {
        assertThat(stream.next().path("method").asString()).isEqualTo("notifications/progress");
      }
      await().atMost(Duration.ofMinutes(1)).until(() -> rig.audit().size() == 2);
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

  private static TlsFiles files(String certificate, String key) {
    return new TlsFiles(folder.resolve(certificate), folder.resolve(key));
  }

  private static void pem(String name, String kind, byte[] der) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(der);
    Files.writeString(
        folder.resolve(name), "-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(kind, text));
  }
}
