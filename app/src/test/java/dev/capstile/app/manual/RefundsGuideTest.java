package dev.capstile.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/guides/refunds.md print what the page shows. */
@Tag("process")
final class RefundsGuideTest {
  private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

  @TempDir Path folder;

  @Test
  void eachStepPrintsWhatThePageShows() throws IOException {
    ManualPage page = ManualPage.of("docs/guides/refunds.md");
    Files.writeString(folder.resolve("capstile.yaml"), page.blocks("yaml").getFirst());
    String[] steps = String.join("", page.blocks("console")).split("\\$ capstile ", -1);
    assertThat(steps).hasSize(7);

    follow(steps[1]);
    assertThat(withoutIds(follow(steps[1]))).contains(withoutIds(page.blocks("text").getFirst()));
    follow(steps[2]);
    String approvalId = follow(steps[3]).lines().findFirst().orElseThrow();
    follow(steps[4].replaceAll("apr_\\w+", approvalId));
    assertThat(follow(steps[2].lines().findFirst().orElseThrow())).contains("refunded 400 on 8");
    follow(steps[5]);
    follow(steps[6]);
  }

  /** Runs a step's first line, and expects its other lines, each up to any ellipsis. */
  private String follow(String step) {
    Stream<String> words =
        WORD.matcher(step.lines().findFirst().orElseThrow())
            .results()
            .map(word -> word.group().replace("'", ""));
    CliRun run =
        CliRun.of(Stream.concat(words, Stream.of("-c", folder.resolve("capstile.yaml"))).toArray());
    String printed = run.out() + run.err();
    assertThat(withoutIds(step).lines().skip(1).map(line -> line.split("…", -1)[0]))
        .allSatisfy(line -> assertThat(withoutIds(printed)).contains(line));
    return printed;
  }

  private static String withoutIds(String text) {
    return text.replaceAll("(apr|call)_\\p{XDigit}+", "ID");
  }
}
