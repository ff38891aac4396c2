package dev.capstile.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the launcher starts the JVM. */
class StartTest {
  @TempDir Path folder;
  private ScratchCheckout checkout;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = new ScratchCheckout(folder.resolve("my projets é"));
  }

  @Test
  void argumentsArriveUntouched() {
    assertThat(checkout.launch("echo", "a  b", "", "*", "$HOME", "@x", "naïve").run().out())
        .isEqualTo("[echo, a  b, , *, $HOME, @x, naïve]\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "C", "xx_XX.UTF-8"})
  void nonAsciiNamesInTheCallersFolderWorkInAnyLocale(String locale) throws IOException {
    Files.writeString(folder.resolve("résumé.txt"), "日本語");
    Command read = checkout.launch("read", "résumé.txt").in(folder).env("LC_ALL", locale);
    assertThat(read.run().assertExit(0).out()).isEqualTo("日本語");
  }

  @Test
  void signalsReachTheJvmBecauseItIsTheLaunchedProcess() {
    try (RunningProcess running = checkout.launch("pid").start()) {
      assertThat(running.nextLine()).isEqualTo(Long.toString(running.handle().pid()));
    }
  }

  @Test
  void onlyLongWorkKeepsTheOptimisingCompiler() {
    assertThat(checkout.launch("mcp").run().out()).contains("TieredStopAtLevel=1", "UseSerialGC");
    assertThat(checkout.launch("serve").run().assertExit(0).out())
        .contains("-XX:-AOTReplayTraining")
        .doesNotContain("TieredStopAtLevel", "UseSerialGC");
    for (String command : List.of("verify", "checkpoint")) {
      assertThat(checkout.launch("audit", command).run().out())
          .contains("UseSerialGC")
          .doesNotContain("TieredStopAtLevel");
    }
  }

  @Test
  void theUsersOptionsApplyAndTheirCollectorWins() {
    ProcessResult run =
        checkout.launch("mcp").env("CAPSTILE_JAVA_OPTS", "-XX:+UseG1GC -Da=b").run();
    assertThat(run.assertExit(0).out()).contains("-XX:+UseG1GC, -Da=b");
  }

  @Test
  void theJvmsOwnComplaintsStayOffStandardOutput() {
    ProcessResult run = checkout.launch("mcp").env("CAPSTILE_JAVA_OPTS", "-Xmx1k").run();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("heap");
  }

  @Test
  void aCacheThatDoesNotFitIsPassedOverInSilence() throws IOException {
    checkout.write(ScratchCheckout.WARM_UP, "mkdir \"$2\" && cp probe.jar \"$2/classes.aot\"");
    assertThat(checkout.launch("mcp").run().assertExit(0).out()).contains("-XX:AOTCache=");

    ProcessResult run = checkout.launch("echo").run().assertExit(0);
    assertThat(run.out()).isEqualTo("[echo]\n");
    assertThat(run.err()).isEmpty();
    checkout.launch("echo").env("CAPSTILE_JAVA_OPTS", "-Xshare:off").run().assertExit(0);
  }

  @Test
  void aFailedWarmUpStopsNothingAndIsNotRepeated() throws IOException {
    checkout.write(
        ScratchCheckout.WARM_UP, "mkdir \"$2\"; echo half | tee \"$2/classes.aot\"; exit 1");
    ProcessResult first = checkout.launch("echo").run().assertExit(0);
    assertThat(first.out()).isEqualTo("[echo]\n");
    assertThat(first.err()).contains("will start more slowly");

    ProcessResult second = checkout.launch("mcp").run().assertExit(0);
    assertThat(second.out()).doesNotContain("AOTCache");
    assertThat(second.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_452", "17.0.15", "24"})
  void aJavaHomeThatIsTooOldIsPassedOver(String version) throws IOException {
    Path old = checkout.write("old/release", "JAVA_VERSION=\"" + version + "\"\n").getParent();
    assertThat(checkout.write("old/bin/javac", "").toFile().setExecutable(true)).isTrue();
    Path recent = Files.createDirectory(folder.resolve(".jdks")).resolve("recent");
    Files.createSymbolicLink(recent, Path.of(System.getProperty("java.home")));

    Command echo =
        checkout.launch("echo").env("JAVA_HOME", old.toString()).env("HOME", folder.toString());
    assertThat(echo.run().assertExit(0).out()).isEqualTo("[echo]\n");
    Files.delete(recent); // or JUnit warns of a link that leaves its folder
  }

  @Test
  void aChainOfLinksLeadsToTheCheckout() throws IOException {
    Files.createSymbolicLink(folder.resolve("a"), folder.relativize(checkout.file("capstile")));
    Path link = Files.createSymbolicLink(folder.resolve("b"), Path.of("a"));
    assertThat(Command.of(List.of(link.toString(), "echo")).minimalEnv().run().out())
        .isEqualTo("[echo]\n");
  }
}
