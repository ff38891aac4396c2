package dev.capstile.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher with the packaged program behind it. */
class ProgramTest {
  @Test
  void runsThroughALinkInAnotherFolderAndAddsNoOutput(@TempDir Path folder) throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("my link"), Capstile.LAUNCHER);
    ProcessResult run =
        Command.of(List.of(link.toString(), "--version"))
            .in(folder)
            .minimalEnv()
            .env("CAPSTILE_JAR", Capstile.JAR.toString())
            .run();
    Files.delete(link); // or JUnit warns of a link that leaves its folder

    assertThat(run.assertExit(0).out()).matches("capstile \\d\\S*\n");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void badUsageKeepsItsExitCodeAndStaysOffStandardOutput() {
    ProcessResult run = Capstile.command("démo").minimalEnv().run().assertExit(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("démo");
  }
}
