package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The steps of docs/guides/getting-started.md, with a real server and a real client. */
final class GettingStartedTest {
  @Test
  void thePrintedEntryWorksFromAnyFolderWithABareEnvironment(@TempDir Path home)
      throws IOException {
    Path project = Files.createDirectories(home.resolve("my project/docs")).getParent();
    Files.writeString(project.resolve("docs/a.txt"), "tides");
    writeClient(project, "docs");

    String printed =
        Capstile.command("init", "--from", "../my project/.mcp.json", "-c", "gate.yaml")
            .in(Files.createDirectory(home.resolve("gate")))
            .run()
            .assertExit(0)
            .out();
    Path config = home.resolve("gate/gate.yaml");
    Files.writeString(config, Files.readString(config).replace("# - \"fs.read", "- \"fs.read"));

    try (McpClient client = McpClient.start(commandLine(printed), home)) {
      JsonNode read = client.callTool("fs__read_text_file", Map.of("path", "a.txt"));
      JsonNode write = client.callTool("fs__write_file", Map.of("path", "b.txt", "content", ""));

      assertThat(McpClient.text(read)).isEqualTo("tides");
      assertThat(McpClient.text(write)).startsWith("claude-code lacks fs.write");
    }
  }

  @Test
  void thePagesRulesAndCommandsDoWhatItSays(@TempDir Path project) throws IOException {
    String page = Files.readString(Checkout.file("docs/guides/getting-started.md"));
    Files.createDirectory(project.resolve("docs"));
    Files.writeString(project.resolve(".env"), "KEY=1");
    Path client = writeClient(project, ".");
    InProcessCli.run(project, "init", "--from", client.toString()).assertExit(0);
    String written = Files.readString(project.resolve("capstile.yaml"));
    String rules = page.split("```yaml\n", 2)[1].split("```", 2)[0];
    Files.writeString(
        project.resolve("capstile.yaml"),
        written.substring(0, written.indexOf("\nagents:") + 1) + rules);
    String args = "{\"path\": \"a.txt\", \"content\": \"\"}";
    assertThat(page).contains("capstile explain --agent claude-code fs__write_file '" + args + "'");

    assertThat(InProcessCli.run(project, "check").assertExit(0).out()).contains("0 warnings");
    assertThat(InProcessCli.run(project, "tools").assertExit(0).out())
        .containsPattern("fs__write_file +write +claude-code");
    assertThat(
            InProcessCli.run(project, "explain", "--agent", "claude-code", "fs__write_file", args)
                .assertExit(3)
                .out())
        .contains("to agents.claude-code.allow");
    InProcessCli.run(project, "pin").assertExit(0);
    call(project, "fs__write_file", args.replace("a.txt", "docs/a.txt")).assertExit(0);
    call(project, "fs__read_text_file", "{\"path\": \".env\"}").assertExit(3);

    assertThat(project.resolve("docs/a.txt")).exists();
    assertThat(InProcessCli.run(project, "audit").out())
        .containsSubsequence("success", "denied_by_rule");
  }

  @Test
  void observingLeadsToRulesThatKeepTheWorkAndBlockTheRest(@TempDir Path project)
      throws IOException {
    Files.createDirectories(project.resolve("docs"));
    Files.createDirectories(project.resolve(".git"));
    Files.writeString(project.resolve("payroll.txt"), "sums");
    writeClient(project, ".");
    List<String> gate =
        commandLine(
            Capstile.command("init", "--observe", "--from", ".mcp.json")
                .in(project)
                .run()
                .assertExit(0)
                .out());
    try (McpClient client = McpClient.start(gate, project)) {
      assertThat(client.toolNames()).contains("fs__write_file", "fs__move_file");
      for (String name : List.of("a", "b", "c")) {
        assertThat(write(client, "docs/" + name)).startsWith("Successfully");
      }
      assertThat(write(client, ".git/config")).contains("this place is guarded");
      client.callTool("fs__read_text_file", Map.of("path", "docs/a"));
    }

    String suggested = Capstile.command("suggest").in(project).run().assertExit(0).out();
    Path candidate = Files.writeString(project.resolve("suggested.yaml"), suggested);
    assertThat(Capstile.command("replay", "suggested.yaml").in(project).run().assertExit(0).out())
        .contains("Replayed 5 calls", "0 would change");
    Files.move(candidate, project.resolve("capstile.yaml"), StandardCopyOption.REPLACE_EXISTING);

    try (McpClient client = McpClient.start(gate, project)) {
      assertThat(write(client, "docs/d")).startsWith("Successfully");
      assertThat(write(client, "payroll.txt")).startsWith("claude-code lacks fs.write");
      assertThat(
              McpClient.text(client.callTool("fs__read_text_file", Map.of("path", "payroll.txt"))))
          .startsWith("claude-code lacks fs.read");
    }
  }

  /** Writes a client's file that starts the filesystem server on a folder. */
  private static Path writeClient(Path project, String folder) throws IOException {
    Map<String, ?> server =
        Map.of(
            "command", Node.executable().toString(),
            "args", List.of(Node.filesystemServer().toString(), folder));
    return Files.writeString(
        project.resolve(".mcp.json"), Json.write(Map.of("mcpServers", Map.of("fs", server))));
  }

  private static ProcessResult call(Path project, String tool, String args) {
    return InProcessCli.run(project, "call", "--agent", "claude-code", tool, args);
  }

  private static String write(McpClient client, String path) {
    return McpClient.text(
        client.callTool("fs__write_file", Map.of("path", path, "content", "new")));
  }

  private static List<String> commandLine(String printed) {
    JsonNode entry = Json.MAPPER.readTree(printed).at("/mcpServers/capstile");
    List<String> words = new ArrayList<>(List.of("/usr/bin/env", "-i", "PATH=/usr/bin:/bin"));
    entry.path("env").forEachEntry((name, value) -> words.add(name + "=" + value.asString()));
    words.add(entry.path("command").asString());
    entry.path("args").forEach(argument -> words.add(argument.asString()));
    return words;
  }
}
