package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.McpClient;
import dev.capstile.e2e.support.Node;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Tools that show the names in a whole tree, with the real filesystem server. */
class DeniedNamesTest {
  @TempDir Path project;

  @Test
  void aTreeShowsNoNameInsideAFolderThatMayNotBeListed() throws IOException {
    write(".env", "src/main.py", "src/hr/shown.txt", "skipped/unwanted.txt");
    for (String folder :
        List.of(
            "hr", "hr/deep", "legal", "board", ".capstile", "src/!(a) [b] {c,d}\\ caf\u00e9.x")) {
      write(folder + "/hidden.txt", folder + "/.hidden");
    }
    Files.createSymbolicLink(project.resolve("src/link"), project.resolve("hr"));
    // More folders than a call may have needs, and more denied ones than it may have patterns.
    for (int i = 0; i < 1100; i++) {
      write("node_modules/p" + i + "/cache/hidden.js");
      for (int j = 0; j < 8; j++) {
        Files.createDirectory(project.resolve("node_modules/p" + i + "/" + j));
      }
    }
    configure(
        "fs: {command: %s, args: [%s, .], profile: filesystem}"
            .formatted(
                Json.write(Node.executable().toString()),
                Json.write(Node.filesystemServer().toString())),
        """
        allow: [{cap: fs.read on file:./**, except: [file:./legal/**]}]
        ask: [fs.read on file:./board/**]
        deny:
          - fs.* on file:**/.env
          - fs.* on file:./hr/**
          - fs.* on file:./**/*.x/**
          - fs.* on file:./**/cache/**
        """);

    try (var agent = McpClient.start(Capstile.commandLine("mcp", "--agent", "a"), project)) {
      assertThat(text(agent, "directory_tree", Map.of("path", ".")))
          .contains(".env", "main.py", "shown.txt", "legal", "p1099")
          .doesNotContain("hidden", "deep", "ledger");
      List<String> own = List.of("skipped", "node_modules");
      assertThat(
              text(
                  agent,
                  "search_files",
                  Map.of("path", ".", "pattern", "**", "excludePatterns", own)))
          .contains("main.py", "shown.txt")
          .doesNotContain("hidden", "deep", "ledger", "unwanted");
      assertThat(text(agent, "search_files", Map.of("path", "src", "pattern", "**")))
          .contains("main.py", "caf")
          .doesNotContain("hidden");
      // The deny of *.x is graver than the exception, and matches only a name inside the folder.
      write("legal/hidden.x");
      JsonNode moved =
          agent.callTool("fs__move_file", Map.of("source", "legal", "destination", "src/mine"));
      assertThat(moved.toString()).contains("lacks fs.read on", "legal").doesNotContain("hidden");
    }
  }

  @Test
  void gitStatusIsBlockedByADeniedFolderAndNotByADeniedFile() throws IOException {
    write("open/.env", "open/.git/objects/a", "closed/hr/hidden.txt");
    configure(
        "git: {command: mcp-server-git, profile: git}",
        """
        allow: [git.list on file:./*]
        deny: [fs.* on file:**/.env, fs.* on file:**/.git/**, fs.* on file:**/hr/**]
        """);
    Files.writeString(
        project.resolve("capstile.yaml"),
        """
        tests:
          - {agent: a, tool: git__git_status, args: {repo_path: open}, expect: allow}
          - {agent: a, tool: git__git_status, args: {repo_path: closed}, expect: deny}
          - {agent: a, tool: git__git_log, args: {repo_path: closed}, expect: allow}
        """,
        StandardOpenOption.APPEND);

    assertThat(InProcessCli.run(project, "check", "--tests-only").assertExit(0).out())
        .contains("3");
  }

  @Test
  void aNewConfigurationKeepsSecretsFromAnObservedAgent() throws IOException {
    List<String> secrets =
        List.of(".env", "web/.env.local", "prod.env", "tls/a.key", ".ssh/work", ".aws/credentials");
    write(secrets.toArray(String[]::new));
    write(".env.example", "README.md");
    Map<String, ?> server =
        Map.of(
            "command", Node.executable().toString(),
            "args", List.of(Node.filesystemServer().toString(), "."));
    Path client =
        Files.writeString(
            project.resolve(".mcp.json"), Json.write(Map.of("mcpServers", Map.of("fs", server))));
    InProcessCli.run(project, "init", "--observe", "--from", client.toString()).assertExit(0);

    try (var agent =
        McpClient.start(Capstile.commandLine("mcp", "--agent", "claude-code"), project)) {
      for (String secret : secrets) {
        JsonNode result = agent.callTool("fs__read_text_file", Map.of("path", secret));
        assertThat(McpClient.outcome(result).path("reason").asString(""))
            .as(secret)
            .isEqualTo("denied_by_rule");
      }
      assertThat(text(agent, "read_text_file", Map.of("path", ".env.example"))).isEqualTo("text");
      assertThat(text(agent, "directory_tree", Map.of("path", ".")))
          .contains("README.md")
          .doesNotContain("credentials");
    }
  }

  private static String text(McpClient agent, String tool, Map<String, ?> args) {
    JsonNode result = agent.callTool("fs__" + tool, args);
    assertThat(result.path("isError").asBoolean(false)).as("%s", result).isFalse();
    return result.at("/content/0/text").asString();
  }

  private void configure(String server, String rules) throws IOException {
    Files.writeString(
        project.resolve("capstile.yaml"),
        "version: 1\nservers:\n  " + server + "\nagents:\n  a:\n" + rules.indent(4));
  }

  private void write(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(project.resolve(name).getParent());
      Files.writeString(project.resolve(name), "text");
    }
  }
}
