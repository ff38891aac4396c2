package dev.capstile.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.tool.ToolReply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
@Tag("process")
class CommandToolTest {
  @TempDir Path folder;

  @Test
  void aWriteWithNoSchemaRefusesOnlyASwitchThatItWouldDrop() throws Exception {
    DeclaredToolFixture tool =
        DeclaredToolFixture.load(folder, "tools: {t: {run: [echo, '{a}'], stdin: '{b}'}}");

    assertThat(tool.demand("{'a':1,'b':true,'note':'why'}").args()).hasSize(3);
    assertThatThrownBy(() -> tool.demand("{'a':1,'b':2,'c':false}")).hasMessageContaining("\"c\"");
  }

  @Test
  void anArgumentIsOneWordAndNoShellSeesIt() throws Exception {
    DeclaredToolFixture tool = command("run: [printf, '[%s]', '{a}', '--n={n?}', '{l[]}']");

    assertThat(output(tool, "{'a':'x; $(id) *','l':['p q',1.0]}"))
        .isEqualTo("[x; $(id) *][p q][1]");
  }

  @Test
  void anArgumentCannotTurnIntoAnOption() throws Exception {
    DeclaredToolFixture tool =
        command("run: [printf, '[%s]', '{a=}{b=}', '{l[]?}', '-n{n=1}', --, '{c=}']");

    for (String args :
        List.of(
            "{'a':'-x'}",
            "{'b':'--x'}",
            "{'a':-1}",
            "{'l':['a','-x']}",
            "{'n':''}",
            "{'c':'\\u0000'}")) {
      assertThatThrownBy(() -> tool.run(args), args).isInstanceOf(Refusal.class);
    }
    assertThat(output(tool, "{'a':'a-','c':'-x'}")).isEqualTo("[a-][-n1][--][-x]");
  }

  @Test
  void twoDashesThatMayNotEndTheOptionsLetNoOptionIn() throws Exception {
    for (String run :
        List.of(
            "[sh, -c, 'echo $1', --, '{a}']",
            "[env, --, echo, '{a}']",
            "[echo, --author, '{b?}', --, '{a}']")) {
      DeclaredToolFixture tool = command("run: " + run);

      assertThatThrownBy(() -> tool.run("{'a':'-x'}"), run).isInstanceOf(Refusal.class);
      assertThat(output(tool, "{'a':'x'}")).endsWith("x\n");
    }
  }

  @Test
  void aVariableInTheCommandLineIsMaskedWhateverItIsCalled() throws Exception {
    ToolReply reply =
        DeclaredToolFixture.load(
                folder, "tools: {t: {run: [sh, -c, 'echo $0 >&2; exit 1', '-p${TOKEN}']}}")
            .run("{}");

    assertThat(Json.asObject(((ToolReply.Failed) reply).result()))
        .containsEntry("stderr", "-p***\n");
  }

  @Test
  void aCommandLineThatHandsOverControlDoesNotLoad() {
    for (String tool :
        List.of(
            "run: ['{a}']",
            "run: [ls, '--{a}']",
            "run: ls -l",
            "run: [sh, -ec, 'echo {a}']",
            "run: [bash, -euo, pipefail, -c, 'echo {a}']",
            "run: [env, bash, +e, -c, -o, pipefail, 'echo {a}']",
            "run: [ls], preview: true",
            "run: [ls], preview: {args: {dry: true}}")) {
      assertThatThrownBy(() -> command(tool), tool).isInstanceOf(InvalidConfiguration.class);
    }
  }

  @Test
  void aProgramGetsTheContractItsInputAndLittleElse() throws Exception {
    assertThat(output(command("run: [env]"), "{}").lines())
        .contains(
            "CAPSTILE_ACTOR_ID=ann",
            "CAPSTILE_IDEMPOTENCY_KEY=k1",
            "CAPSTILE_TOOL_NAME=t",
            "CAPSTILE_DRY_RUN=false",
            "KEY=***")
        .noneMatch(line -> line.startsWith("JAVA_HOME=") || line.startsWith("PWD="));
    assertThat(output(command("run: [cat], stdin: {n: '{n}'}"), "{'n':1}")).isEqualTo("{\"n\":1}");
  }

  @Test
  void aFailureKeepsItsOutputButNotItsSecrets() throws Exception {
    assertThat(command("run: [sh, -c, 'echo $KEY; echo no $KEY >&2; exit 3']").run("{}"))
        .isEqualTo(
            new ToolReply.Failed(
                "command t exited with status 3",
                Map.of("exitCode", 3, "stdout", "***\n", "stderr", "no ***\n")));
  }

  @Test
  void onlyAProgramThatNeverStartedIsNotReached() throws Exception {
    assertThat(command("run: [./absent]").run("{}")).isInstanceOf(ToolReply.NotReached.class);
    assertThat(command("run: [sh, -c, 'kill -9 $$']").run("{}")).isInstanceOf(ToolReply.Lost.class);
    assertThat(command("run: ['yes']").run("{}"))
        .isEqualTo(new ToolReply.Lost("command t was killed for writing more than 256 MiB", null));
  }

  @Test
  void theTimeoutKillsACommandWithItsChildren() throws Exception {
    DeclaredToolFixture tool =
        command("timeout: 2s, run: [sh, -c, 'sleep 100 & echo $! > pid; wait']");

    assertThat(tool.run("{}"))
        .isEqualTo(new ToolReply.Lost("command t: no answer came within 2s", null));
    long child = Long.parseLong(Files.readString(folder.resolve("pid")).strip());
    // A dead process that nobody has reaped yet has no command.
    while (ProcessHandle.of(child).flatMap(process -> process.info().command()).isPresent()) {
      Thread.sleep(20);
    }
  }

  private DeclaredToolFixture command(String tool) throws Exception {
    return DeclaredToolFixture.load(folder, "env: {KEY: '${TOKEN}'}\ntools: {t: {" + tool + "}}");
  }

  private static String output(DeclaredToolFixture tool, String args) throws Exception {
    return (String) Json.asObject(((ToolReply.Done) tool.run(args)).result()).get("stdout");
  }
}
