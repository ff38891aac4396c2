package dev.capstile.gateway.upstream.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.mapping.Effect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The git, memory, Playwright and fetch profiles, and a user's own. */
class ProfilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git_diff",
        "git_diff_staged",
        "git_diff_unstaged",
        "git_show",
        "git_checkout",
        "git_add"
      })
  void gitToolThatTouchesATreeIsBoundByADenyOfAnyFileInIt(String tool) throws IOException {
    ProfileFixture git =
        ProfileFixture.of(
            folder, "git", "{allow: ['git.* on file:./**'], deny: ['git.* on file:./web/.env']}");
    assertThat(git.answer(tool, "{'repo_path': 'docs', 'files': ['.']}")).isEqualTo("allow");
    assertThat(git.answer(tool, "{'repo_path': 'web', 'files': ['*']}"))
        .isEqualTo("denied_by_rule");
    assertThat(git.answer(tool, "{'repo_path': 'web/.git'}")).isEqualTo("out_of_scope");
    assertThat(git.answer(tool, "{'repo_path': 'web${EMPTY}'}")).isEqualTo("invalid_arguments");
    assertThat(git.answer("git_status", "{'repo_path': 'web'}")).isEqualTo("allow");
  }

  @Test
  void gitCannotShowOrReplaceAConfigurationInItsRepository() throws IOException {
    ProfileFixture git = ProfileFixture.of(folder, "git", "allow: ['*']");
    assertThat(git.answer("git_show", "{'repo_path': '.'}")).isEqualTo("denied_by_rule");
    assertThat(git.answer("git_checkout", "{'repo_path': '.'}")).isEqualTo("denied_by_rule");
    assertThat(git.answer("git_log", "{'repo_path': '.'}")).isEqualTo("allow");
  }

  @Test
  void memoryScopesByEntityAndTakesOneWriteAtATime() throws IOException {
    ProfileFixture memory =
        ProfileFixture.of(folder, "memory", "allow: ['memory.* on entity:team/**']");
    assertThat(memory.server().serialWrites()).isTrue();
    assertThat(memory.answer("open_nodes", "{'names': ['team/a']}")).isEqualTo("allow");
    assertThat(memory.answer("create_entities", "{'entities': [{'name': 'team/a'}]}"))
        .isEqualTo("allow");
    Map.of(
            "read_graph", "{}",
            "search_nodes", "{'query': 'team/'}",
            "open_nodes", "{'names': ['team/a', 'b']}",
            "create_entities", "{'entities': [{'name': 'b'}]}",
            "delete_entities", "{'entityNames': ['b']}",
            "add_observations", "{'observations': [{'entityName': 'b'}]}",
            "delete_observations", "{'deletions': [{'entityName': 'b'}]}",
            "create_relations", "{'relations': [{'from': 'team/a', 'to': 'b'}]}",
            "delete_relations", "{'relations': [{'from': 'b', 'to': 'team/a'}]}")
        .forEach(
            (tool, args) ->
                assertThat(memory.answer(tool, args)).as(tool).isEqualTo("out_of_scope"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "browser_snapshot",
        "browser_take_screenshot",
        "browser_find",
        "browser_console_messages",
        "browser_network_requests",
        "browser_network_request"
      })
  void playwrightsReadWithAFilenameIsAWriteOfThatFile(String tool) throws Exception {
    ProfileFixture browser =
        ProfileFixture.of(
            folder, "playwright", "allow: [browser.read, 'fs.write on file:./out/**']");
    assertThat(browser.demand(tool, Map.of()).effect()).isEqualTo(Effect.READ);
    assertThat(browser.demand(tool, Map.of("filename", "out/a")).effect()).isEqualTo(Effect.WRITE);
    assertThat(browser.answer(tool, "{}")).isEqualTo("allow");
    assertThat(browser.answer(tool, "{'filename': 'out/a'}")).isEqualTo("allow");
    assertThat(browser.answer(tool, "{'filename': 'out/../a'}")).isEqualTo("out_of_scope");
    assertThat(browser.answer(tool, "{'filename': 'out/.mcp.json'}")).isEqualTo("out_of_scope");
    assertThat(browser.answer(tool, "{'filename': 'capstile.yaml'}")).isEqualTo("denied_by_rule");
  }

  @Test
  void playwrightsCodeAndUploadsGetAroundNoRuleOnFilesOrAddresses() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("web")).resolve(".env"), "");
    ProfileFixture files =
        ProfileFixture.of(folder, "playwright", "{allow: ['*'], deny: ['fs.* on file:**/.env']}");
    assertThat(files.answer("browser_run_code_unsafe", "{'code': '1'}"))
        .isEqualTo("denied_by_rule");
    assertThat(files.answer("browser_file_upload", "{'paths': ['web']}"))
        .isEqualTo("denied_by_rule");
    assertThat(files.answer("browser_drop", "{'paths': ['web/.env']}")).isEqualTo("denied_by_rule");
    assertThat(files.answer("browser_navigate", "{'url': 'file:///web/.env'}"))
        .isEqualTo("invalid_arguments");

    ProfileFixture sites =
        ProfileFixture.of(
            folder,
            "playwright",
            "allow: [browser.*, web.follow, 'web.open on url:https://a.example/**']");
    for (String tool : List.of("browser_navigate", "browser_tabs")) {
      assertThat(sites.answer(tool, "{'url': 'https://a.example/x'}")).isEqualTo("allow");
      assertThat(sites.answer(tool, "{'url': 'https://b.example/'}")).isEqualTo("out_of_scope");
    }
    assertThat(sites.answer("browser_evaluate", "{'function': '1'}")).isEqualTo("out_of_scope");
  }

  @Test
  void fetchPassesOnlyForWhoeverMayBeRedirectedAnywhere() throws IOException {
    String open = "'web.open on url:https://a.example/**'";
    assertThat(fetch("allow: [" + open + "]")).isEqualTo("no_capability");
    assertThat(fetch("allow: [" + open + ", web.follow]")).isEqualTo("allow");
    assertThat(fetch("{allow: [web.*], deny: ['web.* on url:https://b.example/**']}"))
        .isEqualTo("denied_by_rule");
  }

  @ParameterizedTest
  @CsvSource({
    "/projects/team%2Fapp, allow",
    "/projects/team%2Fapp/files/src%2Fmain, allow",
    "/admin%2fusers, denied_by_rule",
    "/%2Fadmin, denied_by_rule",
    "/projects/team%2Fapp/variables, denied_by_rule",
    "/projects/team%2Fapp/files/keys%2Fprod, denied_by_rule",
    "/projects/team%2Fvault/files, denied_by_rule",
    "/projects/team/vault, denied_by_rule",
    "/projects%2F..%2Fadmin, invalid_arguments"
  })
  void anEncodedSlashIsAllowedAndADenyHoldsHoweverItIsRead(String path, String expected)
      throws IOException {
    String rules =
        """
        {allow: ['web.open on url:https://a.example/**', web.follow],
         deny: ['web.open on url:https://a.example/admin',
           'web.open on url:https://a.example/projects/*/variables',
           'web.open on url:https://a.example/projects/*/files/keys%2Fprod',
           'web.open on url:https://a.example/projects/team%2Fvault']}""";
    ProfileFixture fetch = ProfileFixture.of(folder, "fetch", rules.replace('\n', ' '));

    assertThat(fetch.answer("fetch", "{'url': 'https://a.example" + path + "'}"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "team/app, allow",
    "team/vault, denied_by_rule",
    "admin/x, denied_by_rule",
    "team/old, denied_by_rule",
    "team/../admin, invalid_arguments"
  })
  void soIsASlashInOneNameOfAPath(String id, String expected) throws IOException {
    Files.writeString(
        folder.resolve("api.yaml"),
        "tools: {issues: {needs: ['api.read on url:https://a.example/projects/{id}/issues']}}");
    String rules =
        """
        {allow: ['api.read on url:https://a.example/**'],
         deny: ['api.read on url:https://a.example/projects/admin',
           'api.read on url:https://a.example/projects/*ld/issues',
           'api.read on url:https://a.example/projects/team%2Fvault']}""";
    ProfileFixture api = ProfileFixture.of(folder, "./api.yaml", rules.replace('\n', ' '));

    assertThat(api.answer("issues", "{'id': '" + id + "'}")).isEqualTo(expected);
  }

  @Test
  void fetchsPromptAndGitHubsResourcesNeedWhatTheirToolsDo() throws IOException {
    assertThat(ProfileFixture.of(folder, "fetch", "{}").server().promptNeeds())
        .extracting("cap")
        .containsExactly("web.open", "web.follow");
    assertThat(ProfileFixture.of(folder, "GitHub", "{}").server().resourceNeeds())
        .extracting("cap")
        .containsExactly("github.read");
  }

  @Test
  void ownProfileAddsToAShippedOne() throws IOException {
    Files.writeString(
        folder.resolve("mine.yaml"),
        """
        extends: filesystem
        guarded: {fs.write: [Makefile]}
        refuse: [{when: "has(args.force)", because: never force}]
        tools:
          touch: {needs: ["fs.write on file:{+path}"]}
          read_file: {needs: [legacy]}
        """);
    ProfileFixture mine = ProfileFixture.of(folder, "mine.yaml", "allow: ['fs.* on file:./**']");
    assertThat(mine.answer("touch", "{'path': 'a'}")).isEqualTo("allow");
    assertThat(mine.answer("write_file", "{'path': 'a'}")).isEqualTo("allow");
    assertThat(mine.answer("read_file", "{'path': 'a'}")).isEqualTo("no_capability");
    assertThat(mine.answer("touch", "{'path': '.mcp.json'}")).isEqualTo("out_of_scope");
    assertThat(mine.answer("write_file", "{'path': 'Makefile'}")).isEqualTo("out_of_scope");
    assertThat(mine.answer("write_file", "{'path': 'a', 'force': 1}"))
        .isEqualTo("invalid_arguments");
  }

  @Test
  void mistakeInAnOwnProfileIsFoundAtLoadWithItsLine() throws IOException {
    for (var mistake :
        Map.of(
                "extends: gihub",
                "no profile is named 'gihub'",
                "extends: mine.yaml",
                "only a shipped profile",
                "resource_needs: ['a on b:c']",
                "with no scope",
                "refuse: [{when: 'true'}]",
                "because",
                "tools: {t: {needs: [{cap: a, whole: true}]}}",
                "with a scope")
            .entrySet()) {
      Files.writeString(folder.resolve("mine.yaml"), "\n" + mistake.getKey());
      assertThatThrownBy(() -> ProfileFixture.of(folder, "mine.yaml", "{}"))
          .hasMessageContainingAll("mine.yaml:2: ", mistake.getValue());
    }
  }

  private String fetch(String rules) throws IOException {
    return ProfileFixture.of(folder, "fetch", rules)
        .answer("fetch", "{'url': 'https://a.example/x'}");
  }

  @Test
  @Tag("process")
  void gitWorksBesideTheConfigurationButNeverOpensIt() throws Exception {
    ProfileFixture git = ProfileFixture.of(folder, "git", "{allow: ['git.* on file:./**']}");
    runGit("init", "-q");
    String here = "{'repo_path': '.', 'files': ['%s']}";

    for (String tool : List.of("git_diff_unstaged", "git_diff_staged", "git_add", "git_commit")) {
      assertThat(git.answer(tool, here.formatted("a.txt"))).as(tool).isEqualTo("allow");
    }
    for (String tool : List.of("git_show", "git_diff", "git_checkout")) {
      assertThat(git.answer(tool, here.formatted("a.txt"))).as(tool).isEqualTo("denied_by_rule");
    }
    for (String files :
        List.of(
            ".",
            "*.yaml",
            ":/",
            "capstile.yaml",
            ".capstile/secrets/KEY",
            "x/../capstile.yaml",
            folder + "/capstile.yaml")) {
      assertThat(git.answer("git_add", here.formatted(files)))
          .as(files)
          .isEqualTo("denied_by_rule");
    }
    runGit("add", "capstile.yaml");
    assertThat(git.answer("git_diff_staged", here)).isEqualTo("denied_by_rule");
  }

  private void runGit(String... words) throws Exception {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(words)).toList();
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
  }
}
