package dev.capstile.internal.scope.shell;

import static dev.capstile.internal.scope.shell.ShellLineFuzzer.ANYTHING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.shell.LinePart.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellLinePropertiesTest {
  private static final List<String> PIECES =
      List.of(
          "p", "p ", "p ", " p a", "a", "é", " ", " ", "\t", "\n", "\r", ";", "; ", "&&", "||", "|",
          "'", "\"", "\\", "\\\n", "`", "$", "$(", "(", ")", "${v:-", "${v#", "{", "}", "{a,b}",
          ",", "#", "=", "v=", "$v", "$'", "!", "*", "[", "]", "<<E", "<<'E'", "<<-E", "\nE\n",
          "<<<", "2>&1", ">&-", "$((", "))", "[[ ", " ]]");
  private static final List<String> FORMS =
      List.of(
          "%s; %s",
          "%s\n%s",
          "%s && %s",
          "%s | %s",
          "p $(%s) %s",
          "p \"$(%s)%s\"",
          "p `%s` %s",
          "p '%s' %s",
          "p \"%s\" %s",
          "p <<E\n%s\nE\n%s",
          "p <<'E'\n%s\nE\n%s",
          "p ${v:-%s}%s",
          "p \"${v:-%s}\"%s",
          "(%s); %s",
          "{ %s; }; %s",
          "if %s; then %s; fi",
          "for v in a; do %s; done; %s",
          "case a in a) %s;; esac; %s",
          "p %s # %s");
  private static final List<String> PROGRAMS =
      List.of(
          "sed ",
          "sed -e ",
          "find ",
          "-exec ",
          "xargs ",
          "-I ",
          "env ",
          "timeout ",
          "sh -c ",
          "git ",
          "-C ",
          "cd ",
          "cp ",
          "-t ",
          "read ",
          "printf ",
          "export ",
          "curl ",
          "grep ",
          "grep -r ",
          "rg ",
          "tar c",
          "zip -r ",
          "-g ",
          "-name ",
          "--exclude=",
          "~/",
          "../",
          "s/a/b/",
          "> ",
          "< ",
          "+",
          "{}",
          "-",
          "http://");

  /**
   * Bash has no PATH, and the pieces spell no builtin and no path, so a line can only call this.
   */
  private static final String RECORDER =
      """
      command_not_found_handle() {
        local IFS=$'\\2' words
        words="$*"
        # Bash writes at each line break, which would mix the records of a pipeline.
        printf '%s\\1%s\\3' "$number" "${words//$'\\n'/$'\\4'}" >&9
      }
      number=0
      while IFS= read -r -d '' line; do (eval "$line") </dev/null; number=$((number + 1)); done
      """;

  private final Random random = new Random(14);

  @Test
  @Tag("process")
  void bashRunsNoCommandThatWasNotFound(@TempDir Path folder) throws Exception {
    List<String> lines = new ArrayList<>();
    while (lines.size() < 1200) {
      String line = line(2);
      if (!ShellLine.read(line, folder).contains(ANYTHING)) {
        lines.add(line);
      }
    }
    List<String> ran = List.of(runInBash(lines, folder).split("\3"));
    assertThat(ran).hasSizeGreaterThan(lines.size() / 2);
    for (String each : ran) {
      String line = lines.get(Integer.parseInt(each.substring(0, each.indexOf('\1'))));
      List<String> words = List.of(each.substring(each.indexOf('\1') + 1).split("\2", -1));
      assertThat(ShellLine.read(line, folder))
          .as("%s runs %s", line, words)
          .anyMatch(part -> standsFor(part, words));
    }
  }

  private static String runInBash(List<String> lines, Path folder)
      throws IOException, InterruptedException {
    Path input = Files.writeString(folder.resolve("lines"), String.join("\0", lines) + "\0");
    var bash =
        new ProcessBuilder(
            "bash", "-c", "exec 9>&1 >/dev/null 2>&1; PATH=/no/such/folder\n" + RECORDER);
    bash.environment().clear();
    Process process = bash.directory(folder.toFile()).redirectInput(input.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output.replace('\4', '\n');
  }

  private static boolean standsFor(LinePart part, List<String> words) {
    if (!(part instanceof Runs runs)) {
      return false;
    }
    List<String> found = runs.resource().segments();
    int known =
        (int) found.stream().takeWhile(word -> !word.contains(Resource.UNKNOWN_WORDS)).count();
    return (known == found.size() ? words.size() == known : words.size() >= known)
        && IntStream.range(0, known)
            .allMatch(i -> Glob.ofUnknownWord(found.get(i)).matches(words.get(i), false));
  }

  @Test
  void anyTextIsReadOrRefused() {
    for (int i = 0; i < 4000; i++) {
      var line = new StringBuilder(i % 2 == 0 ? line(1) : "");
      for (int left = random.nextInt(8); left > 0; left--) {
        line.append(pick(random.nextInt(4) == 0 ? PIECES : PROGRAMS));
      }
      ShellLineFuzzer.fuzzerTestOneInput(line.toString().getBytes(UTF_8));
    }
  }

  @Test
  void lineThatIsPastALimitIsRefused() {
    for (String piece :
        List.of(
            "$(", "( ", "{ ", "${a:-", "\"$(", "if ", "env ", "a() ", "a;", "a ", ">a ",
            "{a,b} ")) {
      String line = piece.repeat(11_000);
      assertThatThrownBy(() -> ShellLine.read(line, ShellLineFuzzer.FOLDER))
          .as(piece)
          .isInstanceOf(LineTooLarge.class);
    }
    assertThatThrownBy(
            () -> ShellLine.read("a".repeat(ShellLine.MAX_LENGTH + 1), ShellLineFuzzer.FOLDER))
        .hasMessageContaining("131072 characters");
  }

  @Test
  void longWordsWithinTheLimitsAreRead() {
    for (String start :
        List.of("cat ", "curl ", "sed ", "git commit -m \"$(cat <<'E'\n", "echo $((", "eval ")) {
      for (String piece : List.of("a", "a.", "a/", "-", "\n", "[", "{", "*")) {
        String line = start + piece.repeat(50_000);
        assertThat(ShellLine.read(line, ShellLineFuzzer.FOLDER)).as(start + piece).isNotEmpty();
      }
    }
  }

  private String line(int depth) {
    if (depth > 0 && random.nextInt(4) > 0) {
      return pick(FORMS).formatted(line(depth - 1), line(depth - 1));
    }
    var text = new StringBuilder(random.nextBoolean() ? "p " : "p");
    for (int left = random.nextInt(5); left > 0; left--) {
      text.append(pick(PIECES));
    }
    return text.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
