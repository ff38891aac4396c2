package dev.capstile.internal.scope.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.LinePart.Runs;
import dev.capstile.internal.text.ShellWords;
import java.nio.file.Path;
import java.util.List;

/** The input is a shell line. It is read, and never run. */
public final class ShellLineFuzzer {
  static final Path FOLDER = Path.of("/no/such/folder");
  static final LinePart ANYTHING = new Runs(null, Certainty.DONE);

  private ShellLineFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String line = new String(input, UTF_8);
    try {
      for (LinePart part : ShellLine.read(line, FOLDER)) {
        if (part instanceof Runs(Resource resource, Certainty certainty) && resource != null) {
          assertThat(resource.toString())
              .as("%s program", certainty)
              .doesNotContain(Resource.UNKNOWN_TEXT);
        }
      }
      assertThat(ShellLine.read("first\n" + line, FOLDER))
          .as("no text hides an earlier command")
          .containsAnyOf(runs("first"), ANYTHING);
      if (line.chars().noneMatch(c -> c == 0 || Word.isMark(c))) {
        assertThat(ShellLine.read("echo " + ShellWords.of(line), FOLDER))
            .as("quoted text is one word")
            .containsExactly(runs("echo", line));
      }
    } catch (LineTooLarge refusal) {
      assertThat(refusal).hasMessageContaining("more than");
    }
  }

  static LinePart runs(String... words) {
    return new Runs(new Resource(Resource.COMMAND, List.of(words)), Certainty.DONE);
  }
}
