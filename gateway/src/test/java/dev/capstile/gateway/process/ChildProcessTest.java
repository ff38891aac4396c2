package dev.capstile.gateway.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(60)
@Tag("process")
class ChildProcessTest {
  /** Heeds neither SIGTERM nor the end of its input, and prints the id of an orphan. */
  private static final String STUBBORN = "trap '' TERM; (sleep 50 & echo $!); sleep 50";

  private final List<String> log = new CopyOnWriteArrayList<>();

  @Test
  void childGetsItsOwnVariablesAndFewOfOurs() throws IOException {
    try (ChildProcess child = shell("env; cat", Map.of("OWN", "1"))) {
      child.input().close();
      assertThat(
              new String(child.output().readAllBytes(), UTF_8).lines().map(l -> l.split("=", 2)[0]))
          .contains("OWN", "PATH")
          .doesNotContain("JAVA_HOME", "MAVEN_CMD_LINE_ARGS");
    }
  }

  @Test
  void standardErrorIsMaskedPlainAndBounded() throws IOException {
    String script = "printf '\\033[31mkey %s\\a\\r\\n%7995s%s\\n' $KEY '' $KEY >&2; seq 5000 >&2";
    try (ChildProcess child = shell(script, Map.of("KEY", "hunter2hunter2"))) {
      await().until(() -> child.exitStatus().isPresent() && log.size() > 1);
    }

    assertThat(log.getFirst()).isEqualTo("key ***");
    assertThat(log)
        .hasSizeLessThan(5000)
        .allMatch(line -> line.length() < 2010 && !line.contains("hunt"));
  }

  @Test
  void missingProgramIsNamed() {
    var launch = new LaunchCommand("no-such-program", List.of(), Map.of(), Path.of("."), List.of());

    assertThatThrownBy(() -> ChildProcess.start(launch, log::add))
        .hasMessage("its command was not found on PATH");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs setsid")
  void orphanedGrandchildEndsEvenIfTheGatewayIsKilled() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process gateway =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Gateway.class.getName())
            .start();
    ProcessHandle orphan;
    try {
      orphan = ProcessHandle.of(Long.parseLong(gateway.inputReader().readLine())).orElseThrow();
      assertThat(orphan.info().command()).isPresent();
    } finally {
      gateway.destroyForcibly();
    }

    // A process that is dead but not yet reaped still counts as alive; it has no command.
    await().atMost(Duration.ofSeconds(30)).until(() -> orphan.info().command().isEmpty());
  }

  @Test
  void childStillWorksWhileTheGatewayDrains() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process gateway =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Draining.class.getName())
            .start();

    assertThat(gateway.inputReader().readLine()).isEqualTo("running answered");
  }

  private ChildProcess shell(String script, Map<String, String> env) throws IOException {
    return ChildProcess.start(
        new LaunchCommand("sh", List.of("-c", script), env, Path.of("."), List.of()), log::add);
  }

  static final class Draining {
    private Draining() {}

    public static void main(String[] args) throws IOException {
      ChildProcess running =
          new ChildProcessTest().shell("read -r word && echo running $word", Map.of());
      Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> drain(running))));
    }

    private static long drain(ChildProcess running) throws IOException {
      try (ChildProcess late = new ChildProcessTest().shell("echo answered", Map.of())) {
        late.output().transferTo(running.input());
      }
      running.input().flush();
      return running.output().transferTo(System.out);
    }
  }

  static final class Gateway {
    private Gateway() {}

    public static void main(String[] args) throws IOException {
      new ChildProcessTest().shell(STUBBORN, Map.of()).output().transferTo(System.out);
    }
  }
}
