package dev.capstile.e2e.launcher;

import static dev.capstile.e2e.launcher.ScratchCheckout.BREAK;
import static dev.capstile.e2e.launcher.ScratchCheckout.HOLD;
import static dev.capstile.e2e.launcher.ScratchCheckout.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher builds, and what it does about other copies of itself. */
class RebuildTest {
  private ScratchCheckout checkout;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    checkout = new ScratchCheckout(folder.resolve("my projects"));
  }

  @Test
  void theBuildTouchesNeitherStandardInputNorOutput() {
    ProcessResult run = checkout.launch("jar").run("initialize\n").assertExit(0);
    assertThat(run.out()).matches("/.*/capstile.jar\ninitialize\n");
    assertThat(run.err()).contains("noise from the build");
  }

  @Test
  void buildsOnlyWhenTheProgramsSourcesChange() throws IOException {
    assertThat(buildsAfterLaunch()).isEqualTo(1);
    checkout.write("core/src/test/java/ATest.java", "a test");
    checkout.write("examples/src/main/java/Lab.java", "an example");
    assertThat(buildsAfterLaunch()).isEqualTo(1);
    checkout.write(SOURCE, "edited");
    assertThat(buildsAfterLaunch()).isEqualTo(2);
    checkout.write("core/pom.xml", "edited");
    assertThat(buildsAfterLaunch()).isEqualTo(3);
    Files.delete(checkout.file(SOURCE));
    assertThat(buildsAfterLaunch()).isEqualTo(4);
  }

  @Test
  void aFailedBuildDoesNotFallBackOnAnOlderOne() throws IOException {
    buildsAfterLaunch();
    checkout.write(SOURCE, "edited");
    checkout.write(BREAK, "");
    ProcessResult run = checkout.launch("echo").run().assertExit(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("the build failed");
  }

  @Test
  void copiesThatStartTogetherShareOneBuild() throws IOException {
    try (RunningProcess first = startHeldBuild();
        RunningProcess second = checkout.launch("echo").start();
        RunningProcess third = checkout.launch("echo").start()) {
      Files.delete(checkout.file(HOLD));
      first.waitForExit().assertExit(0);
      second.waitForExit().assertExit(0);
      third.waitForExit().assertExit(0);
    }
    assertThat(checkout.buildsStarted()).isEqualTo(1);
  }

  @Test
  void aKilledBuilderHoldsNobodyUp() throws IOException {
    startHeldBuild().kill();
    assertThat(checkout.file(".launcher/lock")).isSymbolicLink();
    Files.delete(checkout.file(HOLD));
    assertThat(buildsAfterLaunch()).isEqualTo(2);
  }

  @Test
  void anEditDuringTheBuildIsBuiltToo() throws IOException {
    try (RunningProcess running = startHeldBuild()) {
      checkout.write(SOURCE, "edited");
      Files.delete(checkout.file(HOLD));
      running.waitForExit().assertExit(0);
    }
    assertThat(checkout.buildsStarted()).isEqualTo(2);
  }

  @Test
  void aBuildIsKeptWhileItRunsAndRemovedAfterwards() throws IOException {
    Path jar;
    try (RunningProcess gateway = checkout.launch("jar").start()) {
      jar = Path.of(gateway.nextLine());
      checkout.write(SOURCE, "edited");
      assertThat(checkout.launch("jar").run().assertExit(0).out()).doesNotContain(jar.toString());
      assertThat(jar).exists();
    }
    checkout.write(SOURCE, "edited again");
    buildsAfterLaunch();
    assertThat(jar.getParent()).doesNotExist();
  }

  private int buildsAfterLaunch() throws IOException {
    checkout.launch("echo").run().assertExit(0);
    return checkout.buildsStarted();
  }

  private RunningProcess startHeldBuild() throws IOException {
    checkout.write(HOLD, "");
    RunningProcess running = checkout.launch("echo").start();
    // It takes milliseconds; the bound only ends a hang.
    await().atMost(Duration.ofMinutes(2)).until(() -> checkout.buildsStarted() == 1);
    return running;
  }
}
