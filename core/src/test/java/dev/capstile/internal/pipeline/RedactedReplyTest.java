package dev.capstile.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.RawJson;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactedReplyTest {
  private static final String CARD = "4111111111111111";

  private static ToolReply redact(ToolReply reply, String... fields) {
    Mapping mapping = Mapping.builder("shop", "get").redact(List.of(fields)).build();
    return RedactedReply.of(
        new GatedTool("get", "get", Map.of(), mapping, true, call -> reply), reply);
  }

  private static Object result(Object given, String... fields) {
    return ((ToolReply.Done) redact(new ToolReply.Done(given), fields)).result();
  }

  private static Map<String, Object> blocks(String... texts) {
    return Map.of(
        "content", Stream.of(texts).map(text -> Map.of("type", "text", "text", text)).toList());
  }

  @Test
  void copiesOfAValueGoWhereverTheyStand() {
    String json =
        "{'note':'to #.','n':#,'by':{'#':1},'hint':'pin 1234','id':'A12345','card':'#','pin':1234}";
    String given = json.replace('\'', '"').replace("#", CARD);

    for (Object result : List.of(given, Json.parse(given), blocks("to " + CARD, given))) {
      assertThat(Json.write(result(result, "card", "pin")))
          .contains("to [redacted].", "pin [redacted]", "A12345")
          .doesNotContain(CARD);
    }
  }

  @Test
  void theOutputSchemaStaysAndAdmitsRedactedText() {
    String schema = "{'type':'object','properties':{'id':{'type':'string'},'card':%s}}";
    String either = "{'anyOf':[{'type':'object'},{'type':'string','pattern':'redacted'}]}";
    Mapping mapping = Mapping.builder("shop", "get").redact(List.of("card")).build();
    Object own = Json.parse(schema.formatted("{'type':'object'}").replace('\'', '"'));
    var tool =
        new GatedTool("get", "get", Map.of("outputSchema", own), mapping, true, call -> null);

    assertThat(tool.listedDefinition().get("outputSchema"))
        .isEqualTo(Json.parse(schema.formatted(either).replace('\'', '"')));
  }

  @Test
  void structuredContentAndTheTextBesideItLoseTheSameFields() {
    String json = "{\"card\":%s,\"iban\":\"kept\",\"sum\":1.50,\"items\":[{\"iban\":%s}]}";
    String given = json.formatted(CARD, "\"DE89\"");
    String masked = json.formatted("\"[redacted]\"", "\"[redacted]\"");
    var result = new HashMap<>(blocks("Charged " + CARD + ".", given));
    result.put("structuredContent", Json.parse(given));
    var expected = new HashMap<>(blocks("Charged [redacted].", masked));
    expected.put("structuredContent", Json.parse(masked));

    assertThat(result(result, "card", "items[].iban")).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF\r\n{\r\n  \"card\": \"#\"\r\n}",
        "[{\"Card\":{\"number\":#}}]",
        "{\"result\":{\"c\\u0061rd\":\"#\"}}",
        "{\"id\":1}\n{\"card\":\"#\"}",
        "{\"body\":\"{\\\"card\\\":\\\"#\\\"}\"}",
        "\"{\\\"card\\\":\\\"#\\\"}\"",
        "{\"card\":1,\"card\":\"#\"}",
        "{\"card\":\"#\",\"cut",
        "Here it is:\n```json\n{\"card\": \"#\"}\n```",
        "{'card': '#'}",
        "id: 7\ncard: #",
        "<card>#</card>",
        "Order(id=7, card='#')",
        "https://shop.example/pay?card=#",
        "id,card\r\n7,#",
        "\"card\";\"id\"\n#;7",
        "| id | Card |\n|---|---|\n| 7 | # |"
      })
  void noSpellingOfTheTextShowsTheValue(String spelling) {
    String text = spelling.replace("#", CARD);
    var resource = Map.of("content", List.of(Map.of("resource", Map.of("text", text))));
    // Python's SDK repeats a tool's text in this way, and a command's output is a member too.
    var structured = Map.of("structuredContent", Map.of("result", text));

    for (Object given : List.of(text, blocks(text), resource, structured)) {
      assertThat(Json.write(result(given, "card"))).contains("[redacted").doesNotContain(CARD);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          card_number; {"cardNumber":"#"}
          cardNumber; {"card-number":"#"}
          cardNumber; Card number: #
          result.card; {"card":"#"}
          structuredContent.card; {"card":"#"}
          items.0.iban; {"items":[{"iban":"#"}]}
          """)
  void aFieldIsFoundHoweverItsNameIsWritten(String field, String text) {
    assertThat(Json.write(result(blocks(text.replace("#", CARD)), field)))
        .contains("[redacted")
        .doesNotContain(CARD);
  }

  @Test
  void textWithoutTheFieldsAndMcpsOwnMembersStayAsTheyAre() {
    var given =
        blocks(
            "{ \"id\": 1e3, \"pays\": \"cash,card\", \"link\": \"card://7\" }",
            "[1] The card was charged.",
            "Pay by cash, card, or cheque.\nCard, as before.");

    assertThat(result(given, "card", "type", "text", "content")).isEqualTo(given);
  }

  @Test
  void rawJsonFailuresAndLateAnswersAreRedactedToo() {
    var raw =
        Map.of("structuredContent", RawJson.concat(List.of(Map.of("card", CARD)), List.of(1)));
    var failed = new ToolReply.Failed("declined " + CARD, raw);
    var lost =
        (ToolReply.Lost)
            redact(new ToolReply.Lost("slow", CompletableFuture.completedFuture(failed)), "card");

    var late = (ToolReply.Failed) lost.late().toCompletableFuture().join();
    assertThat(late.message()).isEqualTo("declined [redacted]");
    assertThat(Json.write(late.result()))
        .isEqualTo("{\"structuredContent\":[{\"card\":\"[redacted]\"},1]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$.card",
        "/card",
        "items[*].iban",
        "items[0].iban",
        "*.card",
        "a..b",
        "a|b",
        "",
        "[]"
      })
  void aFieldThatCouldMatchNothingIsRefused(String field) {
    assertThatThrownBy(() -> result("", field)).hasMessageContaining("is not a field of a result");
  }
}
