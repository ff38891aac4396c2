package dev.capstile.app.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.insight.suggest.SecretFiles;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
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
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

final class InitCommandTest {
  private static final String ONLY_THE_DENIES = " " + SecretFiles.denies().size() + " rules";

  @TempDir Path folder;
  private Path config;

  @BeforeEach
  void makeProject() throws IOException {
    config = folder.resolve("capstile.yaml");
    Files.createDirectory(folder.resolve("docs"));
  }

  @Test
  void theStarterLoadsAndAllowsNothing() throws IOException {
    assertThat(CliRun.of("init", "-c", config).code()).isZero();

    assertThat(check()).endsWith("0 servers, 1 agent," + ONLY_THE_DENIES + ", 0 warnings");
    assertThat(folder.resolve(".capstile/.gitignore")).hasContent("*");
  }

  @Test
  void warnsOfAGitServerOnlyIfItsRepositoryMayHoldTheConfiguration() throws IOException {
    CliRun run =
        importing(
            ".mcp.json",
            """
        {"mcpServers": {
          "here": {"command": "uvx", "args": ["mcp-server-git", "--repository", "."]},
          "below": {"command": "uvx", "args": ["mcp-server-git", "--repository", "docs"]}}}
        """);

    assertThat(run.err()).contains("here cannot check out").doesNotContain("below cannot");
  }

  @Test
  void everySuggestedRuleMatchesSomeTool() throws IOException {
    importing(
        ".mcp.json",
        """
        {"mcpServers": {
          "a": {"command": "npx", "args": ["@modelcontextprotocol/server-filesystem@1.0", "docs"]},
          "b": {"command": "python", "args": ["-m", "mcp_server_git"]},
          "c": {"command": "docker", "args": ["run", "ghcr.io/github/github-mcp-server"]},
          "d": {"command": "/opt/bin/mcp-server-memory"},
          "e": {"command": "npx", "args": ["@playwright/mcp@latest"]},
          "f": {"command": "uvx mcp-server-fetch"},
          "g": {"command": "npx", "args": ["@other/server-filesystem"]},
          "h": {"command": "docker", "args": ["run", "mcp-server-filesystem", "/projects"]}}}
        """);
    assertThat(servers().valueStream().map(server -> server.path("profile").asString("")))
        .containsExactly("filesystem", "git", "github", "memory", "playwright", "fetch", "", "");
    assertThat(check()).contains(ONLY_THE_DENIES);
    assertThat(folder.resolve(".capstile/secrets"))
        .as("no package is taken for one")
        .doesNotExist();

    assertThat(config).content().contains("# - fs.read on file:./docs/**");
    Files.writeString(config, Files.readString(config).replace("# - ", "- "));
    assertThat(check()).doesNotContain(ONLY_THE_DENIES).endsWith("0 warnings");
  }

  @Test
  void aFilesystemServerThatUsedTheClientsRootsGetsTheProject() throws IOException {
    importing(".mcp.json", "{\"mcpServers\": {\"a\": {\"command\": \"mcp-server-filesystem\"}}}");
    assertServers("{a: {command: 'mcp-server-filesystem', roots: ['.'], profile: 'filesystem'}}");
  }

  @Test
  void neverReplacesAConfigurationOrASecret() throws IOException {
    String entry = "{\"mcpServers\": {\"a\": {\"command\": \"x\", \"env\": {\"KEY\": \"%s\"}}}}";
    importing(".mcp.json", entry.formatted("first"));
    String before = Files.readString(config);
    CliRun.of("init", "-c", config).assertRefused("exists already");
    assertThat(config).hasContent(before);

    Path other = folder.resolve("other.yaml");
    CliRun.of("init", "--from", write(".mcp.json", entry.formatted("second")), "-c", other)
        .assertRefused("holds another secret");
    assertThat(other).doesNotExist();
    assertThat(servers().at("/a/env/KEY").asString()).isEqualTo("first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'env': {'API_KEY': 'hunter'}",
        "'env': {'ANYTHING': ' hunter '}",
        "'env': {'DB': 'postgres://me:hunter@db/shop'}",
        "'args': ['--api-key', 'hunter']",
        "'args': ['--token=hunter']",
        "'args': ['-e', 'ANYTHING=hunter']",
        "'args': ['--header', 'Authorization: Bearer hunter']",
        "'args': ['postgres://me:hunter@db/shop']",
        "'args': ['Server=db;Pwd=hunter']",
        "'args': ['-c', 'exec server hunter']",
        "'args': ['sk-hunter']",
        "'args': ['hunter7Hq2mZ']",
        "'url': 'https://shop.example/mcp?k=hunter'",
        "'url': 'https://shop.example/s/hunter7Hq2mZ/mcp'",
        "'url': 'https://shop.example/mcp', 'headers': {'X-Shop': 'hunter'}"
      })
  void aSecretStaysOutOfTheYamlAndTheOutputYetReachesItsServer(String keys) throws IOException {
    String entry =
        ((keys.contains("url") ? "{" : "{'command': 'x', ") + keys + "}").replace('\'', '"');
    CliRun run =
        importing("claude_desktop_config.json", "{\"mcpServers\": {\"a\": " + entry + "}}");

    assertThat(Files.readString(config) + run.out() + run.err()).doesNotContain("hunter");
    assertThat(servers().path("a")).isEqualTo(Json.MAPPER.readTree(entry));
  }

  @Test
  void aUrlsPasswordBecomesAHeader() throws IOException {
    importing(".mcp.json", "{\"mcpServers\": {\"a\": {\"url\": \"https://me:p%40@a.example/\"}}}");
    assertServers("{a: {url: 'https://a.example/', headers: {Authorization: 'Basic bWU6cEA='}}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "~", "", "a: b #c", "é\u0085\"\\", "${HOME}", "$${x", "*a", "-"})
  void anyTextArrivesAsItWas(String text) throws IOException {
    Map<String, ?> server = Map.of("command", "x", "args", List.of(text));
    importing("claude_desktop_config.json", Json.write(Map.of("mcpServers", Map.of("a", server))));
    assertThat(servers().at("/a/args/0").asString()).isEqualTo(text);
  }

  @Test
  void claudeCodeKeepsItsVariablesAndItsRejectedServers() throws IOException {
    write(".claude/settings.local.json", "{\"disabledMcpjsonServers\": [\"b\"]}");
    CliRun run =
        importing(
            ".mcp.json",
            """
            {"mcpServers": {
              "a": {"command": "x", "args": ["${DIR:-docs}"], "env": {"KEY": "${KEY:-hunter}"}},
              "b": {"command": "docker", "args": ["run", "-e", "PROXY"]},
              "c": {"type": "http", "url": "https://c.example/mcp",
                    "oauth": {"clientId": "c", "callbackPort": 8765, "scopes": "read write"}},
              "capstile": {"command": "/opt/capstile", "args": ["mcp"]}}}
            """);

    assertServers(
        """
        {a: {command: 'x', args: ['docs'], env: {KEY: 'hunter'}},
         b: {enabled: false, command: 'docker', args: ['run', '-e', 'PROXY'], env: {PROXY: ''}},
         c: {url: 'https://c.example/mcp', oauth: {client_id: 'c',
             redirect_uri: 'http://localhost:8765/callback', scopes: ['read', 'write']}}}
        """);
    assertThat(servers(Map.of("KEY", "mine")).at("/a/env/KEY").asString()).isEqualTo("mine");
    assertThat(config).content().doesNotContain("hunter");
    assertThat(run.out()).contains("\"KEY\": \"${KEY:-}\"");
    assertThat(run.err()).contains("run `capstile login c`", "capstile: it is Capstile itself");
  }

  @Test
  void claudeCodesUserFileGivesItsOwnServersAndThisProjects() throws IOException {
    CliRun run =
        importing(
            "home/.claude.json",
            """
            {"mcpServers": {"a": {"command": "x"}}, "projects": {
              "%s": {"mcpServers": {"b": {"command": "y"}}, "disabledMcpServers": ["a"]},
              "/elsewhere": {"mcpServers": {"c": {"command": "z"}}}}}
            """
                .formatted(folder));
    assertServers("{a: {enabled: false, command: 'x'}, b: {command: 'y'}}");
    assertThat(run.err()).contains("/elsewhere were left");
  }

  @Test
  void anotherProjectsServerKeepsItsFolderAndItsEnvFile() throws IOException {
    write("web/.env", "# the shop\nexport KEY='hunter' # test\n");
    importing(
        "web/.cursor/mcp.json",
        """
        {"mcpServers": {"a": {"command": "./run", "args": ["${workspaceFolderBasename}"],
                              "envFile": "${workspaceFolder}/.env"}}}
        """);
    assertServers("{a: {command: './run', args: ['web'], cwd: './web', env: {KEY: 'hunter'}}}");
  }

  @Test
  void vsCodeWithCommentsCommasAndAByteOrderMarkPassesItsInputsOn() throws IOException {
    write(".capstile/secrets/input_gh_token", "unused");
    CliRun run =
        importing(".vscode/mcp.json", "\uFEFF" + sample("vscode.json").replace("\n", "\r\n"));

    JsonNode servers = servers(Map.of("input_gh_token", "t", "NEVER_SET_REGION", "eu"));
    assertThat(servers.propertyNames()).containsExactlyInAnyOrder("files", "GitHub-Remote", "old");
    assertThat(servers.at("/files/args/2").asString()).isEqualTo(folder + "/docs");
    assertThat(servers.at("/files/env/REGION").asString()).isEqualTo("eu");
    assertThat(servers.at("/GitHub-Remote/headers/Authorization").asString()).isEqualTo("Bearer t");
    JsonNode entry = Json.MAPPER.readTree(run.out()).at("/servers/capstile");
    assertThat(entry.at("/env/input_gh_token").asString()).isEqualTo("${input:gh-token}");
    assertThat(entry.at("/args/4").asString()).isEqualTo(config.toString());
    assertThat(run.err()).contains("Skipped open: it uses ${file}");
  }

  @Test
  void codexKeepsItsFiltersAndGetsItsEntryInToml() throws IOException {
    write(".capstile/secrets/NEVER_SET_TOKEN", "t");
    CliRun run = importing(".codex/config.toml", sample("codex.toml"));

    assertServers(
        """
        {git: {command: 'uvx', args: ['mcp-server-git', '--repository', '.', '${not expanded}'],
               cwd: './docs', env: {NEVER_SET_PROXY: ''}, profile: 'git', timeout: '91s',
               only_tools: ['git_status', 'git_log'], except_tools: ['git_log']},
         shop: {url: 'https://shop.example/mcp', headers: {Authorization: 'Bearer t'}},
         memory: {enabled: false, command: 'npx', profile: 'memory',
                  args: ['-y', '@modelcontextprotocol/server-memory']}}
        """);
    assertThat(new TomlMapper().readTree(run.out()).at("/mcp_servers/capstile/env_vars"))
        .hasToString("[\"NEVER_SET_PROXY\",\"NEVER_SET_TOKEN\"]");
  }

  @Test
  void zedsTwoFormsAreOneAndAnExtensionIsSkipped() throws IOException {
    CliRun run =
        importing(
            "zed/settings.json",
            """
            {"context_servers": {
              "a": {"command": {"path": "x", "args": ["y"], "env": null}, "settings": {}},
              "b": {"source": "custom", "command": "x", "args": ["y"]},
              "c": {"source": "extension", "settings": {}}}}
            """);
    assertServers("{a: {command: 'x', args: ['y']}, b: {command: 'x', args: ['y']}}");
    assertThat(run.out()).contains("\"context_servers\"");
    assertThat(run.err()).contains("Skipped c").doesNotContain("left out");
  }

  @Test
  void geminisTrustGrantsNothingAndItsUrlIsSse() throws IOException {
    CliRun run =
        importing(
            ".gemini/settings.json",
            """
            {"mcp": {"excluded": ["b"]}, "mcpServers": {
              "a": {"command": "x", "env": {"KEY": "$KEY"}, "trust": true, "includeTools": [], "z": 1},
              "b": {"httpUrl": "https://b.example/mcp", "excludeTools": ["drop"]},
              "c": {"url": "https://c.example/mcp"}}}
            """);
    assertServers(
        """
        {a: {command: 'x', env: {KEY: ''}, only_tools: []},
         b: {enabled: false, url: 'https://b.example/mcp', except_tools: ['drop']},
         c: {url: 'https://c.example/mcp'}}
        """);
    assertThat(check()).contains(ONLY_THE_DENIES);
    assertThat(run.out()).contains("\"KEY\": \"$KEY\"");
    assertThat(run.err()).contains("a was trusted", "left out: z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.json | {"mcpServers": hunter}  | a.json:1: this is not valid JSON
          a.toml | key = hunter            | a.toml:1: this is not valid TOML
          a.json | {"theme": "hunter"}     | lists no MCP servers
          a.json | {"mcpServers": {}}      | has no server to import
          """)
  void aFileOfNoUseIsRefusedUnquotedAndLeavesNothing(String name, String text, String cause)
      throws IOException {
    CliRun run = CliRun.of("init", "--from", write(name, text), "-c", config);
    run.assertRefused(cause);
    assertThat(run.err()).doesNotContain("hunter");
    assertThat(folder).isDirectoryNotContaining("glob:**capstile{,.yaml}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'url': 'https://a.example/mcp', 'headers': {'Authorization': 'Bearer ${env:NEVER_SET}'}",
        "'url': 'https://a.example/${env:NEVER_SET}/mcp'",
        "'url': '${env:NEVER_SET}'",
        "'url': 'https://a.example/mcp', 'auth': {'CLIENT_ID': '${env:NEVER_SET}'}"
      })
  void aRemoteServersVariableThatIsUnsetOrEmptyIsNamed(String entry) throws IOException {
    Path file =
        write(
            ".cursor/mcp.json", "{'mcpServers': {'a': {%s}}}".formatted(entry).replace('\'', '"'));
    CliRun init = CliRun.of("init", "--from", file, "-c", config);
    assertThat(init.code()).isZero();
    assertThat(init.err()).contains("NEVER_SET is not set");

    CliRun.of("check", "-c", config).assertRefused("NEVER_SET is not set");
    write(".capstile/secrets/NEVER_SET", "");
    CliRun.of("check", "-c", config).assertRefused("NEVER_SET, which is empty");
  }

  @Test
  void aFileWithNoKeyAroundItsServersHasItsFoldersFilledIn() throws IOException {
    importing(
        ".mcp.json",
        """
      {"a": {"command": "${CLAUDE_PLUGIN_ROOT}/run", "args": ["${CLAUDE_PROJECT_DIR:-.}/docs"],
             "cwd": "${HOME}/a"}}
      """);

    assertServers(
        "{a: {command: '%s/run', args: ['%1$s/docs'], cwd: '%s/a'}}"
            .formatted(folder, ClientFile.HOME));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"mcp\": %s}", "{\"mcp\": {\"servers\": %s}}"})
  void opencodeKeepsItsVariablesAndGetsItsOwnKindOfEntry(String wrapper) throws IOException {
    write("key.txt", "hunter\n");
    CliRun run =
        importing(
            "opencode.jsonc",
            wrapper.formatted(
                """
      {"a": {"type": "local", "command": ["x", "y"], "environment": {"K": "{env:NEVER_SET}"}},
       "b": {"type": "remote", "url": "https://b.example/mcp", "oauth": false, "enabled": false,
             "headers": {"Authorization": "Bearer {file:key.txt}"}}}
      """));

    assertServers(
        """
      {a: {command: 'x', args: ['y'], env: {K: ''}},
       b: {enabled: false, url: 'https://b.example/mcp', headers: {Authorization: 'Bearer hunter'}}}
      """);
    assertThat(config).content().contains("opencode:").doesNotContain("hunter");
    JsonNode entry = Json.MAPPER.readTree(run.out()).at("/mcp/capstile");
    assertThat(entry.at("/command/1").asString()).isEqualTo("mcp");
    assertThat(entry.at("/environment/NEVER_SET").asString()).isEqualTo("{env:NEVER_SET}");
  }

  @Test
  void aWholeLineAsTheCommandIsSplitAndAPathWithASpaceIsNot() throws IOException {
    write("bin/run", "");
    write("My Tools/run", "");
    importing(
        ".cursor/mcp.json",
        """
        {"mcpServers": {"a": {"command": "npx x --name \\"b c\\""}, "b": {"command": "./bin/run serve"},
          "c": {"command": "./later/run --stdio"}, "d": {"command": "./My Tools/run"},
          "e": {"command": "", "url": "https://e.example/mcp"}}}
        """);

    assertServers(
        """
        {a: {command: 'npx', args: ['x', '--name', 'b c']}, b: {command: './bin/run', args: ['serve']},
         c: {command: './later/run', args: ['--stdio']}, d: {command: './My Tools/run'},
         e: {url: 'https://e.example/mcp'}}
        """);
  }

  @Test
  void windsurfIsKnownByItsFileAndHasItsOwnKeyForAUrl() throws IOException {
    importing(
        "windsurf/mcp_config.json",
        "{\"mcpServers\": {\"a\": {\"serverUrl\": \"https://a.example/mcp\"}}}");

    assertServers("{a: {url: 'https://a.example/mcp'}}");
    assertThat(config).content().contains("windsurf:");
  }

  /** Imports a file, and asserts that it is unchanged and that the result is valid. */
  private CliRun importing(String name, String text) throws IOException {
    Path file = write(name, text);
    CliRun run = CliRun.of("init", "--from", file, "-c", config);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(Files.readString(file)).isEqualTo(text);
    check();
    return run;
  }

  private String check() {
    CliRun run = CliRun.of("check", "-c", config);
    assertThat(run.code()).as(run.err()).isZero();
    return run.out().replaceFirst("; policy.*\n", "");
  }

  private void assertServers(String expected) {
    var lenient =
        Json.MAPPER
            .reader()
            .withFeatures(
                JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES);
    assertThat(servers()).isEqualTo(lenient.readTree(expected));
  }

  private JsonNode servers() {
    return servers(Map.of());
  }

  /** The servers as the gate reads them in this environment. */
  private JsonNode servers(Map<String, String> env) {
    return Json.MAPPER.valueToTree(
        ConfigurationFile.load(config, env::get).root().require("servers").json());
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static String sample(String name) throws IOException {
    try (InputStream in = InitCommandTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
