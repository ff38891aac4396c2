package dev.capstile.app.cli.acp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.CliRun;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.gateway.process.LaunchCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcpCommandTest {
  @Test
  void selfTestPrintsTheFieldsThatReachedTheTool() {
    CliRun run = CliRun.of("acp", "--self-test", "--json", "--actor", "ann");
    assertThat(run.code()).isZero();
    assertThat(run.json())
        .containsEntry("actorId", "ann")
        .containsEntry("documentId", "document-1")
        .containsKeys("sessionId", "runId", "toolCallId", "traceId", "idempotencyKey");
  }

  @Test
  void agentDoesNotGetAVariableOfTheConfigurationUnlessItIsPassed(@TempDir Path folder)
      throws IOException {
    // A JVM cannot set its own variables, so one that it has stands for the key.
    String name =
        System.getenv().keySet().stream()
            .filter(key -> key.matches("[A-Z_]+(HOME|DIR|PATH)") && !LaunchCommand.isInherited(key))
            .filter(key -> !System.getenv(key).isBlank())
            .findFirst()
            .orElseThrow();
    Path config = folder.resolve("capstile.yaml");
    Files.writeString(
        config,
        """
        version: 1
        servers:
          notes:
            tools: {list: {run: [ls]}}
            env: {KEY: "${%s}"}
        agents: {coder: {}}
        """
            .formatted(name));

    assertThat(wrap(config, "--", "printenv", name))
        .contains("does not get " + name, "ended with status 1");
    assertThat(wrap(config, "--pass-env", name, "--", "printenv", name))
        .doesNotContain("does not get", "ended with");
  }

  /** What the wrapper says on standard error, with an editor that outlasts the agent. */
  private static String wrap(Path config, String... rest) throws IOException {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    try (var editor = new InProcessPipe()) {
      Cli.run(
          new Terminal(Channels.newInputStream(editor.there().source()), out, err),
          Stream.concat(
                  Stream.of("acp", "-c", config.toString(), "--agent", "coder"), Stream.of(rest))
              .toArray(String[]::new));
    }
    assertThat(out.size()).isZero();
    return err.toString(UTF_8);
  }
}
