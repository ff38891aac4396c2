package dev.capstile.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged {@code serve}, with tokens that were signed without the library that checks them.
 */
class IssuerTest {
  private static final String ISSUER = "https://login.example";
  private static final Map<String, Object> HELLO =
      Map.of("jsonrpc", "2.0", "id", 1, "method", "initialize", "params", Map.of());

  @Test
  void anIssuersTokenOpensMcpOnlyForItsAudience(@TempDir Path folder) throws Exception {
    KeyPair key = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    HttpServer keys = publish((RSAPublicKey) key.getPublic());
    try {
      Files.writeString(
          folder.resolve("capstile.yaml"),
          """
          version: 1
          serve:
            oidc: {issuer: "%s", jwks_uri: "http://127.0.0.1:%d/", audience: gate, agent: writer}
          agents:
            writer: {allow: []}
          """
              .formatted(ISSUER, keys.getAddress().getPort()));
      try (ServeProcess served = ServeProcess.start(folder)) {
        var accepted = served.post("/mcp", token(key, "gate"), Map.of(), HELLO);
        var refused = served.post("/mcp", token(key, "other"), Map.of(), HELLO);

        assertThat(accepted.body()).contains("serverInfo");
        assertThat(refused.statusCode()).isEqualTo(401);
        assertThat(refused.headers().firstValue("WWW-Authenticate").orElseThrow())
            .contains("resource_metadata=");
      }
    } finally {
      keys.stop(0);
    }
  }

  private static HttpServer publish(RSAPublicKey key) throws IOException {
    var jwk =
        Map.of(
            "kty",
            "RSA",
            "n",
            encode(key.getModulus().toByteArray()),
            "e",
            encode(key.getPublicExponent().toByteArray()));
    var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json(Map.of("keys", List.of(jwk))));
          }
        });
    server.start();
    return server;
  }

  private static String token(KeyPair key, String audience) throws GeneralSecurityException {
    var claims =
        Map.of(
            "iss",
            ISSUER,
            "aud",
            audience,
            "sub",
            "ann",
            "exp",
            Instant.now().getEpochSecond() + 600);
    String text = encode(json(Map.of("alg", "RS256"))) + "." + encode(json(claims));
    var signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(key.getPrivate());
    signature.update(text.getBytes(UTF_8));
    return text + "." + encode(signature.sign());
  }

  private static byte[] json(Object value) {
    return Json.MAPPER.writeValueAsBytes(value);
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
