package dev.capstile.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.ParseResult;
import tools.jackson.databind.JsonNode;

/** The manual's command lines are ones that the program's parser takes. None is run here. */
final class ManualCommandsTest {
  private static final String WORD = "'[^']*'|\"[^\"]*\"|[^\\s'\"#<>|&;()]+";

  /** The program where a shell would start it, and its words up to a comment or an operator. */
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?m)(?:^|^\\$ |\\$\\(|sudo -u \\w+ |exec gate )[./]*capstile((?: +(?:" + WORD + "))+)");

  private final CommandLine parser = parser();

  @Test
  void everyCommandInABlockIsWhole() throws IOException {
    List<String> lines = new ArrayList<>();
    for (ManualPage page : ManualPage.all()) {
      Stream.concat(page.blocks("sh").stream(), page.blocks("console").stream())
          .flatMap(ManualCommandsTest::commandsIn)
          .forEach(lines::add);
    }

    assertThat(lines)
        .hasSizeGreaterThan(50)
        .allSatisfy(line -> assertThat(errors(words(line))).as(line).isEmpty());
  }

  @Test
  void aCommandInASentenceMayOnlyLeaveThingsOut() throws IOException {
    assertThat(
            ManualPage.all().stream()
                .flatMap(page -> page.spans().stream())
                .flatMap(ManualCommandsTest::commandsIn)
                .filter(line -> !line.startsWith("COMMAND")))
        .hasSizeGreaterThan(50)
        .allSatisfy(
            line ->
                assertThat(errors(words(line)))
                    .as(line)
                    .allMatch(MissingParameterException.class::isInstance));
  }

  @Test
  void everyEntryForAClientOrAnEditorIsWhole() throws IOException {
    assertThat(
            ManualPage.all().stream()
                .flatMap(page -> page.blocks("json").stream())
                .flatMap(block -> Json.MAPPER.readTree(block).findValues("args").stream())
                .filter(JsonNode::isArray))
        .isNotEmpty()
        .allSatisfy(
            args ->
                assertThat(errors(args.valueStream().map(JsonNode::asString).toList())).isEmpty());
  }

  @Test
  void theCommandsPageNamesEveryCommand() {
    assertThat(parser.getSubcommands().keySet())
        .isSubsetOf(
            ManualPage.of("docs/reference/commands.md").spans().stream()
                .map(span -> span.split(" ", -1)[0])
                .toList());
  }

  @Test
  void aSlipIsFound() {
    assertThat(errors(words("audit --outcom blocked"))).isNotEmpty();
    assertThat(errors(words("token create --ttl 1h"))).isNotEmpty();
    assertThat(errors(words("token create --agent a --ttl 1h"))).isEmpty();
  }

  private List<Exception> errors(List<String> words) {
    List<Exception> errors = new ArrayList<>();
    ParseResult parsed = parser.parseArgs(words.toArray(String[]::new));
    for (; parsed != null; parsed = parsed.subcommand()) {
      errors.addAll(parsed.errors());
    }
    return errors;
  }

  private static Stream<String> commandsIn(String text) {
    return COMMAND.matcher(text.replace("\\\n", "")).results().map(found -> found.group(1).strip());
  }

  private static List<String> words(String line) {
    return Pattern.compile(WORD)
        .matcher(line)
        .results()
        .map(MatchResult::group)
        .map(word -> word.replaceAll("^['\"]|['\"]$", ""))
        .toList();
  }

  private static CommandLine parser() {
    OutputStream nowhere = OutputStream.nullOutputStream();
    var terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere);
    return collectingErrors(Cli.parser(terminal).setCaseInsensitiveEnumValuesAllowed(true));
  }

  private static CommandLine collectingErrors(CommandLine command) {
    command.getCommandSpec().parser().collectErrors(true);
    command.getSubcommands().values().forEach(ManualCommandsTest::collectingErrors);
    return command;
  }
}
