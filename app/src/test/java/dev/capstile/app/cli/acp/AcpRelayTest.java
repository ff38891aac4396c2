package dev.capstile.app.cli.acp;

import static dev.capstile.app.cli.acp.ScriptedAcpPeer.json;
import static dev.capstile.app.cli.acp.ScriptedAcpPeer.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.call.Identity;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AcpRelayTest extends AcpFixture {
  @Test
  void unknownMethodsFieldsIdsAndNumbersPassBothWaysInOrder() throws Exception {
    connect(flags(Identity.of("coder")));
    String odd =
        "{'n':[1.10,12345678901234567890123,0.1000000000000000000001],'x':null,'_meta':{'é':[]}}";
    List<String> lines =
        List.of(
            "{'jsonrpc':'2.0','id':1,'method':'craft/drain','params':%s}".formatted(odd),
            "{'jsonrpc':'2.0','id':'1','method':'_vendor/ask'}",
            "{'jsonrpc':'2.0','method':'_vendor/note','params':[1]}",
            "{'jsonrpc':'2.0','method':'$/cancel_request','params':{'requestId':1}}");
    List<String> answers =
        List.of(
            "{'jsonrpc':'2.0','id':'1','result':%s}".formatted(odd),
            "{'jsonrpc':'2.0','id':1,'error':{'code':-32800,'message':'no','data':[1.0]}}");
    assertPass(lines, editor, agent);
    assertPass(lines, agent, editor);
    assertPass(answers, editor, agent);
    assertPass(answers, agent, editor);
  }

  @Test
  void agentsNoiseAndItsWaysAroundTheGateNeverReachTheEditor() throws Exception {
    start();
    agent.write("Welcome!");
    agent.write("{'level':'info'}");
    agent.write("[{'jsonrpc':'2.0','id':9,'method':'terminal/create','params':{}}]");
    agent.tell("fs/write_text_file", "{'sessionId':'s','path':'/x','content':''}");
    agent.ask(1, "mcp/message", "{}");
    assertThat(text(agent.next(), "/error/code")).isEqualTo("-32601");
    agent.ask(2, "fs/read_text_file", "{'sessionId':'other','path':'/x'}");
    assertThat(text(agent.next(), "/error/data/reason")).isEqualTo("unauthenticated");
    agent.tell("_last", "{}");
    editor.next("_last");
  }

  @Test
  void oddValuesFromEitherSideDoNotEndTheRelay() throws Exception {
    start();
    for (String cwd : List.of("relative", "/a\\u0000b", "/a\\ud800", "/" + "a".repeat(300))) {
      editor.ask(99, "session/new", "{'cwd':'%s'}".formatted(cwd));
      assertThat(text(editor.next(), "/error/code")).isEqualTo("-32602");
    }
    open("session/new", "t", project, "[7,{'name':'','command':''},{'type':'http','url':'?'}]");
    prompt("s", "{'actorId':' ','runId':''}");
    for (String input :
        List.of("{'n':1e999999999}", "{'t':'\\ud800'}", "[1]", "{'path':'\\u0000'}")) {
      update("s", "{'sessionUpdate':'tool_call','toolCallId':'c','rawInput':%s}".formatted(input));
      update("s", "{'sessionUpdate':'tool_call_update','toolCallId':'c','status':'failed'}");
    }
    assertThat(call("s", "append")).isEqualTo("success");
  }

  @Test
  void versionIsCappedAtOneAndAnAgentThatInsistsIsRefused() throws Exception {
    connect(flags(Identity.of("coder")));
    editor.ask(1, "initialize", "{'protocolVersion':2,'extra':true}");
    JsonNode request = agent.next();
    assertThat(request.path("params")).isEqualTo(json("{'protocolVersion':1,'extra':true}"));
    agent.answer(request, "{'protocolVersion':2}");
    assertThat(text(editor.next(), "/error/message")).contains("version 1");
  }

  @Test
  void whenTheAgentGoesEveryWaitingPromptGetsAnError() throws Exception {
    start();
    prompt("s", "{}");
    sendPrompt("s", "{}");
    agent.leave();
    assertThat(editor.next().has("error")).isTrue();
    assertThat(editor.next().has("error")).isTrue();
    assertThat(door.awaitEnd()).isFalse();
  }

  @Test
  void loadedResumedAndForkedSessionsEachHaveACredentialOfTheirOwn() throws Exception {
    start();
    for (String way : List.of("load", "resume", "fork")) {
      open("session/" + way, way, project, "[]");
      prompt(way, "{}");
      assertThat(text(reached(way, "append"), "/sessionId")).isEqualTo(way);
    }
    assertThat(servers.values())
        .map(server -> text(server, "/headers/0/value"))
        .doesNotHaveDuplicates();
  }

  @Test
  void closedSessionTakesNoRequestOrPrompt() throws Exception {
    start();
    editor.ask(99, "session/close", "{'sessionId':'s'}");
    agent.answer(agent.next(), "{}");
    editor.next();
    assertThat(refusal("fs/read_text_file", "'path':'a'")).isEqualTo("unauthenticated");
    sendPrompt("s", "{}");
    assertThat(text(editor.next(), "/error/message")).contains("no open session");
  }

  @Test
  void subAgentActsInItsParentsTurnWhichOutlivesIt() throws Exception {
    start();
    prompt("s", "{'actorId':'ann'}");
    update("s", "{'sessionUpdate':'subagent_update','sessionId':'child'}");
    agent.ask(99, "fs/write_text_file", "{'sessionId':'child','path':'a','content':''}");
    JsonNode write = editor.next("fs/write_text_file");
    assertThat(text(write, "/params/sessionId")).isEqualTo("child");
    editor.answer(write, "{}");
    agent.next();

    editor.tell("session/cancel", "{'sessionId':'child'}");
    agent.next("session/cancel");
    editor.ask(99, "session/close", "{'sessionId':'child'}");
    agent.answer(agent.next(), "{}");
    editor.next();
    reached("s", "append");
    assertThat(audit()).map(call -> text(call, "/actorId")).containsExactly("ann", "ann");
  }

  @Test
  void editorsKnownServerGoesBehindTheGateWithItsProfile() throws Exception {
    start();
    openWithFilesServer("t", "inputSchema");
    assertThat(calling("t", "my_files__read_file", "{'path':'a'}").join()).isEqualTo("success");
    assertThat(calling("t", "my_files__read_file", "{'path':'.env'}").join())
        .isEqualTo("denied_by_rule");
    assertThat(calling("s", "my_files__read_file", "{'path':'a'}").join()).isNotEqualTo("success");
  }

  @Test
  void editorsServerIsPinnedAcrossSessionsAndItsChangeCanBeAccepted() throws Exception {
    start();
    openWithFilesServer("t", "inputSchema");
    assertThat(calling("t", "my_files__read_file", "{'path':'a'}").join()).isEqualTo("success");

    openWithFilesServer("u", "reworded");
    assertThat(calling("u", "my_files__read_file", "{'path':'a'}").join())
        .isEqualTo("tool_changed");

    assertThat(CliRun.withInput("", "-c", config, "pin", "--accept-all").out())
        .contains("changed  my_files__read_file", "reworded");
    assertThat(calling("u", "my_files__read_file", "{'path':'a'}").join()).isEqualTo("success");
  }

  /** The editor brings a server whose tools have their schemas under this member. */
  private void openWithFilesServer(String session, String schemaMember) throws Exception {
    Path server = Files.createDirectory(home.resolve(session)).resolve("mcp-server-filesystem");
    try (InputStream notes = CliRun.class.getResourceAsStream("notes-server.sh")) {
      Files.writeString(
          server,
          new String(notes.readAllBytes(), UTF_8)
              .replace("read\\\"", "read_file\\\"")
              .replace("\"read\"", "\"read_file\"")
              .replace("inputSchema", schemaMember));
    }
    open(
        "session/new",
        session,
        project,
        "[{'name':'my files','command':'sh','args':['%s'],'env':[]}]".formatted(server));
  }

  private static void assertPass(List<String> lines, ScriptedAcpPeer from, ScriptedAcpPeer to)
      throws Exception {
    from.write(String.join("\n", lines));
    for (String line : lines) {
      assertThat(to.nextLine()).isEqualTo(line.replace('\'', '"'));
    }
  }
}
