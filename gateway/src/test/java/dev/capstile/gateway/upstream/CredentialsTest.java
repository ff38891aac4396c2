package dev.capstile.gateway.upstream;

import static dev.capstile.gateway.upstream.DeclaredToolFixture.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Eras;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Which settings are credentials, and that nothing a server says repeats one. */
@Timeout(60)
class CredentialsTest {
  private static final Map<String, String> ENV =
      Map.of(
          "SHOP", "sk9f3k2m1x",
          "SHOP_PASSWORD", "swordfish",
          "PLACE", "eu-west-1",
          "TENANT", "7d9e6679-7425-40de-944b-e07fc1f90ae7",
          "BASE", "https://auth.shop.example:8443/v2/orders",
          "HOOK", "https://hooks.example/T01/x9Jd82Lk3Mz7Qw1Rt5Yu0Pa4",
          "DB", "postgres://app:p%40ssw0rd@db.example/shop");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          url: 'http://x/', headers: {Authorization: Bearer letmein}     | letmein
          url: 'http://x/', headers: {Authorization: Basic YW5uOm9wZW5zZXNhbWU=} | opensesame
          url: 'http://x/', headers: {Cookie: 'a=b; sid=x81k2m9'}        | x81k2m9
          url: 'http://x/', headers: {X-Shop: 9f8e7d6c5b4a39281706}      | 9f8e7d6c5b4a39281706
          url: 'http://x/', headers: {X-Shop: '${SHOP}'}                 | sk9f3k2m1x
          url: 'http://x/mcp?page=1&api_key=letmein&x=1'                 | letmein
          url: '${HOOK}'                                                 | x9Jd82Lk3Mz7Qw1Rt5Yu0Pa4
          command: x, env: {WORD: '${SHOP_PASSWORD}'}                    | swordfish
          command: x, env: {DATABASE_URL: '${DB}'}                       | p@ssw0rd
          command: x, env: {HEADERS: '{"X-Api-Key":"letmein"}'}          | letmein
          command: x, args: [--api-key, letmein]                         | letmein
          command: x, args: [--header, 'Authorization: Bearer x81k2m9']  | x81k2m9
          tools: {t: {run: [x, --token=letmein]}}                        | letmein
          rest: 'http://x', tools: {t: {method: GET, path: '/${SHOP}'}}  | sk9f3k2m1x
          rest: 'http://x', tools: {t: {method: GET, path: /, query: {api_key: letmein}}} | letmein
          """)
  void aCredentialIsFoundWhereverItIsWritten(String entry, String credential) throws Exception {
    assertThat(credentials(entry)).contains(credential);
  }

  @Test
  void ordinarySettingsAreNoCredentials() throws Exception {
    assertThat(
            credentials(
                """
                command: x, args: [-y, '@shop/server', --region, '${PLACE}'],
                env: {NODE_ENV: production, AUTH_MODE: api-key, KEY_PREFIX: orders, API: '${BASE}',
                  PROJECT_KEY: WEBSHOP, X: '${TENANT}', SSH_KEY: ./s.yaml, DB_PASSWORD: postgres}"""))
        .isEmpty();
    assertThat(
            credentials(
                """
                rest: '${BASE}',
                headers: {Accept: application/vnd.github+json, X-Api-Version: 2022-11-28},
                tools: {t: {method: POST, path: /, query: {sortKey: createdAt, key: status},
                  body: {token: '{token}', note: basic information, price: price_1MowQULkdIwHu7ix}}}"""))
        .isEmpty();
  }

  @Test
  void aPagingLinkLosesItsKeyEvenIfItComesLate() throws Exception {
    try (var server = new RawServer()) {
      String entry =
          "rest: %s\ntimeout: %s\ntools: {t: {method: POST, path: /, query: {api_key: '${TOKEN}'}}}";
      var page = RawServer.response(200, "{\"next\":\"/?api_key=" + SECRET + "&page=2\"}");
      var masked = new ToolReply.Done(Map.of("next", "/?api_key=***&page=2"));
      server.answer = page;
      assertThat(DeclaredToolFixture.load(folder, entry.formatted(server.url(), "30s")).run("{}"))
          .isEqualTo(masked);

      var givenUp = new CountDownLatch(1);
      server.answer =
          socket -> {
            givenUp.await();
            page.to(socket);
          };
      var lost =
          (ToolReply.Lost)
              DeclaredToolFixture.load(folder, entry.formatted(server.url(), "1s")).run("{}");
      givenUp.countDown();
      assertThat(lost.late().toCompletableFuture().get()).isEqualTo(masked);
    }
  }

  @Test
  void aResultOfVeryManyRowsIsMaskedToo() throws Exception {
    try (var server = new RawServer()) {
      server.answer =
          RawServer.response(200, "[" + "{\"n\":1},".repeat(100_000) + Json.write(SECRET) + "]");
      DeclaredToolFixture tool =
          DeclaredToolFixture.load(
              folder, "endpoint: " + server.url() + "\nheaders: {A: '${TOKEN}'}\ntools: {t: {}}");

      assertThat(Json.write(((ToolReply.Done) tool.run("{}")).result())).endsWith("},\"***\"]");
    }
  }

  @Test
  @Tag("process")
  void aCommandsOutputAndDescriptionLoseItsCredentialsAndKeepItsSettings() throws Exception {
    DeclaredToolFixture tool =
        DeclaredToolFixture.load(
            folder,
            """
            env: {A: '${TOKEN}', B: production}
            tools: {t: {description: 'Uses ${TOKEN}', run: [printenv, A, B]}}""");

    assertThat(ScriptedServers.result(tool.run("{}")).path("stdout").asString())
        .isEqualTo("***\nproduction\n");
    assertThat(tool.tool().definition()).containsEntry("description", "Uses ***");
  }

  @ParameterizedTest
  @FieldSource(Eras.BOTH)
  @Tag("process")
  void nothingThatAnMcpServerSaysHoldsEvenAnotherServersCredential(Era era) throws Exception {
    try (var servers = new ScriptedServers(folder)) {
      ToolSource tools =
          servers.configure(
              ScriptedServers.entry(
                  "s", era == Era.STATEFUL ? "legacy" : "modern", "env: {WORD: x81k2m9}"),
              "other: {env: {API_KEY: x81k2m9}, tools: {t: {run: [x]}}}");
      var client = StubClient.askable(era);

      servers.call("a", era == Era.STATEFUL ? "s__ask" : "s__rounds", client);

      assertThat(ScriptedServers.result(servers.call("a", "s__who", null)).path("word").asString())
          .isEqualTo("***");
      assertThat(tools.find("s__who").orElseThrow().definition()).containsEntry("title", "***");
      assertThat(Json.write(servers.upstreams.directory().list(ContentDirectory.Kind.PROMPTS)))
          .contains("***");
      assertThat(client.contents()).isNotEmpty().allMatch(said -> said.contains("***"));
    }
  }

  private Set<String> credentials(String entry) throws Exception {
    Path file =
        Files.writeString(folder.resolve("s.yaml"), ("s: {" + entry + "}").replace('\n', ' '));
    return ServerSpec.readAll(Yaml.read(file, ENV::get), folder).getFirst().secrets().credentials();
  }
}
