package dev.capstile.ledger.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.capstile.audit.Ledger;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("process")
class GitIgnoreTest {
  @TempDir Path project;

  @ParameterizedTest
  @ValueSource(strings = {".capstile/ledger.db", "ledger.db", "my data/[a] *.db"})
  void gitAddsNothingOfALedgerAndAllElse(String name) throws Exception {
    Files.writeString(project.resolve(".gitignore"), "*.log");
    Files.writeString(project.resolve("build.log"), "");
    Files.writeString(project.resolve("notes.db"), "");
    git("init");

    try (Ledger ledger = Ledgers.open(project.resolve(name))) {
      git("add", "-A");
    }

    assertThat(git("ls-files").lines().filter(file -> !file.endsWith(".gitignore")))
        .containsExactly("notes.db");
  }

  private String git(String... arguments) throws Exception {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
    Process git;
    try {
      git = new ProcessBuilder(command).directory(project.toFile()).start();
    } catch (IOException e) {
      assertThat(System.getenv("CI")).as("with CI=true no test may skip").isNotEqualTo("true");
      return abort("git is not on the PATH");
    }
    String printed = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).isZero();
    return printed;
  }
}
