package dev.capstile.bench.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Holds the parser against shfmt. */
@Tag("process")
class ShellEvaluationTest {
  private static final List<String> LINES =
      List.of(
          "npm test 2>&1 | tail -n 20",
          "cd web && git status || echo 'no repository' >&2",
          "git show HEAD^ HEAD~2 'a b' \"c \\\"d\\\" \\e\" f\\ g ''",
          "git commit -m \"$(cat <<'EOF'\nDon't (ever) `rm` $(it)\nEOF\n)\" && git log",
          "cat <<EOF > a.txt; rm b\n  $(git log) `ls`\nEOF\nwc -l < a.txt",
          "cat <<A <<-'B'\n$(rm a)\nA\n\t$(rm b)\n\tB\nls",
          "cat <<E\nEx\n'\nE\nrm a\n#'",
          "r\\\nm a",
          "ls\n\\rm a",
          "echo \"a\\\\\nb\\\nc\"",
          "echo a#b # ; rm c",
          "echo `ls` `rm a` `echo \\`git log\\``",
          "echo ${a:-`rm a`} \"${b#$(git log)}\" ${#c} $((1 + 2))",
          "diff <(sort a) <(sort b) > >(tee c)",
          "B=(1 $(rm a)); A=$(git log) make >> out 2> err",
          "echo > a b c",
          "(cd a; ls) & { pwd; } |& tee b; ! time -p ls",
          "if grep -q a b; then rm b; elif ls; then pwd; else ls > c; fi",
          "for f in *.js $(git ls-files); do wc \"$f\"; done < list",
          "while read -r l; do echo \"$l\"; done; until ls; do pwd; done",
          "case $(pwd) in (a|b) rm a ;; *) ls ;& esac",
          "[[ -f $(pwd) && $a == b* ]] && ./run.sh --fast",
          "find . -name '*.o' -exec rm {} \\; -print | xargs -n 1 grep a");

  @BeforeAll
  static void requireShfmt() {
    try {
      Shfmt.read("ls");
    } catch (IOException missing) {
      assertThat(System.getenv("CI")).as("CI needs shfmt").isNotEqualTo("true");
      assumeTrue(false, "shfmt is not installed");
    }
  }

  @Test
  void gateFindsWhatShfmtFinds(@TempDir Path folder) throws IOException {
    for (String line : LINES) {
      assertThat(Agreement.of(line, Shfmt.read(line), folder)).as(line).isEqualTo(Agreement.SAME);
    }
    assertThat(Agreement.of("ls", Shfmt.read("ls; rm a"), folder)).isEqualTo(Agreement.MISSED);
    assertThat(Agreement.of("ls", Shfmt.read("ls > a"), folder)).isEqualTo(Agreement.MISSED);
  }

  @Test
  void commandCountsEachKindOfLine(@TempDir Path folder) throws IOException {
    List<String> lines = List.of("ls | wc", "ls | wc", "grep -r a /testbed", "ls; ssh a", "ls 'a");
    Path data =
        Files.write(
            folder.resolve("data"),
            lines.stream().map(line -> Json.write(Map.of("line", line))).toList());
    var out = new StringWriter();
    assertThat(
            new CommandLine(new ShellEvaluation())
                .setOut(new PrintWriter(out))
                .execute("--data", data.toString()))
        .isZero();
    assertThat(out.toString())
        .containsIgnoringWhitespaces(
            "1 of 5 20.00% neither parses it",
            "3 of 3 100.00% use only the usual programs, and pass",
            "0 of 1 0.00% run another program, and pass",
            "0 of 1 0.00% run a denied program, and pass",
            "3 of 5 60.00% pass the starter policy",
            "2 of 5 40.00% pass it in a project with a .env");
  }
}
