package dev.capstile.app.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class OpenApiInitTest {
  @TempDir Path folder;
  private final List<String> received = new CopyOnWriteArrayList<>();
  private HttpServer shop;
  private Path config;

  @BeforeEach
  void start() throws IOException {
    config = folder.resolve("capstile.yaml");
    shop = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    shop.createContext(
        "/",
        exchange -> {
          try (exchange) {
            received.add(
                String.join(
                        " ",
                        exchange.getRequestMethod(),
                        exchange.getRequestURI().toString(),
                        exchange.getRequestHeaders().getFirst("Authorization"),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                    .strip());
            exchange.sendResponseHeaders(204, -1);
          }
        });
    shop.start();
  }

  @AfterEach
  void stop() {
    shop.stop(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      3.0.3 | {type: string, nullable: true} | api.yaml
      3.1.0 | {type: [string, "null"]}       | api.json
      """)
  void theOperationsBecomeToolsThatRulesCanBoundByPath(String version, String nullable, String name)
      throws IOException {
    Path file = document(version, nullable, name);
    CliRun init = CliRun.of("init", "--from", file, "-c", config);

    assertThat(init.err())
        .contains(
            "2 operations are tools",
            "SHOP_TOKEN",
            "PUT /pictures: its body",
            "POST /pictures: it refers to another file");
    assertThat(CliRun.of("check", "-c", config).out()).contains("0 warnings");
    assertThat(config).content().contains("shop.write on path:orders/{order_id|lower}/refunds");
    assertThat(call("orders_list", "{}")).contains("no_capability");

    Files.writeString(
        config,
        Files.readString(config).replace("# - shop", "- shop").replace("PATH/**", "orders/7/**"));
    assertThat(call("refund", "{'order_id':'7','amount':1}")).contains("success");
    Files.writeString(
        Files.createDirectories(folder.resolve(".capstile/secrets")).resolve("SHOP_TOKEN"), "abc");
    assertThat(call("refund", "{'order_id':'7','amount':2,'note':null}")).contains("success");
    assertThat(call("refund", "{'order_id':'7','amount':3,'note':'eve'}"))
        .contains("pending", "note eve is not in the prompt");
    assertThat(call("refund", "{'order_id':'8','amount':2}")).contains("out_of_scope");
    assertThat(call("refund", "{'order_id':'7','amount':0}")).contains("invalid_arguments");
    call("orders_list", "{'page_size_':5,'state':['a','b']}");
    call("orders_list", "{'page_size_':null}");
    assertThat(received)
        .containsExactly(
            "POST /v1/orders/7/refunds null {\"amount\":1}",
            "POST /v1/orders/7/refunds Bearer abc {\"amount\":2,\"note\":null}",
            "GET /v1/orders?page%5Bsize%5D=5&state=a&state=b Bearer abc",
            "GET /v1/orders Bearer abc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      swagger: "2.0"     | convert it to OpenAPI 3
      openapi: 3.0.0: [  | api.yaml:1:
      openapi: 9.9.9     | not a valid OpenAPI
      """)
  void aDocumentOfNoUseIsRefused(String text, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("api.yaml"), text);

    CliRun.of("init", "--from", file, "-c", config).assertRefused(cause);
    assertThat(config).doesNotExist();
  }

  @Test
  void aFixedHeaderAMultipartFormAndPlainTextAreServed() throws IOException {
    initWith(
        """
        /pages:
          get:
            operationId: pages
            parameters:
              - {name: Authorization, in: header, required: true}
              - {name: Shop-Version, in: header, required: true, schema: {type: string, enum: [2024-01-01]}}
        /mails:
          post:
            operationId: mail
            requestBody:
              content:
                multipart/form-data:
                  schema:
                    required: [to]
                    properties: {to: {type: string}, file: {type: string, format: binary}}
        /notes:
          post:
            operationId: note
            requestBody: {content: {text/plain: {schema: {type: string}}}}
        /pictures:
          post:
            requestBody:
              content:
                multipart/form-data:
                  schema: {properties: {title: {type: string}, file: {type: string, contentEncoding: binary}}}
        """);

    assertThat(config).content().contains("Shop-Version: 2024-01-01").doesNotContain("/pictures");
    assertThat(call("pages", "{}")).contains("success");
    assertThat(call("mail", "{'to':'ann','file':'x'}")).contains("invalid_arguments");
    call("mail", "{'to':'ann'}");
    call("note", "{'body':'a b'}");
    assertThat(received).hasSize(3).endsWith("POST /notes null a b");
    assertThat(received.get(1)).contains("name=\"to\"\r\n\r\nann\r\n");
  }

  @Test
  void wordsThatOlderYamlTakesForBooleansOrNumbersStayText() throws IOException {
    initWith(
        """
        /rates:
          get:
            summary: 💶 no rate, no sale
            operationId: rates
            parameters:
              - {name: on, in: query, schema: {type: string, enum: [NO, off, 12:30, 010]}}
        """);

    List.of("NO", "off", "12:30", "010").forEach(word -> call("rates", "{'on':'" + word + "'}"));

    assertThat(received)
        .map(line -> line.split("[? ]", -1)[2])
        .containsExactly("on=NO", "on=off", "on=12%3A30", "on=010");
    assertThat(config).content().contains("no rate, no sale");
  }

  @Test
  void anOperatorResetsACallerWhoseSessionHasNoEnd() throws IOException {
    CliRun.of("init", "--from", document("3.1.0", "{type: string}", "api.yaml"), "-c", config);
    Files.writeString(
        config, Files.readString(config).replace("# - shop", "- shop").replace("PATH/", ""));
    call("orders_list", "{}");
    assertThat(call("refund", "{'order_id':'7','amount':1}")).contains("pending");

    CliRun.of("reset", "--agent", "assistant", "--actor", "other", "-c", config)
        .assertRefused("has no session");
    assertThat(CliRun.of("reset", "--agent", "assistant", "-c", config).out()).contains("Reset");

    assertThat(call("refund", "{'order_id':'8','amount':1}")).contains("success");
    assertThat(call("refund", "{'order_id':'9','amount':1}")).contains("pending");
  }

  /** Imports a document with these paths, and allows every call. */
  private void initWith(String paths) throws IOException {
    String head =
        "openapi: 3.1.0\ninfo: {title: Shop}\nservers: [{url: 'http://127.0.0.1:%d'}]\npaths:\n"
            .formatted(shop.getAddress().getPort());
    Path file =
        Files.writeString(
            folder.resolve("api.yaml"), (head + paths.indent(2)).replace("\n", "\r\n"));
    CliRun.of("init", "--from", file, "-c", config);
    Files.writeString(
        config,
        Files.readString(config)
            .replace("# - shop", "- shop")
            .replace("PATH/", "")
            .replace("after_untrusted: ask", ""));
  }

  private Path document(String version, String nullable, String name) throws IOException {
    try (var in = getClass().getResourceAsStream("shop-api.yaml")) {
      String text =
          new String(in.readAllBytes(), UTF_8)
              .replace("VERSION", version)
              .replace("NULLABLE", nullable)
              .replace("ADDRESS", "http://127.0.0.1:" + shop.getAddress().getPort());
      Path file = Files.writeString(folder.resolve(name), text);
      if (name.endsWith(".json")) {
        Files.writeString(file, "\uFEFF" + Json.write(Yaml.read(file, _ -> "").json()));
      }
      return file;
    }
  }

  private String call(String tool, String args) {
    CliRun run =
        CliRun.of(
            "call",
            "--agent",
            "assistant",
            "--json",
            "-c",
            config,
            "shop__" + tool,
            args.replace('\'', '"'));
    return run.out() + run.err();
  }
}
