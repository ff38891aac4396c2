package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the pages show of the files that agents read and write over. */
class FilePagesTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        fs:
          endpoint: URL
          root: project
          tools:
            read: {effect: read, needs: ["fs.read on file:{+paths[]}"]}
            write: {needs: ["fs.write on file:{+path}"]}
      tasks:
        write-only:
          required_caps: ["fs.write on file:./project/**"]
      agents:
        coder:
          allow: [{cap: "fs.read on file:./project/**", except: ["file:**/excepted"]}]
          ask:
            - fs.write on file:./project/**
            - fs.read on file:**/asked
          deny:
            - fs.read on file:**/denied
            - {cap: "fs.read on file:**/conditional", when: 'call.toolName == "fs__read"'}
        writer: {ask: ["fs.write on file:./project/**"]}
        system: {allow: [fs.read], ask: [fs.write]}
        asker: {otherwise: ask}
        intern: {mode: observe, ask: ["fs.write on file:./project/**"]}
      """;

  @TempDir static Path folder;
  @AutoClose static ConsoleFixture files;
  private static ConsoleClient ana;

  @BeforeAll
  static void start() throws IOException {
    Files.createDirectories(folder.resolve("project"));
    files = new ConsoleFixture(CONFIGURATION, folder);
    ana = ConsoleClient.stranger(files.door.url()).signIn(files.run("operator", "create", "ana"));
  }

  @Test
  void aFileThatTheAgentMayReadHasADiffUntilItsRequestIsOver() throws IOException {
    String id = requestOverwrite(Identity.of("coder"), "open");
    assertThat(ana.get("/approvals/" + id).body()).contains("-former text", "+next text");

    files.run("reject", id);

    assertThat(ana.get("/approvals/" + id).body())
        .contains("Rejected")
        .doesNotContain("former text");
  }

  @ParameterizedTest
  @CsvSource({
    "coder, denied",
    "coder, conditional",
    "coder, asked",
    "coder, excepted",
    "writer, open",
    "asker, open",
    "intern, open"
  })
  void aRequestKeepsNoTextOfAFileThatTheAgentMayNotRead(String agent, String name)
      throws IOException {
    assertHasNoDiff(requestOverwrite(Identity.of(agent), name));
  }

  @Test
  void aRequestKeepsNoTextOfAFileThatItsTaskMayNotRead() throws Exception {
    var gate = files.gate.gate();
    Identity run =
        gate.startRun(
            Identity.of("coder"),
            gate.task("write-only", Map.of()),
            Duration.ofHours(1),
            (_, _) -> {});

    assertHasNoDiff(requestOverwrite(run, "outside-the-task"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRequestKeepsNothingThatTheSystemMakesUpForTheGatesOwnProcess() {
    Outcome outcome =
        call(
            Identity.of("system"),
            "fs__write",
            Map.of("path", "/proc/" + ProcessHandle.current().pid() + "/status", "content", "x"));

    assertThat(ana.get("/approvals/" + ((Outcome.Pending) outcome).approvalId()).body())
        .contains("There is no diff")
        .doesNotContain("Threads:");
  }

  @ParameterizedTest
  @ValueSource(ints = {101, 151})
  void eachFileOfALongReadIsFoundListedAndExported(int count) {
    List<String> paths =
        IntStream.range(0, count).mapToObj(i -> "of" + count + "/" + i + ".txt").toList();
    String id = call(Identity.of("coder"), "fs__read", Map.of("paths", paths)).callId();

    assertThat(ana.get("/calls?resource=" + paths.getLast()).body())
        .contains(id, "and " + (count - 1) + " more");
    assertThat(ana.get("/resources?resource=of" + count).body()).contains(paths);
    assertThat(ana.get("/export/resources.csv?resource=of" + count).body()).contains(paths);
    assertThat(files.run("audit", "--last", "1")).endsWith(" and " + (count - 3) + " more");
  }

  @Test
  void filesWhoseNamesDoNotFitAreCountedAndFoundByTheirFolder() {
    List<String> paths =
        IntStream.range(0, 500)
            .mapToObj(i -> (i < 100 ? "early/" : "late/") + "n".repeat(200) + i)
            .toList();
    String id = call(Identity.of("coder"), "fs__read", Map.of("paths", paths)).callId();

    assertThat(ana.get("/calls?resource=project/late").body()).contains(id, "and 499 more");
    assertThat(ana.get("/resources?resource=project/late").body()).contains("400 more under it");
    assertThat(files.run("audit", "--last", "1")).endsWith(" and 497 more");
  }

  private static void assertHasNoDiff(String approvalId) {
    assertThat(ana.get("/approvals/" + approvalId).body())
        .contains("writes over a file of 11 bytes", "next text")
        .doesNotContain("former text");
  }

  private static String requestOverwrite(Identity caller, String name) throws IOException {
    Files.writeString(folder.resolve("project").resolve(name), "former text");
    Outcome outcome = call(caller, "fs__write", Map.of("path", name, "content", "next text"));
    assertThat(outcome).isInstanceOf(Outcome.Pending.class);
    return ((Outcome.Pending) outcome).approvalId();
  }

  private static Outcome call(Identity caller, String tool, Map<String, Object> args) {
    return files.gate.gate().run(Request.of(Door.CLI, caller, Call.of(tool, args))).outcome();
  }
}
