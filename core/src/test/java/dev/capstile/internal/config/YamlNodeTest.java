package dev.capstile.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlNodeTest {
  @TempDir Path folder;

  @Test
  void aVariableIsExpandedOnceAndStaysText() throws IOException {
    assertThat(value("${TRICKY}").json()).isEqualTo("a: [${B}]\n$1");
    assertThat(value("${EMPTY:-x}/${UNSET:-}/${EMPTY}/$${A}/$5").text()).isEqualTo("x///${A}/$5");
  }

  @Test
  void scalarsTakeTheTypeThatIsAskedFor() throws IOException {
    assertThat(value("yes").bool()).isTrue();
    assertThat(value("True").bool()).isTrue();
    assertThat(value("no").bool()).isFalse();
    assertThat(value("no").text()).isEqualTo("no");
    assertThat(value("1.10").text()).isEqualTo("1.10");
    assertThat(value("${UNSET:-12}").integer()).isEqualTo(12);
    assertThat(value("7d").duration()).isEqualTo(Duration.ofDays(7));
    assertThat(value("1 MiB").size()).isEqualTo(1 << 20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "30",
        "0s",
        "-1s",
        "1h30",
        "1m15d",
        "1h1h",
        "1 fortnight",
        "99999999999999999999d"
      })
  void aDurationNeedsAPositiveNumberAndAUnit(String text) {
    assertThatThrownBy(() -> value(text).duration()).hasMessageContaining("'k' must be a duration");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "1 day; PT24H",
        "30min; PT30M",
        "1h30m; PT1H30M",
        "1H30M; PT1H30M",
        "1 hour, 30 minutes; PT1H30M",
        "1 Hour and 30 mins; PT1H30M",
        "1.5h; PT1H30M",
        "PT90M; PT1H30M",
        "2w; PT336H",
        "1 month; PT720H",
        "500 ms; PT0.5S"
      })
  void aDurationIsReadAsPeopleTypeIt(String text, Duration meant) throws IOException {
    assertThat(value(text).duration()).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource({"6M, minutes or months", "1.500s, separate thousands"})
  void anAmbiguousDurationIsRefused(String text, String cause) {
    assertThatThrownBy(() -> value(text).duration()).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "10 MB, 10000000",
    "1.5MiB, 1572864",
    "512Ki, 524288",
    "2 megabytes, 2000000",
    "9, 9"
  })
  void aSizeIsReadAsPeopleTypeIt(String text, long bytes) throws IOException {
    assertThat(value(text).size()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$API_KEY",
        "Bearer $API_KEY",
        "./data/ledger-$API_KEY.db",
        "%API_KEY%",
        "{{API_KEY}}",
        "{{ env.API_KEY }}",
        "{env:API_KEY}",
        "$env:API_KEY",
        "$(API_KEY)",
        "fs.* on file:$API_KEY/**"
      })
  void anotherProgramsVariableIsRefusedUnlessMarkedAsText(String text) throws IOException {
    assertThatThrownBy(() -> value(YamlScalars.quoted(text)).text())
        .hasMessageContaining("a.yaml:1")
        .hasMessageContaining("write ${API_KEY}");
    assertThat(value(YamlScalars.quoted(YamlScalars.literal(text))).text()).isEqualTo(text);
    assertThat(value(YamlScalars.quoted(YamlScalars.literal("$" + text))).text())
        .isEqualTo("$" + text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pa$$WORD",
        "https://a.example/caf%C3%A9S%20x/$metadata?$TOP=1",
        "fs.* on file:**/$RECYCLE.BIN/**",
        "fs.read on file:./routes/$slug.tsx",
        "shell.run on command:rm -rf $HOME",
        "args.line.contains('$HOME')",
        "query($OWNER: ID) { a }"
      })
  void aDollarOrPercentSignThatIsNoVariableStays(String text) throws IOException {
    assertThat(value(YamlScalars.quoted(text)).text()).isEqualTo(text);
  }

  @Test
  void whatMayBeAPasswordIsNotQuoted() {
    assertThatThrownBy(() -> value("$HUNTER2").text())
        .hasMessageContaining("${NAME}")
        .hasMessageNotContaining("HUNTER2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "prod, staging",
        "prod,staging,",
        "prod; staging",
        "['prod, staging']",
        "${UNSET:-prod,staging}"
      })
  void namesMayBeSeparatedByCommas(String yaml) throws IOException {
    assertThat(value(yaml).names()).extracting(YamlNode::text).containsExactly("prod", "staging");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-31",
        "2027-1-31",
        "2027/01/31",
        "2027-01-31T00:00:00.000Z",
        "2027-01-31t01:00+01:00",
        "2027-01-30 19:00:00 -0500",
        "2027-01-31 00:00 UTC"
      })
  void spellingsOfOneInstantAgree(String text) throws IOException {
    assertThat(value(text).instant()).isEqualTo("2027-01-31T00:00:00Z");
  }

  @Test
  void pathsStartAtTheFileOrAtHome() throws IOException {
    Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));

    assertThat(value("./a/../b").path()).isEqualTo(folder.resolve("b"));
    assertThat(value("~/a").path()).isEqualTo(home.resolve("a"));
    assertThat(value("~").path()).isEqualTo(home);
  }

  @Test
  void jsonKeepsOrderTypesAndDigits() throws IOException {
    assertThat(
            Json.write(value("{z: [1.10, '1', 007, True, no, null], a: 9007199254740993}").json()))
        .isEqualTo("{\"z\":[1.10,\"1\",\"007\",true,\"no\",null],\"a\":9007199254740993}");
  }

  private YamlNode value(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("a.yaml"), "k: " + yaml);
    return Yaml.read(file, Map.of("TRICKY", "a: [${B}]\n$1", "EMPTY", "")::get).require("k");
  }
}
