package dev.capstile.gateway.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class EndpointTest {
  @TempDir Path folder;
  private final RawServer server = new RawServer();

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void theContractIsTheBodyAndItsFieldsTravelSafelyInHeaders() throws Exception {
    Call call = DeclaredToolFixture.call("{'id':9007199254740993}").with(Field.ACTOR_ID, "Zoë 5%");

    endpoint("header_prefix: x-n-")
        .run(new ToolInvocation("agent", call, new Cancellation(), false, Traceparent.STAND_IN));

    assertThat(server.requests.take())
        .startsWith("POST /call HTTP/1.1\r\n")
        .contains(
            "x-n-actor-id: Zo%C3%AB 5%25\r\n",
            "x-n-workspace-id: w1\r\n", "Idempotency-Key: k1\r\n", "traceparent: 00-")
        .contains(
            "\"toolName\":\"t\"",
            "\"actorId\":\"Zoë 5%\"",
            "\"dryRun\":false",
            "\"args\":{\"id\":9007199254740993}");
  }

  @Test
  void aStatusSaysNoMoreThanItProves() throws Exception {
    DeclaredToolFixture tool = endpoint("");
    var statuses =
        Map.of(
            ToolReply.Done.class, List.of(200, 201),
            ToolReply.Failed.class, List.of(307, 400, 404, 409, 422),
            ToolReply.NotReached.class, List.of(301, 308, 401, 403, 405, 407, 413, 429),
            ToolReply.Lost.class, List.of(302, 303, 408, 500, 503));
    for (var kind : statuses.entrySet()) {
      for (int status : kind.getValue()) {
        server.answer = RawServer.response(status, "{}");
        assertThat(tool.run("{}")).as("%d", status).isInstanceOf(kind.getKey());
      }
    }
    // The 307 and the 308 lead to themselves, and each is followed five times.
    assertThat(server.requests).hasSize(20 + 2 * 5);
  }

  @Test
  void aRedirectWithinTheOriginRepeatsTheRequestAndAnyOtherIsNotFollowed() throws Exception {
    DeclaredToolFixture tool = endpoint("headers: {Authorization: 'Bearer ${TOKEN}'}");
    redirectOnce("/call/", RawServer.response(200, "7"));
    assertThat(tool.run("{}")).isEqualTo(new ToolReply.Done(7));
    String first = server.requests.take();
    assertThat(server.requests.take()).isEqualTo(first.replace("/call ", "/call/ "));

    redirectOnce("/call/", Socket::close);
    assertThat(tool.run("{}")).isInstanceOf(ToolReply.Lost.class);

    try (var other = new RawServer()) {
      redirectOnce(other.url(), Socket::close);
      assertThat(tool.run("{}")).isInstanceOf(ToolReply.Failed.class);
      assertThat(other.connections).isEmpty();
    }
  }

  @Test
  void aRedirectThatCannotBeFollowedLeavesNoDoubt() throws Exception {
    server.answer =
        socket -> {
          server.stopListening();
          RawServer.bytes("HTTP/1.1 307 X\r\nLocation: /b\r\nConnection: close\r\n\r\n").to(socket);
          socket.close();
        };

    assertThat(endpoint("").run("{}")).isInstanceOf(ToolReply.NotReached.class);
  }

  @Test
  void aCompressedAnswerIsUnpackedAndItsLimitCountsTheUnpackedBytes() throws Exception {
    DeclaredToolFixture tool = endpoint("");
    for (String encoding : List.of("gzip", "deflate")) {
      server.answer = compressed(encoding, 1);
      assertThat(tool.run("{}")).isEqualTo(new ToolReply.Done(7));
    }
    server.answer = compressed("gzip", Integer.MAX_VALUE);
    assertThat(((ToolReply.Done) tool.run("{}")).result()).isInstanceOf(OmittedResult.class);
  }

  @Test
  void anAnswerThatCannotBeReadIsLost() throws Exception {
    DeclaredToolFixture tool = endpoint("");
    for (RawServer.Answer broken :
        List.of(
            RawServer.response(200, "{\"a\":"),
            RawServer.bytes("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n12"),
            RawServer.bytes("hello\r\n"))) {
      server.answer =
          socket -> {
            broken.to(socket);
            socket.close();
          };
      assertThat(tool.run("{}")).isInstanceOf(ToolReply.Lost.class);
    }
  }

  @Test
  void anInterimResponseIsNotTheAnswer() throws Exception {
    server.answer =
        RawServer.bytes("HTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n7");

    assertThat(endpoint("").run("{}")).isEqualTo(new ToolReply.Done(7));
  }

  @Test
  void aRequestIsNeverResentNotEvenOnAKeptConnection() throws Exception {
    DeclaredToolFixture tool = endpoint("");
    tool.run("{}");
    tool.run("{}");
    // Read on a connection that has carried others, then dropped: where clients retry.
    server.answer = Socket::close;

    assertThat(tool.run("{}")).isInstanceOf(ToolReply.Lost.class);
    assertThat(server.requests).hasSize(3);
    assertThat(server.connections).hasSizeLessThan(3);
  }

  @Test
  void aConnectionThatTheServerClosedWhileIdleIsNotUsed() throws Exception {
    DeclaredToolFixture tool = endpoint("");
    var closed = new Semaphore(0);
    server.answer =
        socket -> {
          RawServer.response(200, "{}").to(socket);
          socket.close();
          closed.release();
        };
    for (int i = 0; i < 20; i++) {
      assertThat(tool.run("{}")).isInstanceOf(ToolReply.Done.class);
      closed.acquire();
    }
    assertThat(server.requests).hasSize(20);
  }

  @Test
  void aFailedHandshakeOrARefusedConnectionIsNotReached() throws Exception {
    DeclaredToolFixture secure =
        DeclaredToolFixture.load(
            folder, "endpoint: " + server.url().replace("http", "https") + "\ntools: {t: {}}");
    assertThat(secure.run("{}")).isInstanceOf(ToolReply.NotReached.class);
    assertThat(server.requests).isEmpty();

    try (var bound = new Socket()) {
      bound.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      DeclaredToolFixture deaf =
          DeclaredToolFixture.load(
              folder, "endpoint: http://127.0.0.1:" + bound.getLocalPort() + "\ntools: {t: {}}");
      assertThat(deaf.run("{}")).isInstanceOf(ToolReply.NotReached.class);
    }
  }

  @Test
  void theTimeoutBoundsADrippingAnswerWhichStillArrivesLate() throws Exception {
    var finish = new CountDownLatch(1);
    server.answer =
        socket -> {
          RawServer.bytes("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n").to(socket);
          while (!finish.await(20, TimeUnit.MILLISECONDS)) {
            RawServer.bytes(" ").to(socket);
          }
          RawServer.bytes("7").to(socket);
          socket.close();
        };
    DeclaredToolFixture tool = endpoint("timeout: 500ms");
    ToolReply reply;
    do {
      reply = tool.run("{}"); // A loaded machine may not even connect in that time.
    } while (reply instanceof ToolReply.NotReached);
    finish.countDown();

    assertThat(((ToolReply.Lost) reply).late().toCompletableFuture().get())
        .isEqualTo(new ToolReply.Done(7));
  }

  @Test
  void onlyACancellableCallEndsWithItsCaller() throws Exception {
    DeclaredToolFixture tool = endpoint("");
    var cancellation = new Cancellation();
    server.answer = _ -> cancellation.cancel();
    var cancellable =
        new ToolInvocation(
            "agent", DeclaredToolFixture.call("{}"), cancellation, true, Traceparent.STAND_IN);

    assertThat(tool.run(cancellable))
        .isEqualTo(new ToolReply.Lost("server s: the call was cancelled", null));
    assertThat(tool.run(cancellable)).isInstanceOf(ToolReply.NotReached.class);
    server.answer = RawServer.response(200, "7");
    assertThat(
            tool.run(
                new ToolInvocation(
                    "agent",
                    DeclaredToolFixture.call("{}"),
                    cancellation,
                    false,
                    Traceparent.STAND_IN)))
        .isEqualTo(new ToolReply.Done(7));
  }

  @Test
  void aSecretIsSentAndShowsNowhereElse() throws Exception {
    Path file = Files.writeString(folder.resolve("key"), "\uFEFFfrom/a-file\r\n");
    DeclaredToolFixture tool =
        endpoint("headers: {Authorization: 'Bearer ${TOKEN}', X-Key: {file: key, prefix: 'Key '}}");
    server.answer = RawServer.response(400, "{\"bad\":[\"s3cret-token\",\"from\\/a-file\"]}");

    assertThat(tool.run("{}"))
        .isEqualTo(
            new ToolReply.Failed(
                "server s answered with status 400", Map.of("bad", List.of("***", "***"))));
    assertThat(server.requests.take())
        .contains("Authorization: Bearer s3cret-token\r\n", "X-Key: Key from/a-file\r\n");
    assertThat(tool.spec().ownFiles()).containsExactly(file);
    assertThat(tool.toString()).doesNotContain(DeclaredToolFixture.SECRET, "a-file");
  }

  @Test
  void theSchemaIsEnforcedAndItsRefusalQuotesNoValue() throws Exception {
    DeclaredToolFixture tool =
        withSchema(
            "{required: [n], properties: {n: {maximum: 5}, to: {$ref: '#/$defs/to'}}, $defs: {to: {enum: [a]}}}");

    assertThat(tool.run("{'n':5}")).isInstanceOf(ToolReply.Done.class);
    assertThatThrownBy(() -> tool.run("{}")).hasMessage("argument \"n\": it is missing");
    assertThatThrownBy(() -> tool.run("{'n':77,'to':'private'}"))
        .hasMessageContainingAll("\"n\": it breaks the schema's maximum 5", "\"to\"")
        .hasMessageNotContainingAny("77", "private");
    assertThat(withSchema("{$schema: 'http://json-schema.org/draft-07/schema#'}").run("{}"))
        .isInstanceOf(ToolReply.Done.class);
  }

  @Test
  void aBrokenSchemaDoesNotLoadAndNoneIsFetched() {
    for (String schema :
        List.of(
            "{type: array}",
            "{required: n}",
            "{$ref: '#'}",
            "{properties: {n: {type: text}}}",
            "{properties: {n: {pattern: '('}}}",
            "{properties: {n: {$ref: '#/nothing'}}}",
            "{properties: {n: {$ref: '" + server.url() + "/n.json'}}}",
            "{$schema: '" + server.url() + "/meta'}")) {
      assertThatThrownBy(() -> withSchema(schema), schema).isInstanceOf(InvalidConfiguration.class);
    }
    assertThat(server.connections).isEmpty();
  }

  private void redirectOnce(String location, RawServer.Answer then) {
    server.answer =
        socket -> {
          server.answer = then;
          RawServer.bytes(
                  "HTTP/1.1 307 X\r\nContent-Length: 0\r\nLocation: " + location + "\r\n\r\n")
              .to(socket);
        };
  }

  /** The number 7, after this many blocks of spaces. */
  private static RawServer.Answer compressed(String encoding, int blocks) {
    byte[] spaces = " ".repeat(1 << 16).getBytes(UTF_8);
    return socket -> {
      RawServer.bytes("HTTP/1.1 200 OK\r\nContent-Encoding: " + encoding + "\r\n\r\n").to(socket);
      OutputStream wire = socket.getOutputStream();
      try (var out =
          encoding.equals("gzip") ? new GZIPOutputStream(wire) : new DeflaterOutputStream(wire)) {
        for (int i = 0; i < blocks; i++) {
          out.write(spaces);
        }
        out.write('7');
      }
    };
  }

  private DeclaredToolFixture endpoint(String more) throws Exception {
    return DeclaredToolFixture.load(
        folder, "endpoint: " + server.url() + "/call\ntools: {t: {}}\n" + more);
  }

  private DeclaredToolFixture withSchema(String schema) throws Exception {
    return DeclaredToolFixture.load(
        folder, "endpoint: " + server.url() + "\ntools: {t: {input_schema: " + schema + "}}");
  }
}
