package dev.capstile.app.cli.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectCommandTest {
  private HookedProject project;

  @BeforeEach
  void makeProject(@TempDir Path folder) throws IOException {
    project = new HookedProject(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code, .claude/settings.json, PreToolUse",
    "codex, .codex/hooks.json, PreToolUse",
    "gemini, .gemini/settings.json, BeforeTool"
  })
  void connectKeepsAllElseAndDisconnectUndoesIt(String client, String file, String event)
      throws IOException {
    project.policy("allow: []");
    String mine =
        """
        {
          // Mine.
          "model":   "small",
          "hooks": {"%s": [{"hooks": [{"type": "command", "command": "lint"}]}]},
        }
        """
            .formatted(event)
            .replace("\n", "\r\n");
    project.write(file, mine);

    assertThat(project.inProject("connect", client).code()).isZero();
    String once = project.read(file);
    project.inProject("connect", client);

    assertThat(project.read(file))
        .isEqualTo(once)
        .contains("// Mine.\r\n  \"model\":   \"small\"", "\"lint\"", " hook --client " + client)
        .doesNotContainPattern("[^\r]\n");
    assertThat(project.read(file + ".capstile.bak")).isEqualTo(mine);

    project.write("capstile.yaml", "broken: [");
    assertThat(project.inProject("disconnect", client).code()).isZero();

    assertThat(project.read(file)).isEqualTo(mine);
    assertThat(project.folder.resolve(file + ".capstile.bak")).doesNotExist();
    assertThat(project.home.resolve(".codex/config.toml")).doesNotExist();
  }

  @Test
  void hooksGetEveryFlagThatSaysWhoIsCalling() throws IOException {
    project.policy("allow: []");

    project.inProject(
        "connect", "claude-code", "--actor=dana", "--workspace=shop", "--groups=contractors");

    assertThat(project.read(".claude/settings.json"))
        .contains(" --actor dana --workspace shop --groups contractors ");
  }

  @Test
  void aFileThatConnectMadeAndChangedGoesWithoutATrace() throws IOException {
    project.policy("allow: []");
    project.inProject("connect", "claude-code");
    project.inProject("connect", "claude-code", "--skip-prompts");

    project.inProject("disconnect", "claude-code");

    assertThat(project.folder.resolve(".claude")).isEmptyDirectory();
  }

  @Test
  void disconnectSaysWhereHooksAreLeft() throws IOException {
    project.policy("allow: []");
    project.inProject("connect", "claude-code", "--user");

    assertThat(project.inProject("disconnect", "claude-code").out()).contains("add --user");
    assertThat(project.inProject("disconnect", "claude-code", "--user").out())
        .doesNotContain("still has");
  }

  @Test
  void disconnectKeepsWhatWasAddedSince() throws IOException {
    project.policy("allow: []");
    project.inProject("connect", "claude-code", "--user");
    String file = "../.claude/settings.json";
    project.write(file, project.read(file).replaceFirst("\\{", "{\"model\": \"small\","));

    project.inProject("disconnect", "claude-code", "--user");

    assertThat(project.read(file)).contains("small").doesNotContain("capstile");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\": ", "[]", "{\"hooks\": []}", "{\"hooks\": {\"PreToolUse\": {}}}"})
  void settingsThatCannotBeReadAreLeftAlone(String text) throws IOException {
    project.policy("allow: []");
    Path file = project.write(".claude/settings.json", text);

    project.inProject("connect", "claude-code").assertRefused("settings.json");

    assertThat(file).hasContent(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          claude-code | .claude/settings.local.json | {"disableAllHooks": true} | disableAllHooks
          claude-code | .claude/settings.json | {} | has a hook
          codex | .codex/config.toml | features.hooks = false | features.hooks
          codex | ../.codex/config.toml | model = "small" | does not trust
          gemini | ../.gemini/settings.json | {"hooksConfig": {"enabled": false}} | hooksConfig.enabled
          gemini | ../.gemini/settings.json | {"hooksConfig": {"disabled": ["capstile"]}} | disabled
          """)
  void checkSaysWhyTheHooksWouldNotFire(String client, String file, String text, String why)
      throws IOException {
    project.policy("allow: []");
    project.inProject("connect", client);
    project.write(file, text);

    CliRun check = project.inProject("connect", client, "--check");

    assertThat(check.err()).contains(why);
    assertThat(check.code()).isEqualTo(3);
  }

  @Test
  void serversMoveBehindTheGateOnlyWhenAskedAndComeBack() throws IOException {
    project.policy("allow: []", "servers:", "    old: {command: old}");
    String mine =
        """
        # Mine.
        model = "small"

        [mcp_servers.notes]
        command = "notes"
        args = [
          "--all",
        ]

        [mcp_servers.notes.env]
        API_TOKEN = "a-made-up-secret"

        [mcp_servers.wiki]
        command = ""
        """;
    String file = "../.codex/config.toml";
    project.write(file, mine);

    assertThat(project.inProject("connect", "codex", "--user").err())
        .contains("notes", "--servers");
    assertThat(project.read(file)).startsWith(mine);

    assertThat(project.inProject("connect", "codex", "--user", "--servers").code()).isZero();
    assertThat(project.read(file))
        .contains("# Mine.", "[mcp_servers.capstile]", "[mcp_servers.wiki]")
        .doesNotContain("notes");
    assertThat(project.read("capstile.yaml")).contains("notes:").doesNotContain("a-made-up-secret");
    assertThat(project.run("check").code()).isZero();

    project.inProject("disconnect", "codex", "--user");
    assertThat(project.read(file)).isEqualTo(mine);
  }

  @ParameterizedTest
  @CsvSource({"claude-code", "codex", "gemini"})
  void connectedProjectWithNoSecretOfItsOwnCanBeSearched(String client) throws IOException {
    project.write(".venv/lib/site-packages/tls/test.key", "");
    project.write("node_modules/m/.npmrc", "");
    project.inProject("init", "--for", "claude-code");
    assertThat(project.inProject("connect", client, "--agent", "claude-code").code()).isZero();

    assertThat(shell("claude-code", "grep -r KEY .")).containsExactly("allowed");
    assertThat(project.use("claude-code", "Grep", "{'pattern': 'KEY'}").code()).isZero();
  }

  @Test
  void searchIsToldToLeaveOutEveryCopyOfAServersSecret() throws IOException {
    project.inProject("init", "--for", "claude-code");
    project.write(
        ".mcp.json",
        """
        {"mcpServers": {"notes": {"command": "notes", "env": {"API_TOKEN": "a-made-up-secret"}}}}
        """);
    project.inProject("connect", "claude-code", "--servers");

    assertThat(project.use("claude-code", "Bash", "{'command': 'grep -r KEY .'}").err())
        .contains("`--exclude-dir='backups' --exclude-dir='secrets'`");
    try (Stream<Path> files = Files.walk(project.folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .filteredOn(file -> !file.toString().matches(".*/\\.capstile/(backups|secrets)/.*"))
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("a-made-up"));
    }
  }

  @Test
  void initTakesInClaudeCodesServersAndRules() throws IOException {
    project.write(".mcp.json", "{\"mcpServers\": {\"notes\": {\"command\": \"notes\"}}}");
    project.write(
        ".claude/settings.json",
        """
        {"permissions": {
          "allow": ["Bash(just build:*)", "Bash(just clean)", "Bash(just lint*)", "Bash", "WebSearch",
                    "WebFetch(domain:docs.example)", "mcp__notes__list", "Bash(a | b)"],
          "ask": ["Edit(/package.json)"],
          "deny": ["Bash(git commit --amend *)", "Read(./private/**)", "Read(*.sqlite)"]}}
        """);

    CliRun init = project.inProject("init", "--for", "claude-code");

    assertThat(init.err()).contains("rule Bash was not taken in", "rule Bash(a | b) was not");
    assertThat(project.read("capstile.yaml")).contains("notes:", "- tool.notes.list");
    assertThat(project.run("check").err()).isEmpty();
    // An unknown program makes the session untrusted, and the calls after it would ask for that.
    project.write(
        "capstile.yaml", project.read("capstile.yaml").replace("after_untrusted: ask", ""));
    assertThat(
            shell(
                "claude-code",
                "just build --all",
                "just lint --fix",
                "just clean",
                "just clean all",
                "git commit --amend -m x"))
        .containsExactly("allowed", "allowed", "allowed", "pending", "blocked");
    project.use("claude-code", "WebFetch", "{'url': 'https://docs.example/a'}");
    project.use("claude-code", "Write", "{'file_path': 'package.json'}");
    project.use("claude-code", "Read", "{'file_path': 'private/a'}");
    project.use("claude-code", "Read", "{'file_path': 'db/a.sqlite'}");
    assertThat(project.audit("outcome")).endsWith("allowed", "pending", "blocked", "blocked");
  }

  @Test
  void initTakesInCodexsRules() throws IOException {
    project.write(
        "../.codex/rules/default.rules",
        """
        # prefix_rule(pattern = ["ssh"])
        prefix_rule(pattern = ["gh", ["pr", 'issue'], "view"], justification = "Safe (we think)")
        prefix_rule(
            pattern = ["git", "commit"],  # Not for agents.
            decision = "forbidden",
        )
        """);

    project.inProject("init", "--for", "codex");

    assertThat(shell("codex", "gh issue view 1", "ssh a", "git commit -m x"))
        .containsExactly("allowed", "pending", "blocked");
  }

  @Test
  void initTakesInGeminisRules() throws IOException {
    project.write(
        ".gemini/settings.json", "{\"tools\": {\"allowed\": [\"run_shell_command(just)\"]}}");
    project.write(
        "../.gemini/policies/mine.toml",
        "[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = 'just drop'\ndecision = 'deny'\n");

    project.inProject("init", "--for", "gemini");

    assertThat(shell("gemini", "just build", "just drop all"))
        .containsExactly("allowed", "blocked");
  }

  private List<Object> shell(String client, String... lines) {
    String tool = client.equals("gemini") ? "run_shell_command" : "Bash";
    Stream.of(lines).forEach(line -> project.use(client, tool, "{'command': '" + line + "'}"));
    return project.audit("outcome");
  }
}
