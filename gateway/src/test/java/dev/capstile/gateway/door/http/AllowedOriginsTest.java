package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every request goes to the rig on loopback; only its headers name other places. */
final class AllowedOriginsTest {
  private static HttpDoorFixture rig;

  @BeforeAll
  static void open(@TempDir Path folder) throws IOException {
    String site = "url: https://gate.test\n  hosts: Inner.test\n  origins: https://App.test:443/";
    rig = new HttpDoorFixture(folder, site, HttpLimits::of);
  }

  @AfterAll
  static void close() {
    rig.close();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:7420,,ok",
    "192.0.2.7:7420,,ok",
    "[::1]:7420,,ok",
    "GATE.test,,ok",
    "inner.test:8080,https://gate.test,ok",
    "localhost:7420,http://localhost:7420,ok",
    "127.0.0.1,https://app.test,ok",
    "other.test:7420,http://other.test:7420,unknown_host",
    "localhost.other.test,,unknown_host",
    "127.0.0.1.other.test,,unknown_host",
    "localhost:7420,http://localhost:3000,unknown_origin",
    "localhost,http://192.0.2.7,unknown_origin",
    "localhost,http://app.test,unknown_origin",
    "localhost,null,unknown_origin"
  })
  void onlyKnownNamesAndOriginsGetIn(String host, String origin, String said) throws IOException {
    String headers = "Host: " + host + (origin == null ? "" : "\r\nOrigin: " + origin);

    assertThat(send("GET /healthz", headers))
        .startsWith(said.equals("ok") ? "HTTP/1.1 200" : "HTTP/1.1 403")
        .contains('"' + said + '"');
  }

  @Test
  void goodTokenOpensNoRouteToAnotherNameOrOrigin() throws IOException {
    for (Route route : rig.door.routes()) {
      String line = route.method().text() + " " + route.path().replaceAll("\\{\\w+}", "x");
      assertThat(send(line, "Host: other.test")).contains("unknown_host");
      assertThat(send(line, "Host: localhost\r\nOrigin: http://other.test"))
          .contains("unknown_origin");
    }
    assertThat(send("GET /v1/tools", "Host: localhost\r\nHost: other.test"))
        .startsWith("HTTP/1.1 4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hosts: 'gate.test:443'",
        "hosts: '*'",
        "origins: app.test",
        "origins: 'null'",
        "url: https://gate.test/capstile"
      })
  void settingThatCouldNeverMatchIsRefused(String line, @TempDir Path folder) {
    assertThatThrownBy(() -> new HttpDoorFixture(folder, line, HttpLimits::of))
        .hasMessageContainingAll("capstile.yaml:", "example.com");
  }

  private static String send(String line, String headers) throws IOException {
    String request =
        "%s HTTP/1.1\r\n%s\r\nAuthorization: Bearer %s\r\nConnection: close\r\n\r\n"
            .formatted(line, headers, rig.token);
    try (Socket socket = rig.connect(request)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
