package dev.capstile.gateway.door.http;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** An OpenID Connect issuer with discovery, whose key a test can replace. */
final class LoopbackIssuer implements AutoCloseable {
  final AtomicInteger keyFetches = new AtomicInteger();
  final String url;
  volatile JWK key = newKey("first");
  volatile boolean down;
  volatile Map<String, String> discovery;
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  LoopbackIssuer() throws IOException {
    url = "http://127.0.0.1:" + server.getAddress().getPort() + "/realm";
    discovery = Map.of("issuer", url, "jwks_uri", url + "/keys");
    serve("/realm/.well-known/openid-configuration", () -> discovery);
    serve(
        "/realm/keys",
        () -> {
          keyFetches.incrementAndGet();
          return new JWKSet(key).toJSONObject();
        });
    server.start();
  }

  static JWK newKey(String id) {
    try {
      return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }

  static String sign(JWSHeader.Builder header, JWK key, JWTClaimsSet.Builder claims) {
    var jwt = new SignedJWT(header.keyID(key.getKeyID()).build(), claims.build());
    try {
      jwt.sign(new DefaultJWSSignerFactory().createJWSSigner(key, jwt.getHeader().getAlgorithm()));
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
    return jwt.serialize();
  }

  static String sign(JWK key, JWTClaimsSet.Builder claims) {
    return sign(new JWSHeader.Builder(JWSAlgorithm.ES256), key, claims);
  }

  String sign(JWTClaimsSet.Builder claims) {
    return sign(key, claims);
  }

  /** Ann's, through the client "writer", for ten minutes. */
  JWTClaimsSet.Builder claims() {
    return new JWTClaimsSet.Builder()
        .issuer(url)
        .audience("gate")
        .subject("ann")
        .claim("azp", "writer")
        .claim("exp", Instant.now().getEpochSecond() + 600);
  }

  void serve(String path, Supplier<Object> json) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(down ? 503 : 200, 0);
            exchange.getResponseBody().write(Json.MAPPER.writeValueAsBytes(json.get()));
          }
        });
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
