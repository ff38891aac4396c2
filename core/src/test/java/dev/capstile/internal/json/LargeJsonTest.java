package dev.capstile.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;

class LargeJsonTest {
  private static final String ROW =
      "{\"k\" :\r\n [1.50, -0, 1e400, 12345678901234567890123, true, null, \"é😀\\n\\ud800\\\"\"]}";
  private static final String ROWS = "[ " + (ROW + ",\n").repeat(2000) + "{}]";

  @Test
  void whatIsReadIsWrittenAgainUnchangedAndOnOneLine() throws OverBudget {
    String longText = "\"" + "é😀\\u0000\\ud800x".repeat(9000) + "\"";
    String text =
        "{\"a\": {\"raw\": %s, \"few\": %s, \"text\": %s}, \"tree\": %s}"
            .formatted(ROWS, ROW, longText, ROWS);

    Object value = read("\uFEFF" + text);

    assertThat(Json.at(value, "a.raw")).isInstanceOf(RawJson.class);
    assertThat(Json.at(value, "a.few")).isEqualTo(Json.parse(ROW));
    assertThat(Json.at(value, "tree")).isEqualTo(Json.parse(ROWS));
    String written = new String(JsonBytes.of(Json.tree(value)), UTF_8);
    assertThat(written).doesNotContain("\n", "\r");
    assertThat(Json.parse(written)).isEqualTo(Json.parse(text));
  }

  @Test
  void rawJsonCanBeMaskedJoinedAndOpened() throws OverBudget {
    var rows = (RawJson) requireNonNull(Json.at(read("{\"a\":{\"raw\":" + ROWS + "}}"), "a.raw"));
    Object object = Json.at(read("{\"a\":{\"raw\":{\"n\":1,\"r\":" + ROWS + "}}}"), "a.raw");

    RawJson masked =
        rows.mapText(text -> text.replace("é", "*").replace("k", "*").replace("90", "*"));

    String expected =
        ROWS.replace("é", "*")
            .replace("k", "*")
            .replace("12345678901234567890123", "\"12345678*12345678*123\"");
    assertThat(Json.parse(masked.toString())).isEqualTo(Json.parse(expected));
    assertThat((List<?>) Json.parse(RawJson.concat(rows, List.of(1)).toString())).hasSize(2002);
    assertThat((List<?>) Json.parse(RawJson.concat(List.of(), rows).toString())).hasSize(2001);
    assertThat(Json.asObject(object)).containsEntry("n", 1);
    assertThat(Json.asObject(object).get("r")).hasToString(rows.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[1",
        "{} 1",
        "{\"b\":1,\"b\":2}",
        "{\"a\":{\"raw\":[1,",
        "{\"a\":{\"raw\":[1}}}",
        "{\"a\":{\"raw\":[\"\u00C0\u00AF\"]}}",
        "[\"a\nb\"]"
      })
  void whatIsNotJsonIsRefused(String bytes) {
    assertThatThrownBy(() -> read(bytes.getBytes(ISO_8859_1), 1 << 30))
        .isInstanceOf(JacksonException.class);
  }

  @Test
  void onlyValuesThatAreBuiltArePaidFor() throws OverBudget {
    assertThat(read(("{\"a\":{\"raw\":" + ROWS + "}}").getBytes(UTF_8), 1000)).isNotNull();
    assertThatThrownBy(() -> read(ROWS.getBytes(UTF_8), 1 << 20)).isInstanceOf(OverBudget.class);
  }

  private static Object read(String text) throws OverBudget {
    return read(text.getBytes(UTF_8), 1 << 30);
  }

  private static Object read(byte[] bytes, long budget) throws OverBudget {
    var memory = new MemoryBudget(budget).reserve("caller");
    return requireNonNull(LargeJson.value(bytes, path -> path.startsWith("/a/"), memory));
  }
}
