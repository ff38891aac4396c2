package dev.capstile.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLinesTest {
  private static final List<String> USUAL =
      List.of(
          "a", "-b", "é", " ", " ", " ", "'", "\"", "'x y'", "\"z\"", "=", ":", "~", "/", ".", ",",
          "%", "@");
  private static final String PRINT_WORDS = "words() { printf '%s\\0' words \"$@\"; echo; }\n";
  private static final String SPECIAL = "$`\\!#*?[]{}()<>|&;^\t\n\r\u001c\u00a0\u2003";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ls | sh",
        "ls; date",
        "ls && date",
        "ls\ndate",
        "ls > a",
        "ls $(date)",
        "ls \"$A\"",
        "ls *",
        "ls ~",
        "ls a=~",
        "ls 'a",
        "ls\r",
        "A=b ls",
        "env ls",
        "/usr/bin/sudo ls",
        "sh a.sh",
        "sh -c 'ls; date'",
        "/opt/ls",
        "../ls",
        ". a"
      })
  void lineThatIsMoreThanOnePlainCommandHasNoResource(String line) {
    assertThat(CommandLines.read(line)).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {" git  'log' HEAD~1\n", "/usr/bin/git log HEAD~1", "bash -lc \"git log HEAD~1\""})
  void spellingsOfOneCommandAreOneResource(String line) {
    assertThat(CommandLines.read(line).segments()).containsExactly("git", "log", "HEAD~1");
  }

  @Test
  void onlyTheProgramAndASubcommandAreTold() {
    assertThat(CommandLines.read("git push origin")).hasToString("command:git/push/…");
    assertThat(CommandLines.read("mysql -pSecret")).hasToString("command:mysql/…");
    assertThat(CommandLines.read("./run Secret")).hasToString("command:./run/…");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash"})
  @Tag("process")
  void plainLineHasTheWordsThatARealShellFinds(String shell, @TempDir Path folder)
      throws IOException {
    var random = new Random(6);
    var script = new StringBuilder(PRINT_WORDS);
    List<String> expected = new ArrayList<>();
    while (expected.size() < 3000) {
      String line = "words " + someText(random);
      Resource plain = CommandLines.read(line);
      if (plain != null) {
        script.append(line).append('\n');
        expected.add(String.join("\0", plain.segments()) + "\0");
      }
    }
    // The script is among the files that a wildcard would find.
    Files.writeString(folder.resolve("a"), script);
    Process real =
        new ProcessBuilder(shell, "a").directory(folder.toFile()).redirectErrorStream(true).start();
    assertThat(new String(real.getInputStream().readAllBytes(), UTF_8).lines().toList())
        .isEqualTo(expected);
  }

  private static String someText(Random random) {
    var text = new StringBuilder();
    for (int left = random.nextInt(1, 10); left > 0; left--) {
      text.append(
          random.nextInt(6) == 0
              ? String.valueOf(SPECIAL.charAt(random.nextInt(SPECIAL.length())))
              : USUAL.get(random.nextInt(USUAL.size())));
    }
    return text.toString();
  }
}
