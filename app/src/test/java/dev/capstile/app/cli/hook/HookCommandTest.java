package dev.capstile.app.cli.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class HookCommandTest {
  private static final CliRun PASSED = new CliRun(0, "", "");
  private static final String CLAUDE = "claude-code";
  private static final String PUSH = "{'command': 'git push', 'description': 'Push'}";
  private static final String POLICY =
      """
      allow:
        - fs.read on file:{call.cwd}/**
        - fs.write on file:{call.cwd}/src/**
        - shell.run on command:{ls,echo}/**
        - web.open on url:https://example.com/**
        - tool.claude-code.WebSearch
      ask:
        - shell.run on command:git push
      deny:
        - fs.* on file:**/.env
        - tool.claude-code.Skill
      """;

  private HookedProject project;

  @BeforeEach
  void makeProject(@TempDir Path folder) throws IOException {
    project = new HookedProject(folder);
    project.policy(POLICY);
    project.write(".env", "KEY=1");
    project.write("src/a.js", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude-code | Read | {'file_path': 'src/a.js'} |
          claude-code | Read | {'file_path': '.env'} | denied_by_rule
          claude-code | Write | {'file_path': 'src/b/c.js', 'content': ''} |
          claude-code | Edit | {'file_path': 'README.md'} | out_of_scope
          claude-code | NotebookEdit | {'notebook_path': 'a.ipynb'} | out_of_scope
          claude-code | Bash | {'command': 'ls src', 'run_in_background': true} |
          claude-code | Bash | {} | invalid_arguments
          claude-code | Monitor | {'command': 'ls src'} |
          claude-code | Monitor | {'command': 'curl x'} | out_of_scope
          claude-code | Monitor | {'command': 'ls', 'ws': {'url': 'wss://a.example'}} | no_capability
          claude-code | Grep | {'pattern': 'a', 'path': 'src'} |
          claude-code | Grep | {'pattern': 'a'} | denied_by_rule
          claude-code | Grep | {'pattern': 'a', 'type': 'sh'} | Search again with a path or a glob
          claude-code | Grep | {'pattern': 'a', 'type': 'js'} |
          claude-code | Grep | {'pattern': 'a', 'type': 'js', 'glob': '.e*'} | denied_by_rule
          claude-code | Grep | {'pattern': 'a', 'glob': '*.{js,ts}'} |
          claude-code | Glob | {'pattern': '**/*.js'} |
          claude-code | Glob | {'pattern': '../*'} | out_of_scope
          claude-code | Glob | {'pattern': '*/../../*'} | invalid_arguments
          claude-code | WebFetch | {'url': 'https://example.com/a'} |
          claude-code | WebFetch | {'url': 'https://example.org/a'} | out_of_scope
          claude-code | TodoWrite | {'todos': []} |
          claude-code | Skill | {} | denied_by_rule
          claude-code | Agent | {'prompt': 'Look at .env'} |
          claude-code | Agent | {'isolation': 'remote'} | no_capability
          claude-code | WebSearch | {'query': 'tides'} |
          claude-code | WebSearch | {'path': '.env'} | denied_by_rule
          claude-code | Teleport | {} | tool.claude-code.Teleport
          codex | apply_patch | {'command': '*** Add File: src/b\\n+*** Add File: b'} |
          codex | apply_patch | {'command': '*** Add File: src/b\\n\\t*** Add File: b\\r'} | out_of_scope
          codex | apply_patch | {'command': '*** Update File: src/a.js\\n*** Move to: b'} | out_of_scope
          codex | apply_patch | {'command': 'nothing'} | invalid_arguments
          codex | view_image | {'path': '.env'} | denied_by_rule
          gemini | run_shell_command | {'command': 'ls', 'dir_path': 'src'} |
          gemini | run_shell_command | {'command': 'ls', 'dir_path': '..'} | out_of_scope
          gemini | read_file | {'file_path': '%2Eenv'} | invalid_arguments
          gemini | read_file | {'file_path': '@.env'} | invalid_arguments
          gemini | read_many_files | {'include': ['src/*.js']} |
          gemini | read_many_files | {'include': ['src/a.js', '.e*']} | denied_by_rule
          gemini | replace | {'file_path': 'src/a.js', 'old_string': '1'} |
          gemini | replace | {'file_path': 'src/guessed.js', 'old_string': '1'} | invalid_arguments
          gemini | web_fetch | {'prompt': 'Read https://example.com/a well'} |
          gemini | web_fetch | {'prompt': 'https://example.com/ and http://b.example'} | out_of_scope
          """)
  void onePolicyDecidesEachClientsTools(String client, String tool, String input, String refusal) {
    CliRun run = project.use(client, tool, input);

    if (refusal == null) {
      assertThat(run).isEqualTo(PASSED);
    } else {
      assertRefused(run, refusal);
    }
    assertThat(project.audit("outcome")).containsExactly(refusal == null ? "allowed" : "blocked");
    assertThat(project.audit("door")).containsExactly("hook");
  }

  @Test
  void theProjectStaysWhereItIsWhenTheAgentMoves() {
    String patch = "{'command': '*** Add File: b.js'}";
    ObjectNode event = project.before("codex", "apply_patch", patch);

    assertThat(project.hook("codex", event.put("cwd", project.folder + "/src"))).isEqualTo(PASSED);
    assertRefused(
        project.hook("codex", event.put("cwd", project.folder + "/lib/src")), "out_of_scope");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{\"hook_event_name\": \"PreToolUse\", \"tool_name\": \"Read\"",
        "{\"tool_name\": \"Read\", \"tool_input\": {}}",
        "{\"hook_event_name\": \"PreToolUse\", \"tool_input\": {}}",
        "{\"hook_event_name\": \"PreToolUse\", \"tool_name\": \"Read\", \"tool_input\": 1}",
        "{\"hook_event_name\": \"BeforeTool\", \"tool_name\": \"Read\", \"tool_input\": {}}"
      })
  void anUnreadableEventIsRefused(String event) {
    assertRefused(project.hook(CLAUDE, event), "the hook's event");
  }

  @Test
  void brokenConfigurationOrLedgerBlocksToolsButNotThePrompt() throws IOException {
    project.write(".capstile/ledger.db", "not a database".repeat(100));
    assertRefused(project.use(CLAUDE, "TodoWrite", "{}"), "could not check");

    Files.delete(project.folder.resolve(".capstile/ledger.db"));
    project.policy(POLICY, "serve: {lisen: 1}");
    assertRefused(project.use(CLAUDE, "TodoWrite", "{}"), "capstile.yaml:");
    assertThat(project.hook(CLAUDE, "{\"hook_event_name\": \"UserPromptSubmit\"}"))
        .isEqualTo(PASSED);
  }

  @Test
  void hookNeedsNoneOfTheServersVariables() throws IOException {
    project.policy(POLICY, "servers:", "  s: {command: s, env: {T: '${NEVER_SET_ANYWHERE}'}}");

    assertThat(project.use(CLAUDE, "Bash", "{'command': 'ls'}")).isEqualTo(PASSED);
  }

  @Test
  void recordsWhatTheClientReportsAndThatItReportedNothing() {
    ObjectNode worked = project.before(CLAUDE, "Bash", "{'command': 'ls'}");
    ObjectNode failed = project.before(CLAUDE, "Bash", "{'command': 'ls'}");
    ObjectNode exited = project.before("gemini", "run_shell_command", "{'command': 'ls a'}");
    project.hook(CLAUDE, worked);
    project.hook(CLAUDE, failed);
    project.hook("gemini", exited);
    project.use("gemini", "run_shell_command", "{'command': 'ls b'}");
    project.use(CLAUDE, "Bash", "{'command': 'ls'}");

    project.hook(CLAUDE, worked.put("hook_event_name", "PostToolUse"));
    project.hook(CLAUDE, failed.put("hook_event_name", "PostToolUseFailure"));
    exited.putObject("tool_response").put("llmContent", "Output: none\nExit Code: 2");
    project.hook("gemini", exited.put("hook_event_name", "AfterTool"));
    project.hook(CLAUDE, "{\"hook_event_name\": \"SessionEnd\", \"session_id\": \"s1\"}");

    assertThat(project.audit("outcome"))
        .containsExactly("success", "error", "error", "allowed", "unreported");
  }

  @Test
  void aReportFindsItsCallThoughGeminiCliHasChangedTheInputMeanwhile() {
    ObjectNode search =
        project.before("gemini", "grep_search", "{'pattern': 'a', 'include_pattern': '*.md'}");
    ObjectNode write =
        project.before("gemini", "write_file", "{'file_path': 'src/a.txt', 'content': 'a'}");
    project.hook("gemini", search);
    project.hook("gemini", write);

    search.withObjectProperty("tool_input").put("context", 15);
    write.withObjectProperty("tool_input").put("content", "as the person left it");
    project.hook("gemini", search.put("hook_event_name", "AfterTool"));
    project.hook("gemini", write.put("hook_event_name", "AfterTool"));

    assertThat(project.audit("outcome")).containsExactly("success", "success");
  }

  @Test
  void anAskIsPendingUntilApprovedAndThenPassesOnce() {
    CliRun asked = project.use("codex", "Bash", PUSH);
    assertRefused(asked, "capstile approve apr_");

    assertThat(project.run("approve", asked.err().replaceFirst("(?s).*(apr_\\w+).*", "$1")).code())
        .isZero();

    assertThat(project.use("codex", "Bash", "{'command': 'git push'}")).isEqualTo(PASSED);
    assertRefused(project.use("codex", "Bash", PUSH), "pending");
  }

  @Test
  void claudeCodeAsksInItsOwnPromptAndTheYesIsRecorded() {
    ObjectNode push = project.before(CLAUDE, "Bash", PUSH).put("permission_mode", "default");

    CliRun asked = project.hook(CLAUDE, push);
    project.hook(CLAUDE, push.put("hook_event_name", "PostToolUse"));

    assertThat(asked.code()).isZero();
    assertThat(Json.at(asked.json(), "hookSpecificOutput.permissionDecision")).isEqualTo("ask");
    assertThat(project.audit("outcome")).containsExactly("pending", "success");
    assertThat(project.audit("approver").getLast()).isEqualTo(System.getProperty("user.name"));
    assertRefused(project.use(CLAUDE, "Bash", PUSH), "pending");
  }

  @Test
  void theClientsPromptIsNotUsedWhereItIsNotSafe() throws IOException {
    ObjectNode push = project.before(CLAUDE, "Bash", PUSH).put("permission_mode", "default");
    assertRefused(project.hook("codex", push), "pending");

    project.policy("ask: [{cap: shell.run on command:git push, limit: 1 per day}]");
    assertRefused(project.hook(CLAUDE, push), "pending");

    project.policy("ask: [{cap: shell.run on command:git push, approvers: [release]}]");
    assertRefused(project.hook(CLAUDE, push), "pending");

    project.policy(POLICY + "approve_in_client: false");
    assertRefused(project.hook(CLAUDE, push), "pending");

    project.policy(POLICY);
    project.env.put("CLAUDE_CODE_ENTRYPOINT", "sdk-cli");
    assertRefused(project.hook(CLAUDE, push), "pending");
  }

  @Test
  void passingSkipsTheClientsPromptOnlyIfTheUserSaysSo() {
    CliRun run = project.use(CLAUDE, "Bash", "{'command': 'ls'}", "--skip-prompts");

    assertThat(Json.at(run.json(), "hookSpecificOutput.permissionDecision")).isEqualTo("allow");
    assertRefused(
        project.use(CLAUDE, "Bash", "{'command': 'rm a'}", "--skip-prompts"), "out_of_scope");
  }

  @Test
  void taskHoldsASessionAndCountsItsCalls() throws IOException {
    project.policy(
        POLICY,
        "tasks:",
        "  look: {required_caps: [{cap: shell.run on command:ls, limit: 1 per run}]}");
    ObjectNode list = project.before(CLAUDE, "Bash", "{'command': 'ls'}");

    assertRefused(
        project.use(CLAUDE, "Bash", "{'command': 'echo'}", "--task", "look"), "outside_task");
    assertThat(project.hook(CLAUDE, list, "--task", "look")).isEqualTo(PASSED);
    assertRefused(project.hook(CLAUDE, list, "--task", "look"), "limit_reached");
    assertThat(project.hook(CLAUDE, list.put("session_id", "s2"), "--task", "look"))
        .isEqualTo(PASSED);
  }

  @Test
  void grantsAndObserveModeLetCallsThroughInSilence() throws IOException {
    project.run(
        "grant", "--agent", CLAUDE, "shell.run on command:date", "--ttl", "1h", "--why", "a test");
    assertThat(project.use(CLAUDE, "Bash", "{'command': 'date'}")).isEqualTo(PASSED);

    project.policy(POLICY + "mode: observe");
    assertThat(project.use(CLAUDE, "Bash", "{'command': 'make'}")).isEqualTo(PASSED);
    assertRefused(project.use(CLAUDE, "Read", "{'file_path': '.env'}"), "denied_by_rule");
    assertThat(project.run("suggest").out()).contains("command:make");
    assertThat(project.run("report").out()).contains("shell.run on command:make");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "capstile.yaml",
        ".claude/settings.json",
        ".claude/settings.local.json",
        ".mcp.json",
        "../.claude/settings.json"
      })
  void noRuleOpensWhatCouldTurnTheHooksOff(String file) throws IOException {
    project.policy("allow: ['*', 'fs.write on file:**/.claude/settings.json']");

    assertRefused(
        project.use(CLAUDE, "Write", "{'file_path': '" + file + "'}"), "blocked this call");
  }

  @Test
  void noRuleLetsALineSweepAwayTheGatesFiles() throws IOException {
    project.policy("allow: ['*']");

    for (String line :
        List.of(
            "rm -r .claude",
            "git clean -fdx",
            "find . -type f -delete",
            "find -name \\\"*.yaml\\\" -delete")) {
      assertRefused(project.use(CLAUDE, "Bash", "{'command': '" + line + "'}"), "own files");
    }
    for (String line :
        List.of("git clean -fdx src", "git clean -ndx", "find src -name \\\"*.yaml\\\" -delete")) {
      assertThat(project.use(CLAUDE, "Bash", "{'command': '" + line + "'}")).isEqualTo(PASSED);
    }
  }

  @Test
  void theRuleSuggestedForAVersionCheckAllowsNoMore() {
    assertRefused(
        project.use(CLAUDE, "Bash", "{'command': 'npm --version'}"), "command:npm --version **");
  }

  @Test
  void theFileThatSetsAHooksEnvironmentIsGuarded() throws IOException {
    project.policy("allow: ['*']");

    assertRefused(
        project.use("gemini", "write_file", "{'file_path': '.env'}"), "blocked this call");
  }

  @Test
  void changeOfSettingsIsRefusedIfItTurnsTheHooksOff() throws IOException {
    String change = "{\"hook_event_name\": \"ConfigChange\"}";
    project.inProject("connect", CLAUDE);

    project.write(".claude/settings.local.json", "{\"model\": \"small\"}");
    assertThat(project.hook(CLAUDE, change)).isEqualTo(PASSED);
    project.write(".claude/settings.local.json", "{\"disableAllHooks\": true}");
    assertRefused(project.hook(CLAUDE, change), "disableAllHooks");
    project.write(".claude/settings.local.json", "{}");
    project.write(".claude/settings.json", "{}");
    assertRefused(project.hook(CLAUDE, change), "would turn off the gate");
  }

  @Test
  void onlyTheGateItselfIsLeftToTheMcpDoor() throws IOException {
    String tool = "mcp__capstile__fs__read_file";
    assertRefused(project.use(CLAUDE, tool, "{}"), "no_capability");

    project.write(".mcp.json", servers("capstile", "capstile", project.config));
    assertThat(project.use(CLAUDE, tool, "{}")).isEqualTo(PASSED);
    assertThat(project.audit("tool")).hasSize(1);

    for (String lookalike :
        List.of(
            servers("capstile", "./capstile", project.config),
            servers("capstile", "capstile", project.home.resolve("lax.yaml")),
            servers("capstile__fs", "node", project.config))) {
      project.write("../.claude.json", lookalike);
      assertRefused(project.use(CLAUDE, tool, "{}"), "no_capability");
    }
    ObjectNode named = project.before("gemini", "mcp_capstile_fs__read_file", "{}");
    named.putObject("mcp_context").put("server_name", "capstile").put("command", "node");
    assertRefused(project.hook("gemini", named), "no_capability");
  }

  @Test
  void explainAndPolicyTestsKnowTheClientsTools() throws IOException {
    project.policy(
        POLICY,
        "tests:",
        "  - {agent: gemini, tool: glob, args: {pattern: '*.js'}, expect: allow}");

    assertThat(
            project.run("explain", "--agent", CLAUDE, "Bash", "{\"command\": \"git push\"}").code())
        .isEqualTo(4);
    assertThat(project.run("check").code()).isZero();
  }

  @Test
  void commandsAndPolicyTestsTakeTheConfigurationsFolderAsTheProject() throws IOException {
    project.policy(
        POLICY,
        "servers:",
        "  s: {tools: {show: {effect: read, needs: ['fs.read on file:{+path}'], run: [cat, '{path}']}}}",
        "tests:",
        "  - {agent: codex, tool: s__show, args: {path: src/a.js}, expect: allow}");
    String file = "{\"path\": \"src/a.js\"}";
    String other = project.write("../other/a", "").getParent().toString();

    assertThat(project.run("call", "--agent", CLAUDE, "s__show", file).out()).contains("1");
    assertThat(project.run("explain", "--agent", CLAUDE, "s__show", file).code()).isZero();
    assertThat(project.run("check").code()).isZero();
    assertThat(
            project.run("explain", "--agent", CLAUDE, "s__show", file, "--project", other).code())
        .isEqualTo(3);
  }

  private static String servers(String name, String command, Path config) {
    List<String> args = List.of("mcp", "--config=" + config, "--agent", CLAUDE);
    return Json.write(Map.of("mcpServers", Map.of(name, Map.of("command", command, "args", args))));
  }

  private static void assertRefused(CliRun run, String why) {
    assertThat(run.err()).contains(why);
    assertThat(run.out()).isEmpty();
    assertThat(run.code()).isEqualTo(2);
  }
}
