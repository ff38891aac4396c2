package dev.capstile.app.cli.learn;

import static dev.capstile.app.cli.learn.AuditHistoryFixture.call;
import static dev.capstile.app.cli.learn.AuditHistoryFixture.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.app.cli.CliRun;
import dev.capstile.call.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestCommandTest {
  private static final String FULL_ACCESS = "agents:\n  a:\n    allow:\n      - '* on *'\n";

  @TempDir Path folder;
  AuditHistoryFixture office;

  @BeforeEach
  void open() {
    office = new AuditHistoryFixture(folder);
  }

  @Test
  void aFullAccessAgentKeepsItsWorkAndLosesTheRest() throws IOException {
    office.work(
        FULL_ACCESS,
        gate -> {
          read(gate, "team/a", "team/b", "team/c", "handbook");
          call(gate, "write", Map.of("doc", "drafts/one"));
          Stream.of("a", "b%3F", "c")
              .forEach(
                  page -> call(gate, "fetch", Map.of("url", "https://example.com/docs/" + page)));
          Stream.of("git log -1", "git log -2", "ls")
              .forEach(line -> call(gate, "run", Map.of("line", line)));
        });

    String suggested = office.suggestion();

    assertThat(suggested)
        .contains("# capstile suggest: learnt from 11 calls, from ")
        .endsWith(
            """
        allow:
          - "doc.read on doc:handbook"
          - "doc.read on doc:team/*"
          - "doc.write on doc:drafts/one"
          - "shell.run on command:git/log/**"
          - "shell.run on command:ls"
          - "web.read on url:https://example.com/docs/*"
    """);
    Files.writeString(office.config(), suggested);
    office.work(
        gate -> {
          assertThat(call(gate, "read", Map.of("doc", "team/d"))).isEqualTo("success");
          assertThat(
                  List.of(
                      call(gate, "read", Map.of("doc", "payroll")),
                      call(gate, "write", Map.of("doc", "drafts/two")),
                      call(gate, "run", Map.of("line", "git push")),
                      call(gate, "fetch", Map.of("url", "https://example.org/docs/a"))))
              .containsOnly("out_of_scope");
        });
  }

  @Test
  void filesWidenToTheirFolderAndThePartsOfALineToTheirSubcommand() throws IOException {
    office.work(
        FULL_ACCESS,
        gate -> {
          Stream.of("src/a/one", "src/b/two", "notes").forEach(name -> open(gate, name));
          call(gate, "run", Map.of("line", "git -C web status && npm test -- Hunter2 2>&1"));
        });

    assertThat(office.run("audit").out())
        .contains("/src/a/one", "command:git/status, command:npm/test/…")
        .doesNotContain("Hunter2");
    assertThat(office.suggestion())
        .endsWith(
            """
        allow:
          - "fs.write on file:./notes"
          - "fs.write on file:./src/**"
          - "shell.run on command:git/status/**"
          - "shell.run on command:npm/test/**"
    """);
  }

  @Test
  void shippedRolesAreKeptAndCanBePrinted() throws IOException {
    office.work(
        "agents:\n  a:\n    roles: [builtin:coding]\n",
        gate -> assertThat(call(gate, "run", Map.of("line", "ls"))).isEqualTo("success"));

    assertThat(office.suggestion()).contains("builtin:coding").doesNotContain("command:");
    assertThat(office.run("report").out()).doesNotContain("builtin:");
    assertThat(office.run("check").code()).isZero();
    assertThat(office.run("roles").out()).contains("builtin:read-only:", "file:**/.env");
    assertThat(office.run("roles", "other").err()).contains("builtin:no-secrets");
  }

  @Test
  void secretsThatOnlyObserveModeLetThroughAreNotLearnt() throws IOException {
    office.work(
        "agents:\n  a:\n    mode: observe\n    allow: [fs.write on file:./certs/**]\n",
        gate -> {
          Stream.of(".env", "app/.env.local", "app/a", "app/b", "app/c", "certs/ca.pem")
              .forEach(name -> assertThat(open(gate, name)).isEqualTo("success"));
          call(gate, "run", Map.of("line", "cat app/.env"));
        });

    CliRun run = office.run("suggest");

    assertThat(run.out()).doesNotContain("file:./.env", ".env.local", "command:cat");
    assertThat(run.err()).contains("file:./.env", "file:./app/.env.local", "file:./certs/ca.pem");
    Files.writeString(office.config(), run.out());
    office.work(
        gate -> {
          assertThat(Stream.of("app/d", "app/.env.example", "certs/ca.pem").map(n -> open(gate, n)))
              .containsOnly("success");
          assertThat(Stream.of(".env", "app/.env.local", "app/new.pem").map(n -> open(gate, n)))
              .containsOnly("denied_by_rule");
        });
    assertThat(office.run("suggest").out()).containsOnlyOnce("file:**/.envrc");
  }

  private String open(Harness gate, String name) {
    return call(gate, "open", Map.of("path", folder.resolve(name).toString()));
  }

  @Test
  void eachOfManyAgentsGetsItsOwnRules() throws IOException {
    List<String> ids = IntStream.range(0, 400).mapToObj(i -> "a" + i).toList();
    office.work(
        ids.stream()
            .map(id -> "  " + id + ": {mode: observe, roles: [staff]}\n")
            .collect(joining("", "roles:\n  staff: {allow: [doc.read]}\nagents:\n", "")),
        gate ->
            ids.parallelStream()
                .forEach(id -> call(gate, Caller.agent(id), Call.of("read", Map.of("doc", id)))));

    String suggested = office.suggestion().replaceAll("(?m) *#.*$", "").replace("\n\n", "\n");

    assertThat(suggested)
        .endsWith(
            ids.stream()
                .map("  %1$s:\n    allow:\n      - \"doc.read on doc:%1$s\"\n"::formatted)
                .collect(joining()));
  }

  @Test
  void termsCommentsVariablesAndSharedRolesStay() throws IOException {
    String roles =
        """
    roles:
      staff: # shared
        allow: [doc.read on doc:team/**]
        deny: ['doc.* on doc:${NO_SUCH_NAME:-secret}']
    """;
    String kept =
        """
          # Their own.
          - doc.write on doc:{call.actorId}/**
          - doc.write on doc:${NO_SUCH_NAME:-home}/** # varies
          - {cap: web.read, limit: 5 per day}
    """;
    String own =
        """
          - doc.write on doc:unused/**
          - cap: doc.write on doc:orders/**
            when: args.n < 5
            expires_at: 2999-01-01
      b: {roles: [staff]}
    """;
    office.work(
        roles + "agents:\n  a:\n    roles: [staff]\n    allow:\n" + kept + own,
        gate -> {
          read(gate, "team/a");
          Stream.of("ana/x", "home/x", "orders/1")
              .forEach(doc -> call(gate, "write", Map.of("doc", doc, "n", 1)));
        });

    assertThat(office.suggestion())
        .contains(roles)
        .endsWith(
            kept
                + """
          - {cap: "doc.write on doc:orders/1", when: "args.n < 5", expires_at: 2999-01-01}
          - "doc.read on doc:team/a" # from the role staff
        deny:
          - "doc.* on doc:${NO_SUCH_NAME:-secret}" # from the role staff
      b: {roles: [staff]}
    """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "agents: {a: {allow: ['*']}, b: {allow: ['*']}}",
        "agents:\r\n  a:\r\n    allow:\r\n    - '*'\r\n  b:\r\n    allow: '*'\r\n",
        "agents:\n  a:\n    allow: &all\n      - '*'\n  b:\n    allow: *all\n",
        "agents:\n  b: &all\n    allow: ['*']\n  a: *all\n",
        "x-all: &all {allow: ['*']}\nagents:\n  a:\n    <<: *all\n    contract: strict\n  b: *all\n",
        "agents:\n  'a':\n    allow: [\n      '*',\n    ]\n  b:\n    allow:\n      -\n        cap: '*'\n"
      })
  void anyLayoutIsNarrowedAndNoOtherAgentIs(String layout) throws IOException {
    office.work(layout, gate -> read(gate, "x"));

    Files.writeString(office.config(), office.suggestion());

    office.work(
        gate ->
            assertThat(
                    Stream.of("a", "b")
                        .map(
                            agent ->
                                call(
                                    gate,
                                    Caller.agent(agent),
                                    Call.of("read", Map.of("doc", "y")))))
                .containsExactly("out_of_scope", "success"));
  }

  @Test
  void declaredToolsOfEveryKindAreReadWithoutTheirSecrets() throws IOException {
    String servers =
        """
        servers:
          local:
            tools:
              log: {run: [echo, "{doc}"], description: A log, needs: ["doc.read on doc:{doc}"]}
          shop:
            rest: https://shop.example
            headers: {Authorization: "${UNSET_SHOP_TOKEN}"}
            tools:
              pay: {method: POST, path: "/orders/{order}", needs: ["shop.pay on order:{order}"]}
          notes:
            endpoint: https://notes.example
            tools:
              add: {timeout: 5s, input_schema: {type: object}}
        """;
    office.work(servers + FULL_ACCESS, gate -> read(gate, "handbook"));

    assertThat(office.suggestion()).contains(servers, "doc.read on doc:handbook");
  }

  @Test
  void whatCannotBeSpeltIsLeftOutAndNamed() throws IOException {
    office.work(
        FULL_ACCESS,
        gate -> {
          read(gate, "a/*", "b/${HOME}", "c/{call.actorId}", "d/x ", "plain");
          call(gate, "run", Map.of("line", "rm -r old"));
        });

    CliRun run = office.run("suggest");

    assertThat(run.out()).endsWith("allow:\n      - \"doc.read on doc:plain\"\n");
    assertThat(run.err()).contains("Left out", "doc:a/*", "command:rm/**");
    assertThat(office.replay(run.out()).json()).containsEntry("changed", 5);
  }

  @Test
  void noPatternUnlocksAGuardedFolder() throws IOException {
    office.work(
        FULL_ACCESS,
        gate ->
            Stream.of("a", "b", "c")
                .forEach(
                    name ->
                        call(
                            gate,
                            "open",
                            Map.of("path", folder.resolve(".claude/" + name).toString()))));

    assertThat(office.suggestion()).contains("file:./.claude/a").doesNotContain(".claude/*");
  }

  @Test
  void whatWasObservedIsMarkedAndGoesAroundExceptions() throws IOException {
    office.work(
        "agents:\n  a:\n    mode: observe\n    allow: [{cap: doc.read on doc:x/k*, except: doc:x/keys}]\n",
        gate -> read(gate, "x/1", "x/2", "x/3", "y/1", "y/2", "y/3"));

    assertThat(office.suggestion())
        .contains("\"doc.read on doc:y/*\" # OBSERVED", "doc:x/1")
        .doesNotContain("doc:x/*", "mode:");
  }

  @Test
  void whatWasObservedIsNotGivenToAnAgentThatIsEnforcedNow() throws IOException {
    office.work("agents:\n  a: {mode: observe}\n", gate -> read(gate, "x"));
    Files.writeString(office.config(), "version: 1\nagents:\n  a:\n");

    assertThat(office.run("suggest").out())
        .contains("learnt from 1 call")
        .doesNotContain("doc.read");
  }

  @Test
  void aCallWithMoreNeedsThanAnEntryKeepsIsStillLearnt() throws IOException {
    List<String> docs = IntStream.range(0, 150).mapToObj(i -> (i < 100 ? "a/" : "b/") + i).toList();
    office.work(
        FULL_ACCESS + "    deny: [doc.* on doc:**/keys]\n",
        gate -> call(gate, "many", Map.of("docs", docs)));

    assertThat(office.suggestion()).contains("doc:a/*\"", "doc:b/**\"");
  }

  @Test
  void noHistoryIsRefused() throws IOException {
    office.work("agents:\n  a:\n", gate -> read(gate, "x"));
    office.run("suggest").assertRefused("nothing to learn from");
  }

  @Test
  void aFileThatWasUsedBeforeItWasGuardedIsNotUnlocked() throws IOException {
    String agents = "agents:\n  a:\n    allow: ['fs.write on file:./project/**']\n";
    office.work(
        agents,
        gate ->
            assertThat(
                    call(
                        gate,
                        "open",
                        Map.of("path", folder.resolve("project/.git/config").toString())))
                .isEqualTo("success"));
    Files.writeString(
        office.config(),
        "version: 1\nservers:\n  fs: {command: none, profile: filesystem, root: ./project}\n"
            + agents);

    assertThat(office.run("suggest").out()).contains("file:./project/**").doesNotContain(".git");
  }
}
