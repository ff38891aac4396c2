package dev.capstile.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.common.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

final class CliTest {
  @TempDir Path folder;

  @Test
  void everyCommandHasHelpAndTakesAConfiguration() {
    var silent =
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream());
    assertHelp(new CommandLine(new RootCommand(), new CommandFactory(silent)));
  }

  private static void assertHelp(CommandLine command) {
    String name = command.getCommandSpec().qualifiedName();
    CliRun run = CliRun.of(Stream.of((name + " --help").split(" ", -1)).skip(1).toArray());

    assertThat(run.code()).as(name).isZero();
    assertThat(run.out()).contains("Usage: " + name, "--config");
    assertThat(command.getCommandSpec().usageMessage().description()).as(name).isNotEmpty();
    command.getSubcommands().values().forEach(CliTest::assertHelp);
  }

  @Test
  void theVersionIsAResult() {
    assertThat(CliRun.of("--version").out()).startsWith("capstile ");
  }

  @Test
  void noCommandIsBadUsageThatPointsToTheHelp() {
    CliRun.of().assertRefused("capstile --help");
  }

  @Test
  void aMistypedCommandGetsASuggestion() {
    CliRun.of("explian").assertRefused("did you mean 'explain'");
    CliRun.of("aduit").assertRefused("unknown command 'aduit' (did you mean 'audit'");
    CliRun.of("audit", "verfy").assertRefused("did you mean 'verify'");
    CliRun.of("token", "craete", "--agent", "a").assertRefused("did you mean 'create'");
    CliRun.of("xyzzy").assertRefused("unknown command 'xyzzy' (see 'capstile --help')");
  }

  @Test
  void aMistypedOptionGetsASuggestionEvenIfItIsRequired() {
    CliRun.of("mcp", "--agnet", "a")
        .assertRefused("unknown option '--agnet' (did you mean '--agent'");
    CliRun.of("audit", "--sinse=1h")
        .assertRefused("unknown option '--sinse' (did you mean '--since'");
    CliRun.of("check", "-json").assertRefused("did you mean '--json'");
    CliRun.of("--verison").assertRefused("did you mean '--version'");
    CliRun.of("schema", "extra").assertRefused("unexpected argument 'extra'");
  }

  @Test
  void aWordInTheWrongPlaceOrFormIsSentToTheRightOne() {
    CliRun.of("help").assertRefused("did you mean '--help'");
    CliRun.of("version").assertRefused("did you mean '--version'");
    CliRun.of("verify").assertRefused("did you mean 'audit verify'");
    CliRun.of("--json", "audit").assertRefused("option '--json' goes after the command");
    CliRun.of("check", "policy.yaml").assertRefused("did you mean '-c policy.yaml'");
    CliRun.of("init", ".mcp.json").assertRefused("did you mean '--from .mcp.json'");
    CliRun.of("").assertRefused("unknown command '' (see");
  }

  @Test
  void aCommandThatOnlyHoldsOthersNamesThem() {
    CliRun.of("token").assertRefused("name a command; there are create, list, revoke");
    CliRun.of("ledger", "restore").assertRefused("'restore'; there are backup, copy");
  }

  @Test
  void anAuditThatIsEmptyForAMistypedAgentSaysSo() throws IOException {
    Path config =
        Files.writeString(folder.resolve("capstile.yaml"), "version: 1\nagents: {support: {}}\n");

    assertThat(CliRun.of("audit", "--agent", "suport", "-c", config))
        .isEqualTo(
            new CliRun(0, "", "No calls found.\n'suport' is not among the agents: support\n"));
    assertThat(CliRun.of("audit", "--agent", "support", "-c", config).err())
        .isEqualTo("No calls found.\n");
  }

  @Test
  void aTimeInWordsIsShownEveryForm() {
    CliRun.of("audit", "--since", "yesterday").assertRefused("a date in UTC, or 2h for 2h ago");
  }

  @Test
  void theHelpGroupsTheCommandsByJob() {
    assertThat(CliRun.of("--help").out())
        .containsSubsequence(
            "Get started:\n  demo ", "\n  init ", "Decide:\n  approvals ", "\n  approve ")
        .doesNotContain("Commands:");
  }

  @Test
  void aMissingConfigurationPointsToInit() {
    CliRun.of("check", "-c", folder.resolve("absent.yaml")).assertRefused("capstile init");
  }

  @Test
  void theConfigurationMayComeBeforeOrAfterTheCommand() {
    Path absent = folder.resolve("absent.yaml");

    CliRun.of("-c", absent, "mcp", "--agent", "a").assertRefused("absent.yaml");
    CliRun.of("-c", "other.yaml", "mcp", "--agent", "a", "-c", absent).assertRefused("absent.yaml");
  }

  @Test
  void anAtSignReadsNoFile() throws IOException {
    Path arguments = Files.writeString(folder.resolve("arguments"), "--version");

    CliRun.of("@" + arguments).assertRefused("@" + arguments);
  }

  @Test
  void aClosedPipeEndsQuietly() throws IOException {
    var err = new ByteArrayOutputStream();
    Pipe pipe = Pipe.open();
    pipe.source().close();

    try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
      assertThat(Cli.run(new Terminal(InputStream.nullInputStream(), out, err), "--help"))
          .isEqualTo(141);
    }
    assertThat(err.toString(UTF_8)).isEmpty();
  }
}
