package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.common.TimeOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlagValuesTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void configure() throws IOException {
    file = Files.writeString(folder.resolve("capstile.yaml"), "version: 1\nagents: {a: {}}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1h30m", "90 minutes ago", "1.5h", "PT90M", "2027-01-31T10:30:00Z"})
  void aTimeIsReadAsPeopleTypeIt(String text) {
    assertThat(TimeOptions.time("--since", text, Instant.parse("2027-01-31T12:00:00Z")))
        .isEqualTo("2027-01-31T10:30:00Z");
  }

  @Test
  void monthsAreNotTakenForMinutes() {
    CliRun.of("audit", "--since", "6M", "-c", file).assertRefused("minutes or months");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$USER", "${env:USER}", "%USERNAME%", "{{user}}"})
  void anUnfilledVariableIsNoActor(String actor) {
    CliRun.of("explain", "t", "--agent", "a", "--actor", actor, "-c", file)
        .assertRefused("a variable that nothing has filled in");
  }

  @Test
  void aListOfToolsDoesNotLookLikeAnEmptyAudit() {
    CliRun.of("audit", "--tool", "a,b", "-c", file).assertRefused("one whole name");
  }
}
