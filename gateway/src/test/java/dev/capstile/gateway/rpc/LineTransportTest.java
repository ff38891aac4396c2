package dev.capstile.gateway.rpc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineTransportTest {
  private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

  static Stream<Arguments> badMessages() {
    return Stream.of(
        Arguments.of("not valid JSON", "7", call("{\"a\":hunter2}")),
        Arguments.of("not valid JSON", "null", "hunter2"),
        Arguments.of("not valid JSON", "7", call("{}") + " hunter2"),
        Arguments.of("not valid UTF-8", "7", call("{\"a\":\"\u00c0\u00af\"}")),
        Arguments.of("duplicate key", "7", call("{\"hunter2\":1,\"hunter2\":2}")),
        Arguments.of("duplicate key", "null", call("{},\"id\":8")),
        Arguments.of("nested more than 200", "7", call("[".repeat(9999) + "]".repeat(9999))),
        Arguments.of("number", "7", call("[1e99999999999]")),
        Arguments.of("a batch must hold", "null", "[]"),
        Arguments.of("id must be", "null", PING.replace(":1", ":{\"id\":3}")),
        Arguments.of("id must be", "null", PING.replace(":1", ":null")),
        Arguments.of("jsonrpc must be", "1", PING.replace("2.0", "1.0")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("badMessages")
  void badMessageIsNamedWithoutQuotingAndTheNextIsServed(String cause, String id, String line)
      throws IOException {
    Transport transport = reading(line + "\n" + PING);

    RpcMessage.Failure error = ((RpcMessage.Unreadable) transport.receive()).error();

    assertThat(error.text()).contains(cause).doesNotContain("hunter2");
    assertThat(error.id()).hasToString(id);
    assertThat(transport.receive()).isInstanceOf(RpcMessage.Request.class);
  }

  @Test
  void oversizedMessageIsSkippedAndItsTrailingIdRecovered() throws IOException {
    String huge = call("{\"id\":3,\"a\":\"\\\"}" + "x".repeat(Json.MAX_BYTES) + "\"}");
    Transport transport = reading(huge + "\n" + PING);

    RpcMessage.Failure error = ((RpcMessage.Unreadable) transport.receive()).error();

    assertThat(error.text()).contains("32 MiB");
    assertThat(error.id()).hasToString("7");
    assertThat(transport.receive()).isInstanceOf(RpcMessage.Request.class);
  }

  @Test
  void bomBlankLinesAndCrlfChangeNothing() throws IOException {
    Transport transport = reading("\u00ef\u00bb\u00bf" + PING + "\r\n\r\n \n" + PING + "\r\n\n");

    assertThat(List.of(transport.receive(), transport.receive()))
        .containsOnly(reading(PING).receive());
    assertThat(transport.receive()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"1\"", "\"\"", "0", "1.50", "123456789012345678901234567", "\"\\uD800\""})
  void idKeepsItsTypeAndValue(String id) throws IOException {
    String line = PING.replace(":1", ":" + id);

    assertThat(new String(MessageCodec.write((RpcMessage) reading(line).receive()), UTF_8))
        .isEqualTo(line);
  }

  private static String call(String params) {
    return "{\"jsonrpc\":\"2.0\",\"method\":\"m\",\"params\":" + params + ",\"id\":7}";
  }

  private static Transport reading(String bytes) {
    return new LineTransport(
        new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)), OutputStream.nullOutputStream());
  }
}
