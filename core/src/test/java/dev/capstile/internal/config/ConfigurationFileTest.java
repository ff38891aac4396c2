package dev.capstile.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationFileTest {
  private static final String RULES = "version: 1\nagents:\n  a:\n    allow:\n";
  private static final String SAMPLE =
      """
      version: 1 # the only one
      environment: ${STAGE:-dev}
      deny: fs.* on file:**/.env
      roles:
        reader: {allow: [fs.read]}
      agents:
        zoë:
          roles: reader
          contract: strict
          ask:
            - cap: fs.write on file:./文書/**
              except: file:./文書/old/**
              expires_at: 2027-01-31
              environments: [dev]
              when: "!has(args.x)"
      """;

  @TempDir Path folder;

  @Test
  void anAgentsApproveInClientOverridesTheTopLevelOne(@TempDir Path home) throws IOException {
    String agents =
        "version: 1\nagents: {a: {}, b: {approve_in_client: false}, c: {approve_in_client: true}}\n";
    Path off = Files.writeString(home.resolve("off.yaml"), agents);
    Path on = Files.writeString(home.resolve("on.yaml"), agents + "approve_in_client: true\n");

    assertThat(ConfigurationFile.load(off, name -> null).agentsApprovedInClient())
        .containsExactly("c");
    assertThat(ConfigurationFile.load(on, name -> null).agentsApprovedInClient())
        .containsExactly("a", "c");
  }

  @Test
  void readsEveryPartOfAPolicy() throws IOException {
    PolicySpec policy = load(SAMPLE).policy();

    RuleSpec ask =
        new RuleSpec(
            Verdict.ASK,
            "fs.write on file:./文書/**",
            List.of("file:./文書/old/**"),
            Instant.parse("2027-01-31T00:00:00Z"),
            List.of("dev"),
            "!has(args.x)",
            List.of(),
            line(11));
    assertThat(policy)
        .isEqualTo(
            new PolicySpec(
                "dev",
                folder,
                List.of(RuleSpec.of(Verdict.DENY, "fs.* on file:**/.env", line(3))),
                Map.of("reader", List.of(RuleSpec.of(Verdict.ALLOW, "fs.read", line(5)))),
                List.of(new AgentSpec("zoë", List.of("reader"), List.of(ask), true, line(7)))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileSavedOnWindowsGivesTheSamePolicy(Charset charset) throws IOException {
    PolicySpec clean = load(SAMPLE).policy();

    Files.write(file(), ("\uFEFF" + SAMPLE.replace("\n", "\r\n")).getBytes(charset));

    assertThat(load().policy()).isEqualTo(clean);
  }

  @Test
  void anchorsMergeAndOwnKeysWin() throws IOException {
    String yaml =
        """
        version: 1
        x-base: &base {allow: [fs.read], deny: [fs.write]}
        agents:
          a: {allow: [git.read], <<: *base}
        """;

    assertThat(load(yaml).policy().agents().getFirst().rules())
        .extracting(RuleSpec::cap)
        .containsExactly("git.read", "fs.write");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("", 0, "the file is empty"),
        arguments("# only this\n---\n", 0, "the file is empty"),
        arguments("```yaml\nversion: 1\n```", 1, "Markdown fence"),
        arguments("version: 1\nstore:\u00A0a\ndeny: []", 2, "no-break space"),
        arguments("agents: {}", 1, "start the file with 'version: 1'"),
        arguments("version: 2\nnovel: 1", 1, "only 'version: 1'"),
        arguments("version: 1\nagnets: {}", 2, "unknown key 'agnets'; did you mean 'agents'?"),
        arguments("version: 1\ndeny: []\ndeny: []", 3, "duplicate key 'deny', first on line 2"),
        arguments("version: 1\nagents:\n\ta: hunter2", 3, "a tab"),
        arguments("version: 1\n---\ndeny: []", 3, "second YAML document"),
        arguments("version: 1\nenvironment: ${NOWHERE}", 2, "NOWHERE is not set"),
        arguments("version: 1\nenvironment: ${env:hunter2}", 2, "${NAME:-default}"),
        arguments("version: 1\nenvironment: \"hunter2\ndeny: []", 2, "never closed"),
        arguments("version: 1\nenvironment: \"C:\\Users\\hunter2\"", 2, "backslash"),
        arguments("version: 1\nenvironment: @hunter2", 2, "in quotes"),
        arguments("version: 1\nenvironment: a\0", 2, "U+0000"),
        arguments("version: 1\ndeny: [a on ${SECRET}]", 2, "between brackets"),
        arguments("version: 1\nagents: {a: {allow:hunter2}}", 2, "'allow...'"),
        arguments("version: 1\ndeny: " + "[".repeat(100_000), 2, "nested more than 64"),
        arguments(RULES + "      - *\n", 5, "unquoted *"),
        arguments(RULES + "      - * on *\n", 5, "unquoted *"),
        arguments(RULES + "      - **/x\n", 5, "unquoted *"),
        arguments(RULES + "      - *hunter2\n", 5, "unquoted *"),
        arguments(RULES + "      - fs.read on file: ./x\n", 5, "read a capability as a map"),
        arguments(RULES + "      - cap: a\n        when: !has(args.x) || true", 6, "unquoted !"),
        arguments(RULES + "      - cap: a\n        when:\n", 6, "'when' has no value"),
        arguments(RULES + "      - cap: a\n        expires: 1", 6, "did you mean 'expires_at'?"),
        arguments(RULES + "      - {cap: a, environments: []}", 5, "'environments' is empty"),
        arguments(RULES + "      - {cap: a, expires_at: 01/02/2027}", 5, "year-month-day"),
        arguments(RULES + "      - {cap: a, expires_at: 2027-02-30}", 5, "does not exist"),
        arguments(RULES + "      - {cap: a, expires_at: 2027-01-31 09:00}", 5, "add Z for UTC"),
        arguments(RULES + "      - {cap: a, expires_at: '${SECRET}'}", 5, "year-month-day"));
  }

  @ParameterizedTest(name = "{index}: {2}")
  @MethodSource("mistakes")
  void aMistakeNamesFileLineAndCauseButNoSecret(String yaml, int line, String cause) {
    assertThatThrownBy(() -> load(yaml).policy())
        .isInstanceOf(InvalidConfiguration.class)
        .hasMessageStartingWith(line(line) + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void aFileThatCannotBeReadSaysWhy() throws IOException {
    assertThatThrownBy(this::load).hasMessage(file() + ": the file does not exist");

    Files.writeString(file(), "version: 1 # café", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(this::load).hasMessageContaining("save it as UTF-8");

    assertThatThrownBy(() -> load("#".repeat(TextFiles.MAX_BYTES + 1)))
        .hasMessageContaining("larger than 8 MiB");
  }

  @Test
  void aliasesThatMultiplyAreRefused() {
    StringBuilder yaml = new StringBuilder("version: 1\nx-0: &a0 [x]\n");
    for (int i = 1; i < 60; i++) {
      yaml.append("x-%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }

    assertThatThrownBy(() -> load(yaml.toString())).hasMessageContaining("aliases expand");
  }

  @Test
  void theStoreIsFoundWithoutTheSecretsOfOtherSections() throws IOException {
    String yaml = "version: 1\naudit:\n  hash_key: ${A}\nservers:\n  s:\n    command: ${B}";

    assertThat(load(yaml).store())
        .isEqualTo(new StoreLocation.Sqlite(folder.resolve(".capstile/ledger.db")));
  }

  @Test
  void aKeyGivesTheSameHashInlineAndFromAFile() throws IOException {
    String expected = JsonHash.keyed("hunter2").of("x");
    Files.writeString(folder.resolve("key"), "\uFEFFhunter2\r\n");

    assertThat(load("version: 1\naudit:\n  hash_key: ${SECRET}").argsHash().of("x"))
        .isEqualTo(expected);
    assertThat(load("version: 1\naudit: {hash_key_file: key}").argsHash().of("x"))
        .isEqualTo(expected);
    assertThat(load("version: 1").argsHash()).isNull();
    assertThat(load("version: 1\naudit: {unsafe_unkeyed_hashes: true}").argsHash())
        .isSameAs(JsonHash.SHA_256);
    assertThatThrownBy(() -> load("version: 1\naudit: {hash_key: ''}").argsHash())
        .hasMessageContaining("the hash key is empty");
  }

  @Test
  void ownFilesCoverTheFileTheKeyAndTheLedger() throws IOException {
    folder = folder.toRealPath();

    assertThat(load("version: 1\nstore: a.db\naudit: {hash_key_file: key}").ownFiles())
        .containsAll(
            Stream.of("capstile.yaml", ".capstile", "key", "a.db", "a.db-wal", "a.db-shm")
                .map(folder::resolve)
                .toList());
  }

  private Path file() {
    return folder.resolve("capstile.yaml");
  }

  private Origin line(int line) {
    return new Origin(file().toString(), line);
  }

  private ConfigurationFile load(String yaml) throws IOException {
    Files.writeString(file(), yaml);
    return load();
  }

  private ConfigurationFile load() {
    return ConfigurationFile.load(file(), Map.of("SECRET", "hunter2")::get);
  }

  @Test
  void anEmptyVariableNeverWidensThePolicy() throws IOException {
    Path file = folder.resolve("capstile.yaml");
    Files.writeString(file, RULES + "      - fs.* on file:${PROJECT}/**\n");
    assertThatThrownBy(() -> ConfigurationFile.load(file, name -> "").policy())
        .hasMessageContaining(":5: the environment variable PROJECT is empty");

    Files.writeString(file, "version: 1\nenvironment: ${STAGE}\n");
    assertThat(ConfigurationFile.load(file, name -> "").policy().environment()).isNull();
  }
}
