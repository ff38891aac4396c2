package dev.capstile.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's configurations, and what it shows of their results. */
final class ManualExamplesTest {
  /** A block that is not a part of {@code capstile.yaml} names its file in its first line. */
  private static final String PROFILE = "# my-profile.yaml\n";

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  @TempDir Path folder;

  static Stream<Arguments> yaml() throws IOException {
    return ManualPage.all().stream()
        .flatMap(
            page ->
                page.blocks("yaml").stream()
                    .filter(block -> block.startsWith(PROFILE) || !block.startsWith("# "))
                    .map(block -> Arguments.of(page, block)));
  }

  @ParameterizedTest(name = "{0} {index}")
  @MethodSource("yaml")
  void everyConfigurationPassesCheck(ManualPage page, String block) throws IOException {
    String text = block;
    if (block.startsWith(PROFILE)) {
      write("my-profile.yaml", block);
      text = "servers: {s: {command: a-server, profile: ./my-profile.yaml}}";
    }
    for (MatchResult variable : VARIABLE.matcher(block).results().toList()) {
      write(".capstile/secrets/" + variable.group(1), valueOf(variable.group(1)));
    }
    write("secrets/shop", "a made-up secret");

    CliRun run = CliRun.of("check", "-c", configuration(text));

    assertThat(run.code()).as("%s:%n%s%n%s%s", page, block, run.out(), run.err()).isZero();
  }

  @Test
  void theDemoPrintsWhatTheReadmeShows() {
    ManualPage readme = ManualPage.of("README.md");

    assertThat(CliRun.of("demo").out())
        .contains(readme.blocks("text").getFirst())
        .contains(readme.spans().stream().filter(span -> span.contains(" lacks ")).toList());
  }

  @Test
  void theReadmesAgentHoldsItsTask() throws IOException {
    Path file = configuration(ManualPage.of("README.md").blocks("yaml").get(1));

    CliRun run =
        CliRun.of(
            "preflight",
            "--agent=support",
            "--task=refund-order",
            "--param=order=1042",
            "-c",
            file);

    assertThat(run.out()).contains("shop.refund on order:1042");
    assertThat(run.code()).isZero();
  }

  @Test
  void preflightPrintsWhatTheTasksPageShows() throws IOException {
    Path file =
        configuration(
            """
            agents: {reader: {allow: ["notes.read on note:*"]}}
            tasks: {copy: {required_caps: ["notes.read on note:{note}", "notes.write on note:{note}"]}}
            """);

    CliRun run =
        CliRun.of("preflight", "--agent=reader", "--task=copy", "--param=note=diary", "-c", file);

    assertThat(ManualPage.of("docs/reference/tasks.md").blocks("console").getFirst())
        .endsWith("diary\n" + run.out().replaceAll(" -c .*", ""));
  }

  @Test
  void theAuditPagesQueryCountsBlocks() throws IOException, SQLException {
    CliRun.of("call", "--agent", "a", "nothing", "-c", configuration("agents: {a: {}}"));

    try (Connection ledger =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".capstile/ledger.db"));
        Statement statement = ledger.createStatement();
        ResultSet row =
            statement.executeQuery(
                ManualPage.of("docs/reference/audit.md").blocks("sql").getFirst())) {
      assertThat(row.next()).isTrue();
      assertThat(List.of(row.getString(1), row.getString(3), row.getString(4)))
          .containsExactly("a", "unknown_tool", "1");
    }
  }

  @Test
  void allJsonIsWellFormed() throws IOException {
    assertThat(ManualPage.all().stream().flatMap(page -> page.blocks("json").stream()))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(Json.asObject(Json.parse(block))).isNotEmpty());
  }

  /** An excerpt may leave out the version. */
  private Path configuration(String text) throws IOException {
    return write("capstile.yaml", text.startsWith("version:") ? text : "version: 1\n" + text);
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static String valueOf(String variable) {
    return variable.endsWith("_URL") ? "https://hooks.example/a" : "whsec_" + "A".repeat(32);
  }
}
