package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A deny or ask that can match none of the tools keeps the file from loading. */
final class BindingRulesTest {

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          fs.raed on file:**/.env => write fs.read
          FS.Read => write fs.read
          fs => write fs.*
          filesystem.* on file:./secrets => write fs.*
          file.read => write fs.read
          read on file:./secrets => write fs.read
          all on file:./secrets => write *
          fs.read.* => write fs.read
          fs.delete => write one of fs.*, fs.erase, fs.read, fs.write
          shell.exec on command:rm => shell.run
          shpo.* => write shop.*
          shop.refnd on order:7 => write shop.refund
          shop.refund on orders:7 => need shop.refund on order:*
          shop.refund on Order:7 => on order:*
          shop.refund on invoice:7 => on order:*
          shop.refund on order:eu/7 => on order:*
          shop.refund on order:1, orders:2 => on order:*
          shop.* on orders:7 => on order:*
          * on orders:7 => on order:*
          * on path:**/.env => on file:
          fs.* on url:https://a.example => on file:
          code.push on repo:acme/web/main => on repo:*/*/branch/*/**
          shop__refund => write shop.refund
          write_file => write fs.write
          fs.write_file => write fs.write
          mcp__fs__write_file => write fs.write
          tool.shop.refund => write shop.refund
          tool.shop.refnd => the tools of shop need code.push, shop.refund
          tool.wikki.erase => write tool.wiki.erase
          tool.wiki => write tool.wiki.*
          wiki.delete_page => write tool.wiki.delete_page
          wiki__delete_page => write tool.wiki.delete_page
          mcp__wiki__delete_page => write tool.wiki.delete_page
          delete_page => write tool.wiki.delete_page
          Bash => write shell.run
          shop.write => write one of shop.*, shop.refund
          code.write on repo:acme => write one of code.*, code.push
          web.fetch on url:a.example => write web.open
          http.get => write web.open
          """)
  void isRefusedWithItsLineAndTheRightSpelling(String deny, String advice) throws IOException {
    CliRun run = CliRun.of("-c", write(deny), "check");

    assertThat(run.code()).isNotZero();
    assertThat(run.err()).contains("capstile.yaml:3: ", advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "billing.charge on card:*",
        "db.read on table:hr",
        "shop.cancel on order:7",
        "shop.* on invoice:7",
        "* on account:safe",
        "shop.refunds on customer:7",
        "tool.old.anything",
        "tool.older.*",
        "tool.wiki.delete_page",
        "tool.fs.*",
        "tool.lookUp",
        "web.search",
        "billing.write",
        "code.review",
        "shop.refund\u00a0on\u00a0order:7",
        "fs.erase on file:./keep",
        "shell.run on command:git push",
        "shell.run on env:PATH",
        "web.* on url:a.example",
        "code.push on repo:acme",
        "mcp.resource on resource:wiki/**"
      })
  void aSoundRuleLoads(String deny) throws IOException {
    CliRun run = CliRun.of("-c", write(deny), "check");

    assertThat(run.code()).as(run.err()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "prod, prdo, false",
    "prod, prodution, false",
    "production, prdo, false",
    "dev, stagin, false",
    "prod, prd, true",
    "prod, dev, true",
    "prod-a, prod-b, true",
    "prod1, prod2, true",
    "test, west, true"
  })
  void aSlipForAnEnvironmentOfTheFileIsRefused(String here, String written, boolean loads)
      throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("capstile.yaml"),
            """
            version: 1
            environment: %s
            deny: [{cap: bank.pay, environments: [%s]}]
            agents: {a: {allow: [{cap: bank.pay, environments: [staging]}]}}
            """
                .formatted(here, written));

    CliRun run = CliRun.of("-c", config, "check");

    assertThat(run.code() == 0).as(run.err()).isEqualTo(loads);
    assertThat(run.err().contains(":3: deny 'bank.pay' can match no call")).isEqualTo(!loads);
  }

  @Test
  void aServerThatAloneUsesItsOwnNameHasNoOtherCapabilities() throws IOException {
    Path config = write("shop.cancel");
    Files.writeString(config, Files.readString(config).replace("shop.refunds", "old.list"));

    assertThat(CliRun.of("-c", config, "check").err())
        .contains(":3: deny", "shop.refund", "framework_tools");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          shop.*; == 'refund'; false
          shop.*; in ['shop__push', 'refund']; false
          shop.*; == 'shop__refund'; true
          fs.write; == 'write_file'; true
          """)
  void aConditionNamesAToolWithItsPrefix(String cap, String test, boolean loads)
      throws IOException {
    Path config = write("RULE");
    String rule = "{cap: %s, when: \"args.size() > 1 && call.toolName %s\"}".formatted(cap, test);
    Files.writeString(config, Files.readString(config).replace("\"RULE\"", rule));

    CliRun run = CliRun.of("-c", config, "check");

    assertThat(run.code() == 0).as(run.err()).isEqualTo(loads);
    assertThat(run.err().contains("write 'shop__refund'")).isEqualTo(!loads);
  }

  @Test
  void aServersNameIsNoCapability() throws IOException {
    Path config = write("disk.*");
    Files.writeString(config, Files.readString(config).replace("  fs: {", "  disk: {"));

    assertThat(CliRun.of("-c", config, "check").err())
        .contains(":3: deny", "disk is a server", "fs.read, fs.write");
  }

  @Test
  void everyCommandThatDecidesRefusesIt() throws IOException {
    Path config = write("shop.refund on orders:7");
    for (String command :
        List.of(
            "check --tests-only",
            "explain --agent a shop__refund {}",
            "call --agent a shop__refund {}",
            "mcp --agent a",
            "grant --agent a shop.refund --ttl 1h",
            "replay " + config)) {
      assertThat(new NotesProject(config).run(command.split(" ", -1)).err())
          .as(command)
          .contains(":3: deny");
    }
  }

  @Test
  void soIsAnExceptionThatLeavesNothingOut() throws IOException {
    Path config = write("billing.charge");
    Files.writeString(
        config,
        Files.readString(config)
            .replace("[\"*\"]", "[{cap: 'shop.* on order:*', except: 'orders:7'}]"));

    assertThat(CliRun.of("-c", config, "check").err()).contains(":21: allow", "on order:*");
  }

  private Path write(String deny) throws IOException {
    return Files.writeString(
        folder.resolve("capstile.yaml"),
        """
      version: 1
      deny:
        - "%s"
      servers:
        fs: {command: files, profile: filesystem}
        wiki: {command: wiki}
        shop:
          endpoint: http://127.0.0.1:1/
          tools:
            refund: {needs: ["shop.refund on order:{order}"]}
            push: {needs: ["code.push on repo:{owner}/{repo}/branch/{+branch}"]}
        old:
          enabled: false
          url: ${NO_SUCH_VARIABLE}
          tools:
            list: {needs: ["shop.refunds on customer:{id}"]}
        older: {enabled: false, command: "${NO_SUCH_VARIABLE}", profile: "${NO_SUCH_VARIABLE}"}
      framework_tools:
        erase: {needs: ["fs.erase on file:{+path}"]}
      agents:
        a: {allow: ["*"]}
      tests:
        - {agent: a, tool: shop__refund, args: {order: 1}, expect: allow}
      """
            .formatted(deny));
  }
}
