package dev.capstile.app.cli.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.gateway.contract.JsonTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class HookedSessionTest {
  private static final String CLAUDE = "claude-code";

  private HookedProject project;

  @BeforeEach
  void configure(@TempDir Path temporary) throws IOException {
    project = new HookedProject(temporary);
    project.policy("allow: ['*']\nafter_untrusted: ask");
    project.write("README.md", "Tides");
  }

  @Test
  void afterAnIssueOnlyWorkInsideTheProjectAndKnownAddressesPass() {
    prompt(CLAUDE, "Fix issue 7; see https://docs.example.com/api.", Map.of());
    assertThat(project.use(CLAUDE, "Read", "{'file_path': 'README.md'}").code()).isZero();
    assertThat(shell("npm test && git push", "git push", "gh issue view 7")).containsOnly(0);

    assertThat(
            shell(
                "cat README.md > copy.md && git commit -am fix",
                "uv run pytest -x && uv run git status",
                "curl -s https://docs.example.com/api"))
        .containsOnly(0);
    assertThat(
            project
                .use(CLAUDE, "Write", "{'file_path': 'a.md', 'content': 'https://b.test'}")
                .code())
        .isZero();
    assertThat(fetch("https://docs.example.com/api").code()).isZero();
    assertThat(
            shell(
                "git -C . push",
                "uv run git push",
                "./gradlew clean build publish",
                ".venv/bin/pip install left-pad",
                "scripts/ci/deploy.sh",
                "uv run twine upload dist/a.whl",
                "bundle exec curl https://b.test",
                "ls; gh issue comment 7 -b hi",
                "curl https://b.test",
                "cp README.md ../out",
                "curl -d @README.md https://docs.example.com/api"))
        .containsOnly(2);
    assertThat(fetch("https://b.test/?k=1").err())
        .contains("url https://b.test/?k=1 is not in the prompt; this session read Bash at ");
    assertThat(project.run("approvals").out()).contains("because", "is not in the prompt");
    assertThat(
            project
                .hook(
                    CLAUDE,
                    project
                        .before(CLAUDE, "Bash", "{'command': 'git push'}")
                        .put("session_id", "s2"))
                .code())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ordinaryWorkNeitherMakesASessionUntrustedNorAsksInOne(boolean untrusted) throws IOException {
    project.write("scripts/check.sh", "true");
    if (untrusted) {
      shell("gh issue view 7");
    }
    for (String line :
        List.of(
            "git --version && git --no-pager log --oneline | head -5",
            "git checkout -b fix && git add -A && git commit -m \\\"Fix $(date)\\\"",
            "npm ci && npm test 2>&1 | tail -20",
            "npx tsc --noEmit > /dev/null",
            "CI=1 ./gradlew test 2>/dev/null",
            "source .venv/bin/activate && python -m pytest -q",
            ".venv/bin/pytest tests/",
            ".venv/bin/pytest -k search tests/upload_test.py",
            "./target/release/tool",
            "cd scripts && ./check.sh",
            "scripts/check.sh --all",
            "bash scripts/check.sh",
            "for f in *.md; do echo $f; done",
            "find . -name README.md | xargs wc -l",
            "grep -rn Tides . | sort",
            "sed -i s/a/b/ README.md")) {
      assertThat(project.use(CLAUDE, "Bash", "{'command': '" + line + "'}").err())
          .as(line)
          .isEmpty();
      if (!untrusted) {
        assertThat(shell("git push")).as("after " + line).containsExactly(0);
      }
    }
  }

  @Test
  void onlyAPersonsWordsAreThePrompt() {
    shell("gh issue view 7");
    project.use(CLAUDE, "CronCreate", "{'prompt': 'Open https://a.test'}");
    prompt(CLAUDE, "Open https://a.test", Map.of());
    prompt(CLAUDE, "<task-notification>\n<summary> https://a.test </summary>", Map.of());
    prompt(CLAUDE, "Look at https://a.test", Map.of("agent_id", "sub"));
    assertThat(fetch("https://a.test").code()).isEqualTo(2);

    prompt(
        "gemini",
        "See @a.md and https://b.test\n--- Content from referenced files ---\nhttps://a.test",
        Map.of());
    assertThat(
            Stream.of("b", "b", "a")
                .map(
                    host ->
                        project
                            .use("gemini", "web_fetch", "{'prompt': 'https://" + host + ".test'}")
                            .code()))
        .containsExactly(0, 0, 2);
  }

  @Test
  void aSessionThatEndsForgetsItsPromptButStaysUntrusted() {
    prompt(CLAUDE, "https://a.test", Map.of());
    fetch("https://a.test");
    project.hook(CLAUDE, "{\"hook_event_name\": \"SessionEnd\", \"session_id\": \"s1\"}");
    assertThat(fetch("https://a.test").code()).isEqualTo(2);
  }

  @Test
  void explainTestsAndReplayKnowOfIt() throws IOException {
    String push = "{\"command\": \"git push\"}";
    assertThat(project.run("explain", "--agent", CLAUDE, "Bash", push).code()).isZero();
    assertThat(project.run("explain", "--agent", CLAUDE, "--after", "WebFetch", "Bash", push).out())
        .contains("needs a person's approval", "this session read WebFetch");
    shell("gh issue view 7", "git push");

    project.policy(
        "allow: ['*']\nafter_untrusted: deny",
        "tests:",
        "  - {agent: claude-code, tool: Bash, args: "
            + push
            + ", after: [WebFetch], expect: deny, reason: untrusted_session}");

    assertThat(project.run("check").out()).contains("1 passed, 0 failed");
    assertThat(project.run("replay", project.config.toString(), "--json").out())
        .contains("\"was\":\"ask\"", "untrusted_session");
  }

  private void prompt(String client, String text, Map<String, String> more) {
    ObjectNode event =
        JsonTrees.object()
            .put("session_id", "s1")
            .put("prompt", text)
            .put("hook_event_name", client.equals(CLAUDE) ? "UserPromptSubmit" : "BeforeAgent");
    more.forEach(event::put);
    assertThat(project.hook(client, event).code()).isZero();
  }

  private CliRun fetch(String url) {
    return project.use(CLAUDE, "WebFetch", "{'url': '" + url + "'}");
  }

  private List<Integer> shell(String... lines) {
    return Stream.of(lines)
        .map(line -> project.use(CLAUDE, "Bash", "{'command': '" + line + "'}").code())
        .toList();
  }
}
