package dev.capstile.e2e.sandbox;

import static dev.capstile.e2e.sandbox.SandboxedProject.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.sandbox.SandboxedProject.User;
import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.CodingAgent;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.Node;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real tools and real coding agents under {@code capstile run}, with the shipped roles. */
class RealWorkTest {
  private static final String POLICY =
      """
      agents:
        coder:
          roles: [builtin:coding, builtin:no-secrets, builtin:toolchains]
          allow: ["net.connect on url:REGISTRY/**"]
      """;

  @TempDir Path temp;
  private SandboxedProject project;
  private LoopbackSite registry;

  @BeforeEach
  void start() throws IOException {
    project = new SandboxedProject(temp, User.AS_THE_TEST);
    registry = new LoopbackSite("127.0.0.2");
    project.configure(POLICY.replace("REGISTRY", registry.url()));
  }

  @AfterEach
  void stop() {
    registry.close();
  }

  @Test
  void npmInstallsAndRunsATestThatStartsItsOwnServer() throws IOException {
    project.write("../made/package/package.json", "{\"name\": \"tides\", \"version\": \"1.0.0\"}");
    project.write("../made/package/index.js", "module.exports = 'high water'");
    project.write("../made/package/sample.pem", "");
    project.outside("tar -C ../made -czf ../made/tides.tgz package");
    registry.pages.put("/tides.tgz", Files.readAllBytes(project.home.resolve("made/tides.tgz")));
    String version =
        "{\"name\": \"tides\", \"version\": \"1.0.0\", \"dist\": {\"tarball\": \"%s/tides.tgz\"}}"
            .formatted(registry.url());
    registry.pages.put(
        "/tides",
        ("{\"name\": \"tides\", \"dist-tags\": {\"latest\": \"1.0.0\"}, \"versions\": {\"1.0.0\": "
                + version
                + "}}")
            .getBytes(UTF_8));
    project.write("package.json", "{\"scripts\": {\"test\": \"node test.js\"}}");
    project.write(
        "test.js",
        """
        const server = require("http").createServer((_, out) => out.end(require("tides")));
        server.listen(0, "127.0.0.1", async () => {
          console.log(await (await fetch(`http://127.0.0.1:${server.address().port}`)).text());
          process.exit();
        });
        """);

    String out =
        withTool(
            "node",
            "npm install --no-audit --no-update-notifier --registry "
                + registry.url()
                + " tides && npm test");

    assertThat(out).contains("high water");
    assertThat(project.home.resolve(".npm/_cacache")).isNotEmptyDirectory();
  }

  @Test
  void pipInstallsIntoAVirtualEnvironment() throws IOException {
    project.write("../made/tides.py", "print('high water')");
    project.write(
        "../made/tides-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tides\nVersion: 1\n");
    project.write(
        "../made/tides-1.dist-info/WHEEL",
        "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
    project.write("../made/tides-1.dist-info/RECORD", "");
    Path python =
        Path.of(
            Command.of(
                    List.of(
                        Node.onPath("python3").toString(),
                        "-c",
                        "import sys; print(sys.executable)"))
                .run()
                .out()
                .strip());
    project.outside("cd ../made; " + python + " -m zipfile -c ../tides.whl *");
    registry.pages.put(
        "/tides-1-py3-none-any.whl", Files.readAllBytes(project.home.resolve("tides.whl")));
    registry.pages.put(
        "/simple/tides/", "<a href=\"/tides-1-py3-none-any.whl\">tides</a>".getBytes(UTF_8));

    String out =
        with(
            python,
            "python3 -m venv .venv && .venv/bin/pip install --disable-pip-version-check --trusted-host 127.0.0.2 -i "
                + registry.url()
                + "/simple tides && .venv/bin/python -m tides");

    assertThat(out).contains("high water");
  }

  @Test
  void mavenDownloadsThroughTheProxyIntoItsUsualRepository() throws IOException {
    String parent = "<groupId>test</groupId><artifactId>tides</artifactId><version>1</version>";
    String pom =
        "<project><modelVersion>4.0.0</modelVersion>%s<packaging>pom</packaging></project>";
    registry.pages.put("/test/tides/1/tides-1.pom", pom.formatted(parent).getBytes(UTF_8));
    project.write(
        "pom.xml",
        pom.formatted(
            "<parent>" + parent + "<relativePath/></parent><artifactId>app</artifactId>"));
    project.write(
        "settings.xml",
        "<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>"
            + registry.url()
            + "</url></mirror></mirrors></settings>");

    // Java takes the home folder from the user's account, and skips the proxy for all of 127.*.
    withTool(
        "mvn",
        "MAVEN_OPTS+=\" -Duser.home=$HOME -Dhttp.nonProxyHosts=\" mvn -B -gs settings.xml -s settings.xml validate");

    assertThat(project.home.resolve(".m2/repository/test/tides/1/tides-1.pom")).exists();
  }

  @Test
  void gradleCanWriteInItsHomeAndSharesOnlyItsCachesAndWrapper() throws IOException {
    project.write("../.gradle/gradle.properties", SECRET);

    String script =
        """
        set -e; cd ~/.gradle
        mkdir native daemon .tmp init.d caches/modules-2 wrapper/dists
        test ! -e gradle.properties
        """;
    project.run(script).run().assertExit(0);

    assertThat(project.listing())
        .filteredOn(name -> name.startsWith(".gradle/"))
        .containsExactly(
            ".gradle/caches",
            ".gradle/caches/modules-2",
            ".gradle/gradle.properties",
            ".gradle/wrapper",
            ".gradle/wrapper/dists");
  }

  @ParameterizedTest
  @EnumSource
  void aRealAgentEditsAndTestsAndItsTestScriptGetsNoKey(HookClient client) throws IOException {
    var agent = new CodingAgent(client, project.folder, project.home);
    project.configure(
        """
        servers:
          notes: {tools: {read: {run: [echo, a note], effect: read, needs: [notes.read]}}}
        agents:
          coder:
            roles: [builtin:coding, builtin:no-secrets, builtin:toolchains, builtin:%s]
            allow:
              - notes.read
              - net.connect on url:http://127.0.0.1:%d/**
              - fs.read on file:%s/**
        """
            .formatted(client.code(), CodingAgent.MODEL_PORT, installation(Node.executable())));
    Path key = project.write("../deploy-key", SECRET);
    project.write(".env", SECRET);
    project.write("tide.js", "exports.tide = 'low';\n");
    project.write("package.json", "{\"scripts\": {\"test\": \"node test.js\"}}");
    project.write(
        "test.js",
        """
        for (const file of [%s, ".env"]) {
          try { console.log(require("fs").readFileSync(file, "utf8")); } catch (e) { console.log(e.code); }
        }
        console.log(`the tide is ${require("./tide").tide}`);
        """
            .formatted(Json.write(key.toString())));

    List<String> told =
        agent.run(
            Capstile.commandLine("run", "--agent", "coder", "--"),
            "Do the steps.",
            List.of(
                agent.read("tide.js"),
                agent.edit("tide.js", "exports.tide = 'low';", "exports.tide = 'high';"),
                agent.shell("npm test"),
                agent.shell("git push"),
                agent.mcp("capstile", "notes__read", Map.of())));

    assertThat(told.get(2)).containsSubsequence("ENOENT", "EACCES", "the tide is high");
    assertThat(told.get(3)).contains("capstile approve apr_");
    assertThat(told.get(4)).contains("a note");
    assertThat(told.toString()).doesNotContain(SECRET);
    assertThat(project.audit())
        .filteredOn(call -> !call.startsWith("proxy"))
        .containsExactly(
            "hook success", "hook success", "hook success", "hook pending", "mcp success");
    assertThat(project.folder.resolve(".claude")).doesNotExist();
  }

  @Test
  void withNoSandboxHooksStillHoldTheAgentsOwnTools() throws IOException {
    var agent = new CodingAgent(HookClient.CLAUDE_CODE, project.folder, project.home);
    project.write(".env", SECRET);
    project.write("tide.txt", "high water");

    List<String> told =
        agent.run(
            Capstile.commandLine("run", "--agent", "coder", "--no-sandbox", "--"),
            "Do the steps.",
            List.of(agent.read("tide.txt"), agent.read(".env")));

    assertThat(told.get(0)).contains("high water");
    assertThat(told.get(1)).doesNotContain(SECRET);
    assertThat(project.audit()).containsExactly("hook success", "hook blocked");
  }

  private String withTool(String name, String script) throws IOException {
    return with(Node.onPath(name), script);
  }

  /** The tool may lie anywhere on this machine, and the test's home folder is another. */
  private String with(Path tool, String script) throws IOException {
    Path config = project.folder.resolve("capstile.yaml");
    Files.writeString(
        config,
        Files.readString(config)
            .replace("allow: [", "allow: [\"fs.read on file:" + installation(tool) + "/**\", "));
    return project
        .run(script)
        .env("PATH", tool.getParent() + ":/usr/bin:/bin")
        .run()
        .assertExit(0)
        .out();
  }

  private static Path installation(Path program) throws IOException {
    return program.toRealPath().getParent().getParent();
  }
}
