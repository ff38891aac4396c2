package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an MCP client is told of the arguments of a tool that has no {@code input_schema}. */
@Tag("process")
final class DerivedSchemaTest {
  private static final String ALLOW = "allow: [shop.refund]";

  @TempDir Path folder;

  @Test
  void aClientThatObeysTheSchemaNeedsNobodyForASmallRefund() throws IOException {
    configure("", ALLOW + ", ask: [{cap: shop.refund, when: args.amount > 100}]");

    assertThat(shown("amount")).isEqualTo("{'type':'number'}");
    assertThat(shown("note")).isEqualTo("{'type':'string'}");
    assertThat(refund("40").out()).contains("refunded 40");
    assertThat(refund("\"40\"").err()).startsWith("pending");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          100.5 <= args['amount']                    ; amount        ; {'type':'number'}
          has(args.amount) && args.amount in [1, 2.5]; amount        ; {'type':'number'}
          args.amount * args.count > 100             ; amount        ; {'type':'number'}
          args.amount + args.count > 100             ; count         ; {'default':10,'type':'number'}
          args.card.age < 3                          ; card.properties.age ; {'type':'number'}
          args.ids.exists(id, id < 10)               ; ids           ; {'type':'array','items':{'type':'number'}}
          args.ids[0] == 7                           ; ids           ; {'type':'array','items':{'type':'number'}}
          7 in args.ids                              ; ids           ; {'type':'array','items':{'type':'number'}}
          args.order > 7                             ; order         ; {'type':'number'}
          args.order.exists(id, id > 7)              ; order         ; {}
          args.note == true                          ; note          ; {'type':'boolean'}
          !args.note                                 ; note          ; {'type':'boolean'}
          args.note                                  ; note          ; {'type':'boolean'}
          has(args.note)                             ; note          ; {'type':'string'}
          size(args.note) > 100                      ; note          ; {'type':'string'}
          int(args.amount) > 100                     ; amount        ; {'type':'string'}
          args.amount == 7 || args.amount == '7'     ; amount        ; {'type':'string'}
          args.ids.exists(args, args.amount > 1)     ; amount        ; {'type':'string'}
          """)
  void anArgumentHasTheTypeThatAConditionExpects(String when, String argument, String schema)
      throws IOException {
    configure("", ALLOW + ", deny: [{cap: 'shop.*', when: \"" + when + "\"}]");

    assertThat(shown(argument)).isEqualTo(schema);
  }

  @Test
  void theArgumentThatALimitAddsUpIsANumber() throws IOException {
    configure("", "allow: [{cap: shop.refund, limit: 500 of amount per day}]");

    assertThat(shown("amount")).isEqualTo("{'type':'number'}");
  }

  @Test
  void theToolsOwnConditionsCountToo() throws IOException {
    configure("refuse: [{when: args.amount < 0, because: it is negative}]", ALLOW);

    assertThat(shown("amount")).isEqualTo("{'type':'number'}");
  }

  @Test
  void theCapsOfTheCallersTaskCountToo() throws IOException {
    configure("", ALLOW);

    assertThat(shown("amount")).isEqualTo("{'type':'string'}");
    assertThat(shown("amount", "--task", "small")).isEqualTo("{'type':'number'}");
  }

  @Test
  void aRuleOnAnotherCapabilityChangesNothing() throws IOException {
    configure("", "allow: [shop.refund, {cap: shop.pay, when: args.amount > 100}]");

    assertThat(shown("amount")).isEqualTo("{'type':'string'}");
  }

  @Test
  void aDeclaredSchemaIsShownAsItIs() throws IOException {
    configure(
        "input_schema: {properties: {amount: {type: string}}}",
        "allow: [{cap: shop.refund, limit: 500 of amount per day}]");

    assertThat(shown("amount")).isEqualTo("{'type':'string'}");
  }

  private void configure(String moreOfTool, String rules) throws IOException {
    Files.writeString(
        config(),
        """
        version: 1
        servers:
          shop:
            tools:
              refund:
                run: [echo, refunded, "{amount}", "{count=10}", "{note?}", "{card.age?}", "{ids[]?}"]
                needs: [shop.refund, "shop.refund on order:{order?}"]
                %s
              pay: {run: [echo], needs: [shop.pay]}
        agents:
          support: {%s}
        tasks:
          small: {required_caps: [{cap: shop.refund, when: args.amount < 10}]}
        """
            .formatted(moreOfTool, rules));
  }

  private String shown(String argument, String... options) {
    String messages =
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
        "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
        {"jsonrpc":"2.0","method":"notifications/initialized"}
        {"jsonrpc":"2.0","id":2,"method":"tools/list"}
        """;
    Object[] words =
        Stream.concat(
                Stream.of("mcp", "--config", config(), "--agent", "support"), Stream.of(options))
            .toArray();
    CliRun run = CliRun.withInput(messages, words);
    assertThat(run.out()).as(run.err()).contains("shop__refund");
    // The two answers come in either order.
    Object list =
        run.jsonLines().stream()
            .filter(answer -> answer.get("id").equals(2))
            .findAny()
            .orElseThrow();
    Object refund = ((List<?>) Json.at(list, "result.tools")).getFirst();
    return Json.write(Json.at(refund, "inputSchema.properties." + argument)).replace('"', '\'');
  }

  private CliRun refund(String amount) {
    return CliRun.of(
        "call",
        "--config",
        config(),
        "--agent",
        "support",
        "shop__refund",
        "{\"amount\":" + amount + "}");
  }

  private Path config() {
    return folder.resolve("capstile.yaml");
  }
}
