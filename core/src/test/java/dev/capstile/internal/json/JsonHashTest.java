package dev.capstile.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonHashTest {

  @Test
  void hashesAsPythonDoes() {
    assertThat(JsonHash.SHA_256.of(Map.of("repo", "repo:abd-ids-class")))
        .startsWith("cd235278fb6b");
    assertThat(
            JsonHash.SHA_256.of(
                Map.of("text", "LGTM after capability check", "repo", "repo:abd-ids-class")))
        .startsWith("b10688d5d592");
  }

  @ParameterizedTest
  @CsvSource({
    "100.0, 100",
    "1e2, 100",
    "-0.0, 0",
    "1.50, 1.5",
    "0.0001, 0.0001",
    "0.00001, 1e-05",
    "-0.000012500, -1.25e-05",
    "9007199254740993, 9007199254740993",
    "0.1000000000000000000001, 0.1000000000000000000001",
    "0e-2147483647, 0",
    "100e2147483647, 1e+2147483649",
    "1e999999999, 1e+999999999"
  })
  void spellsNumbersByTheirExactValue(String sent, String spelt) {
    assertThat(CanonicalJson.of(Json.parse(sent))).isEqualTo(spelt);
  }

  @Test
  void escapesAllButPrintableAsciiAndSortsKeysByCodePoint() {
    var object = Map.of("😀", List.of(true, "a/\"\n"), "\uff5e", "é\u007f");

    assertThat(CanonicalJson.of(object))
        .isEqualTo("{\"\\uff5e\": \"\\u00e9\\u007f\", \"\\ud83d\\ude00\": [true, \"a/\\\"\\n\"]}");
  }

  @Test
  void escapesAQuoteOrBackslashInTextThatIsOtherwisePlain() {
    assertThat(CanonicalJson.of(List.of("a\"", "a\\", "a\u007f", "a\u001f", " ~")))
        .isEqualTo("[\"a\\\"\", \"a\\\\\", \"a\\u007f\", \"a\\u001f\", \" ~\"]");
  }

  @Test
  void aKeyChangesTheHash() {
    var pin = Map.of("pin", 1234);

    assertThat(
            Stream.of(JsonHash.SHA_256, JsonHash.keyed("a"), JsonHash.keyed("b"))
                .map(hash -> hash.of(pin)))
        .doesNotHaveDuplicates();
  }
}
