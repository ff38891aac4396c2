package dev.capstile.gateway.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.databind.JsonNode;

/** The input is what a peer writes to a pipe. */
public final class RpcFuzzer {
  private RpcFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    var pipe = new LineTransport(new ByteArrayInputStream(input), OutputStream.nullOutputStream());
    for (RpcMessage message = pipe.receive(); message != null; message = pipe.receive()) {
      check(message);
    }
  }

  private static void check(RpcMessage message) {
    switch (message) {
      case RpcMessage.Batch(var members) -> {
        assertThat(members).isNotEmpty().doesNotHaveAnyElementsOfTypes(RpcMessage.Batch.class);
        members.forEach(RpcFuzzer::check);
      }
      case RpcMessage.Unreadable(var error, _, _) -> {
        assertThat(error.code()).isIn(RpcException.PARSE_ERROR, RpcException.INVALID_REQUEST);
        assertThat(error.text()).matches("[ -~]{10,80}");
        checkRoundTrip(error);
      }
      case RpcMessage.Request(var id, _, var params) -> {
        checkRoundTrip(message);
        checkIdIsRecovered(message, id);
        checkHasAHash(params);
      }
      case RpcMessage.Notification _, RpcMessage.Result _, RpcMessage.Failure _ ->
          checkRoundTrip(message);
    }
  }

  private static void checkRoundTrip(RpcMessage message) {
    byte[] written = MessageCodec.write(message);
    assertThat(written).doesNotContain('\n', '\r');
    RpcMessage again = MessageCodec.read(written);
    assertThat(again).hasSameClassAs(message);
    assertThat(MessageCodec.write(again)).isEqualTo(written);
  }

  /** The scanner, which serves where the parser cannot, agrees with it where it can. */
  private static void checkIdIsRecovered(RpcMessage request, JsonNode id) {
    byte[] written = MessageCodec.write(request);
    var scanner = new EnvelopeScanner();
    scanner.scan(written, 0, written.length);
    RpcMessage.Unreadable seen = scanner.unreadable(new RpcException(RpcException.PARSE_ERROR, ""));
    assertThat(seen.reply()).isFalse();
    if (Json.MAPPER.writeValueAsBytes(id).length < 1000) {
      assertThat(seen.error().id()).hasToString(id.toString());
    }
  }

  /** Whatever is read may become a call's arguments. */
  private static void checkHasAHash(JsonNode params) {
    if (!params.isMissingNode()) {
      assertThat(CanonicalJson.of(Json.freeze(params))).isNotEmpty();
    }
  }
}
