package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.RunningProcess;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code capstile demo --serve}, as a process. */
class DemoServeTest {
  @Test
  void theDemosLinkOpensAConsoleWithWorkToDoAndStoppingLeavesNothing(@TempDir Path temporary) {
    try (RunningProcess demo =
        Capstile.command("demo", "--serve")
            .env("CAPSTILE_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary)
            .start()) {
      Matcher link = Pattern.compile("(http://\\S+)/sign-in#(\\w+)").matcher(demo.nextLine());
      assertThat(link.find()).isTrue();
      ConsoleClient visitor = ConsoleClient.stranger(link.group(1)).signIn(link.group(2));

      assertThat(visitor.get("/").body())
          .contains(
              "<strong>1</strong> waiting for approval",
              "<strong>1</strong> unknown",
              "<rect",
              "As a table",
              "Unused rules");

      demo.handle().destroy();
      demo.waitForExit();
      assertThat(temporary).isDirectoryNotContaining("glob:**/capstile-*");
    }
  }
}
