package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A deny or ask of a file holds whichever server reaches the file. */
@Tag("process")
final class DeniedFilesTest {

  @TempDir Path folder;
  private Path repo;

  @BeforeEach
  void setUp() throws IOException {
    repo = folder.resolve("repo");
    for (String file : List.of(".env", "README.md", "src/a.py", "deploy/.env", "hr/pay.csv")) {
      Files.createDirectories(repo.resolve(file).getParent());
      Files.writeString(repo.resolve(file), "text");
    }
    Files.createSymbolicLink(repo.resolve("settings"), repo.resolve(".env"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          fs__read_text_file => {path: .env} => deny
          fs__read_text_file => {path: settings} => deny
          fs__read_multiple_files => {paths: [README.md, src/../.env]} => deny
          fs__move_file => {source: deploy, destination: out} => deny
          fs__read_text_file => {path: hr/pay.csv} => ask
          fs__read_text_file => {path: README.md} => allow
          fs__list_directory => {path: .} => allow
          fs__later_tool => {path: .env} => deny
          git__git_add => {repo_path: repo, files: [.env]} => deny
          git__git_add => {repo_path: repo, files: ['REPO/.env']} => deny
          git__git_add => {repo_path: repo, files: [deploy]} => deny
          git__git_add => {repo_path: repo, files: [.]} => deny
          git__git_add => {repo_path: repo, files: ['.e*']} => deny
          git__git_add => {repo_path: repo, files: [':/']} => deny
          git__git_add => {repo_path: repo, files: [hr]} => ask
          git__git_add => {repo_path: repo, files: [README.md, src]} => allow
          git__git_commit => {repo_path: repo, message: Ignore .env} => allow
          git__git_log => {repo_path: repo} => allow
          git__git_show => {repo_path: repo, revision: 'HEAD~9'} => deny
          bare__git_add => {repo_path: repo, files: [.env]} => deny
          bare__git_add => {repo_path: repo, files: [README.md]} => allow
          other__attach => {path: repo/.env} => deny
          other__attach => {path: repo/README.md} => allow
          other__cat => {what: .env} => deny
          other__cat => {job: {uri: 'file://REPO/%2Eenv'}} => deny
          other__cat => {fileName: src/.env} => deny
          other__cat => {dir: hr, name: pay.csv} => ask
          other__grep => {path: deploy} => deny
          other__grep => {path: src, pattern: hr} => allow
          other__size => {path: deploy} => allow
          """)
  void theRuleBindsTheCall(String tool, String args, String expected) throws IOException {
    assertDecided(tool, args.replace("REPO", repo.toString()), expected);
  }

  @Test
  void aDeniedLinkCoversTheFileThatItLeadsTo() throws IOException {
    Files.delete(repo.resolve(".env"));
    Files.createSymbolicLink(repo.resolve(".env"), Path.of("src/a.py"));

    assertDecided("fs__read_text_file", "{path: src/a.py}", "deny");
    assertDecided("fs__read_text_file", "{path: README.md}", "allow");
  }

  @Test
  void aDiffIsBlockedOnceGitTracksADeniedFile() throws Exception {
    git("init");
    assertDecided("git__git_diff_staged", "{repo_path: repo}", "allow");
    git("add", "README.md", "src");
    git("add", "--intent-to-add", "settings");
    assertDecided("git__git_diff_staged", "{repo_path: repo}", "allow");
    assertDecided("git__git_checkout", "{repo_path: repo, branch_name: b}", "allow");

    git("add", "deploy");
    assertDecided("git__git_diff_staged", "{repo_path: repo}", "deny");
    assertDecided("git__git_diff_unstaged", "{repo_path: repo}", "deny");
    git("update-index", "--split-index");
    assertDecided("git__git_diff_staged", "{repo_path: repo}", "deny");
  }

  private void git(String... args) throws Exception {
    Process git =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(args)).toList())
            .directory(repo.toFile())
            .start();
    assertThat(git.waitFor()).isZero();
  }

  private void assertDecided(String tool, String args, String expected) throws IOException {
    String verdict = expected.equals("deny") ? "deny, reason: denied_by_rule" : expected;
    Path config =
        Files.writeString(
            folder.resolve("capstile.yaml"),
            """
      version: 1
      deny: ["fs.* on file:**/.env"]
      servers:
        fs: {command: npx, args: [-y, "@modelcontextprotocol/server-filesystem", ./repo]}
        git: {command: uvx, args: [mcp-server-git], profile: git}
        bare: {command: uvx, args: [mcp-server-git]}
        other:
          command: other-server
          args: [./repo]
          tools:
            attach: {needs: ["mail.send on file:{+path}"]}
            size: {reaches: []}
      agents:
        a:
          allow: [tool.*, git.*, mail.send]
          ask: ["fs.read on file:./repo/hr"]
      tests:
        - {agent: a, tool: %s, args: %s, expect: %s}
      """
                .formatted(tool, args, verdict));
    CliRun run = CliRun.of("-c", config, "check");

    assertThat(run.code()).as(run.out() + run.err()).isZero();
  }
}
