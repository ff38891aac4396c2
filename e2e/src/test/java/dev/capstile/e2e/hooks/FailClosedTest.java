package dev.capstile.e2e.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.CodingAgent;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The installed line ends with exit code 2 and a reason, whatever goes wrong below it. */
class FailClosedTest {
  private static final String EVENT =
      """
      {"hook_event_name": "BeforeTool", "tool_name": "read_file", "tool_input": {"file_path": "a"}}
      """;

  @TempDir static Path project;
  private static String line;

  @TempDir Path jdk;

  @BeforeAll
  static void connect() {
    var agent = new CodingAgent(HookClient.GEMINI, project, project.resolve("home"));
    agent.capstile("init", "--for", "gemini").run().assertExit(0);
    agent.capstile("connect", "gemini").run().assertExit(0);
    JsonNode settings = Json.MAPPER.readTree(project.resolve(".gemini/settings.json"));
    line = settings.at("/hooks/BeforeTool/0/hooks/0/command").asString();
  }

  @Test
  void passingPrintsNothing() {
    assertThat(run(line)).isEqualTo(new ProcessResult(0, "", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "exit 1, exit code 1",
    "exit 3, exit code 3",
    "kill -9 $$, was killed",
    "exec sleep 600, did not answer"
  })
  void javaThatFailsOrHangsBlocksTheTool(String script, String why) throws IOException {
    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"99\"\n");
    for (String program : List.of("java", "javac")) {
      Path file = Files.createDirectories(jdk.resolve("bin")).resolve(program);
      Files.writeString(file, "#!/bin/sh\n" + script + "\n");
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
    String patience = script.contains("sleep") ? "CAPSTILE_HOOK_TIMEOUT=1 " : "";

    ProcessResult result = run(patience + line.replaceFirst("JAVA_HOME=\\S+", "JAVA_HOME=" + jdk));

    assertThat(result.assertExit(2).err()).contains("blocked", why);
  }

  @Test
  void missingLauncherBlocksTheTool() {
    ProcessResult result = run(line.replace(Capstile.LAUNCHER + " hook", jdk + "/gone hook"));

    assertThat(result.assertExit(2).err()).contains("could not be started");
  }

  private static ProcessResult run(String line) {
    return Command.of(List.of("/bin/sh", "-c", line))
        .minimalEnv()
        .env("HOME", project.resolve("home").toString())
        .in(project)
        .run(EVENT);
  }
}
