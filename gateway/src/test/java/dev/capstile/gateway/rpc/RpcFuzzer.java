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
    for (Message message = pipe.receive(); message != null; message = pipe.receive()) {
      check(message);
    }
  }

  private static void check(Message message) {
    switch (message) {
      case Message.Batch(var members) -> {
        assertThat(members).isNotEmpty().doesNotHaveAnyElementsOfTypes(Message.Batch.class);
        members.forEach(RpcFuzzer::check);
      }
      case Message.Unreadable(var error, _, _) -> {
        assertThat(error.code()).isIn(RpcException.PARSE_ERROR, RpcException.INVALID_REQUEST);
        assertThat(error.text()).matches("[ -~]{10,80}");
        checkRoundTrip(error);
      }
      case Message.Request(var id, _, var params) -> {
        checkRoundTrip(message);
        checkIdIsRecovered(message, id);
        checkHasAHash(params);
      }
      case Message.Notification _, Message.Result _, Message.Failure _ -> checkRoundTrip(message);
    }
  }

  private static void checkRoundTrip(Message message) {
    byte[] written = Wire.write(message);
    assertThat(written).doesNotContain('\n', '\r');
    Message again = Wire.read(written);
    assertThat(again).hasSameClassAs(message);
    assertThat(Wire.write(again)).isEqualTo(written);
  }

  /** The scanner, which serves where the parser cannot, agrees with it where it can. */
  private static void checkIdIsRecovered(Message request, JsonNode id) {
    byte[] written = Wire.write(request);
    var scanner = new EnvelopeScanner();
    scanner.scan(written, 0, written.length);
    Message.Unreadable seen = scanner.unreadable(new RpcException(RpcException.PARSE_ERROR, ""));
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
