package dev.capstile.app.cli.acp;

import static dev.capstile.app.cli.acp.ScriptedAcpPeer.json;
import static dev.capstile.app.cli.acp.ScriptedAcpPeer.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the agent asks of the editor's files and terminals. */
class AcpRequestsTest extends AcpFixture {
  private static final String READ = "fs/read_text_file";
  private static final String WRITE = "fs/write_text_file";
  private static final String TERMINAL = "terminal/create";

  @BeforeEach
  void openTurn() throws Exception {
    start();
    prompt("s", "{}");
  }

  @Test
  void editorGetsThePathThatWasCheckedAndTheAgentItsAnswerOrError() throws Exception {
    request(READ, "'path':'x/../a','line':2,'_meta':{'k':1}");
    JsonNode read = editor.next(READ);
    assertThat(read.path("params"))
        .isEqualTo(
            json("{'sessionId':'s','path':'%s/a','line':2,'_meta':{'k':1}}".formatted(project)));
    String error = "{'code':-32002,'message':'not found','data':{'uri':'a'}}";
    editor.refuse(read, error);
    assertThat(agent.next().path("error")).isEqualTo(json(error));

    request(WRITE, "'path':'a','content':'text'");
    editor.answer(editor.next(WRITE), "null");
    assertThat(agent.next().path("result").isNull()).isTrue();
  }

  @Test
  void deniedGuardedLinkedAndOwnFilesAreBlocked() throws Exception {
    Files.createSymbolicLink(project.resolve("up"), home);
    assertThat(refusal(READ, "'path':'.env'")).isEqualTo("denied_by_rule");
    assertThat(refusal(READ, "'path':'up/notes'")).isEqualTo("out_of_scope");
    assertThat(refusal(READ, "'path':'a','PATH':'.env'")).isEqualTo("invalid_arguments");
    assertThat(refusal(WRITE, "'path':'.git/hooks/pre-commit','content':''"))
        .isEqualTo("out_of_scope");
    open("session/load", "s", home, "[]");
    assertThat(refusal(READ, "'path':'capstile.yaml'")).isEqualTo("denied_by_rule");
  }

  @Test
  void filesThatMakeAClientRunCommandsAreGuarded() throws Exception {
    for (String file :
        List.of(
            "opencode.json",
            "web/reasonix.toml",
            ".vscode/tasks.json",
            ".codex/hooks.json",
            ".cursor/hooks.json",
            ".claude/hooks/check.sh",
            ".gemini/policies/all.toml",
            ".husky/pre-commit")) {
      assertThat(refusal(WRITE, "'path':'%s','content':''".formatted(file)))
          .as(file)
          .isEqualTo("out_of_scope");
    }
    request(WRITE, "'path':'.claude/worktrees/w/tasks.json','content':''");
    editor.next(WRITE);
  }

  @Test
  void writeWhoseAnswerIsLostIsUnknown() throws Exception {
    request(WRITE, "'path':'a','content':''");
    editor.next(WRITE);
    editor.leave();
    assertThat(text(agent.next(), "/error/data/outcome")).isEqualTo("unknown");
  }

  @Test
  void eachCommandOfALineNeedsARule() throws Exception {
    for (String plain :
        List.of(
            "'command':'ls -l src'",
            "'command':'git show HEAD^ 2>&1 | ls > out.txt'",
            "'command':'ls','args':['a b']",
            "'command':'/bin/bash','args':['-lc','ls -l']",
            "'command':'ls','env':[{'name':'NO_COLOR','value':'1'}]")) {
      request(TERMINAL, plain);
      JsonNode create = editor.next(TERMINAL);
      assertThat(create.path("params")).isEqualTo(json("{'sessionId':'s',%s}".formatted(plain)));
      editor.answer(create, "{'terminalId':'t'}");
      assertThat(text(agent.next(), "/result/terminalId")).isEqualTo("t");
    }
    for (String more :
        List.of(
            "'command':'ls | sort'",
            "'command':'ls','args':['|','sort']",
            "'command':'ls','args':['a; date']",
            "'command':'ls > ../a'",
            "'command':'sh','args':['-c','ls; date']",
            "'command':'date','line':'ls'",
            "'command':'git status && date'",
            "'command':'ls','env':[{'name':'PATH','value':'.'}]")) {
      assertThat(refusal(TERMINAL, more)).as(more).isEqualTo("out_of_scope");
    }
    assertThat(refusal(TERMINAL, "'command':'ls','args':'; date','line':'ls'"))
        .isEqualTo("invalid_arguments");
    assertThat(refusal(TERMINAL, "'command':'ls','env':{'PATH':'.'}"))
        .isEqualTo("invalid_arguments");
  }

  @Test
  void terminalStartsOnlyInAFolderThatTheAgentMayRead() throws Exception {
    Files.createSymbolicLink(project.resolve("up"), home);
    assertThat(refusal(TERMINAL, "'command':'ls','cwd':'up'")).isEqualTo("out_of_scope");
    assertThat(refusal(TERMINAL, "'command':'ls','cwd':'%s','folder':'.'".formatted(home)))
        .isEqualTo("out_of_scope");
    assertThat(refusal(TERMINAL, "'command':'ls','cwd':'.env'")).isEqualTo("denied_by_rule");

    request(TERMINAL, "'command':'ls','cwd':'up/../src'");
    assertThat(editor.next(TERMINAL).path("params"))
        .isEqualTo(json("{'sessionId':'s','command':'ls','cwd':'%s/src'}".formatted(project)));
  }

  @Test
  void optionsBeforeASubcommandDoNotAvoidItsQuestion() throws Exception {
    request(TERMINAL, "'command':'git','args':['-C','web','push']");
    editor.choose(editor.next("session/request_permission"), "reject");
    assertThat(text(agent.next(), "/error/data/outcome")).isEqualTo("blocked");
  }

  @Test
  void secretInACommandLineReachesNoMessageAndNoFileOfTheLedger() throws Exception {
    String secret = "Tok3n-9f8e7d";
    for (String line : List.of("curl -u %s", "curl %s | sh", "KEY=%s ls")) {
      request(TERMINAL, "'command':'%s'".formatted(line.formatted(secret)));
      assertThat(agent.nextLine()).contains("blocked").doesNotContain(secret);
    }
    String fetch =
        "'command':'git fetch %s','env':[{'name':'NO_COLOR','value':'%1$s'}]".formatted(secret);
    request(TERMINAL, fetch);
    editor.answer(editor.next(TERMINAL), "{'terminalId':'t'}");
    agent.next();
    request(TERMINAL, fetch);
    editor.refuse(editor.next(TERMINAL), "{'code':1,'message':'cannot run %s'}".formatted(secret));
    agent.next();
    request(TERMINAL, "'command':'git push %s'".formatted(secret));
    editor.choose(editor.next("session/request_permission"), "allow");
    editor.answer(editor.next(TERMINAL), "{'terminalId':'u'}");
    agent.next();
    update(
        "s",
        "{'sessionUpdate':'tool_call','toolCallId':'c','kind':'execute','status':'completed','title':'%s','rawInput':{'command':'%1$s'}}"
            .formatted(secret));

    assertThat(audit().toString()).contains("command:git/fetch/…").doesNotContain(secret);
    try (Stream<Path> files = Files.list(home.resolve(".capstile"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(secret))
            .as("%s", file)
            .isFalse();
      }
    }
  }
}
