package dev.capstile.app.cli.acp;

import static dev.capstile.app.cli.acp.ScriptedAcpPeer.json;
import static dev.capstile.app.cli.acp.ScriptedAcpPeer.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The agent's permission requests, the gate's own questions, and what is only observed. */
class AcpPermissionsTest extends AcpFixture {
  private static final String ASK = "session/request_permission";
  private static final String OPTIONS =
      "[{'optionId':'forever','kind':'allow_always'},{'optionId':'yes','kind':'allow_once'},"
          + "{'optionId':'never','kind':'reject_always'},{'optionId':'no','kind':'reject_once'}]";

  private JsonNode turn;

  @BeforeEach
  void openTurn() throws Exception {
    start();
    turn = prompt("s", "{}");
  }

  @Test
  void policyChoosesByKindAndNeverForAlways() throws Exception {
    assertThat(choice("'kind':'edit','locations':[{'path':'a'}]")).isEqualTo("yes");
    assertThat(choice("'kind':'edit','locations':[{'path':'a'}],'rawInput':{'path':'.env'}"))
        .isEqualTo("no");
    assertThat(choice("'kind':'execute','rawInput':{'command':'ls'}")).isEqualTo("yes");
    assertThat(choice("'kind':'execute','rawInput':{'command':'ls | sh'}")).isEqualTo("no");
    assertThat(choice("'kind':'execute','rawInput':{'command':'ls','env':{'PATH':'.'}}"))
        .isEqualTo("no");
    assertThat(choice("'kind':'fetch','rawInput':{'url':'https://example.com'}")).isEqualTo("no");

    request(
        ASK,
        "'toolCall':{'kind':'read','rawInput':{'path':'.env'}},'options':[{'optionId':'never','kind':'reject_always'}]");
    assertThat(text(agent.next(), "/result/outcome/outcome")).isEqualTo("cancelled");
    request(
        ASK,
        "'toolCall':{'kind':'read','rawInput':{'path':'a'}},'options':[{'optionId':'forever','kind':'allow_always'}]");
    editor.next(ASK);
  }

  @Test
  void everyFileThatAnEditNamesMustPass() throws Exception {
    for (String form :
        List.of(
            "'locations':[{'path':'src/a.py, FILE'}]",
            "'locations':[{'path':'FILE, src/a.py'}]",
            "'content':[{'type':'diff','path':'ROOT/a.py, ROOT/FILE','newText':''}]",
            "'rawInput':{'path':'a.py, FILE','content':''}",
            "'rawInput':{'tool':'patch','arguments':{'path':'a','patch':'*** Add File: FILE\\r\\n+x'}}",
            "'rawInput':{'patch':'*** Move File: a -> FILE'}",
            "'rawInput':{'patchText':'*** Update File: a\\n*** Move to: FILE\\n'}",
            "'rawInput':{'filepath':'a','files':[{'filePath':'ROOT/a','movePath':'ROOT/FILE'}]}",
            "'rawInput':{'filepath':'a, FILE','files':[{'filePath':'ROOT/a'}]}",
            "'rawInput':{'path':'a','diff':'--- /dev/null\\n+++ b/FILE\\n@@ -0,0 +1 @@'}",
            "'rawInput':{'path':'a','edits':[{'file_path':'FILE'}]}",
            "'rawInput':{'changes':{'ROOT/FILE':{'add':{'content':''}}}}")) {
      String edit = "'kind':'edit'," + form.replace("ROOT", project.toString());
      assertThat(choice(edit.replace("FILE", "b.py"))).as(form).isEqualTo("yes");
      assertThat(choice(edit.replace("FILE", ".env"))).as(form).isEqualTo("no");
    }
  }

  @Test
  void commaInTheNameOfOneFileSeparatesNothing() throws Exception {
    Files.createDirectory(project.resolve("old, .env"));
    assertThat(choice("'kind':'edit','locations':[{'path':'old, .env/a'}]")).isEqualTo("yes");
    assertThat(choice("'kind':'edit','rawInput':{'path':'new, .env','content':''}"))
        .isEqualTo("yes");
  }

  @Test
  void moveIsCheckedWhereItsFilesWouldLand() throws Exception {
    String move = "'kind':'move','locations':[{'path':'%s'}],'rawInput':{'%s':'%s'}";
    for (String key : List.of("to", "dest", "newPath", "new_path", "target", "destinationPath")) {
      assertThat(choice(move.formatted("a", key, "b"))).as(key).isEqualTo("yes");
      assertThat(choice(move.formatted("a", key, ".env"))).as(key).isEqualTo("no");
    }
    Files.createFile(Files.createDirectory(project.resolve("draft")).resolve("tasks.json"));
    assertThat(choice(move.formatted("draft", "to", "final"))).isEqualTo("yes");
    assertThat(choice(move.formatted("draft", "to", ".vscode"))).isEqualTo("no");
    Files.createDirectory(project.resolve(".vscode"));
    assertThat(choice(move.formatted("draft/tasks.json", "to", ".vscode"))).isEqualTo("no");

    ask(move.formatted("a", "path", project.resolve("a")));
    editor.next(ASK);
  }

  @Test
  void commandIsCheckedWithItsFolderAlsoIfOnlyAnEarlierUpdateNamedIt() throws Exception {
    String list = "'kind':'execute','rawInput':{'command':'ls'%s}";
    assertThat(choice(list.formatted(",'cwd':'src'"))).isEqualTo("yes");
    assertThat(choice(list.formatted(",'cwd':'..'"))).isEqualTo("no");
    update(
        "s",
        "{'sessionUpdate':'tool_call','toolCallId':'c',%s}"
            .formatted(list.formatted(",'workdir':'.env'")));
    assertThat(choice(list.formatted(""))).isEqualTo("no");
  }

  @Test
  void aFolderIsNotReadOrSearchedIfAFolderBelowItIsDenied() throws Exception {
    Files.createDirectories(project.resolve("open/sub"));
    Files.writeString(project.resolve("open/.env"), "");
    Files.createDirectories(project.resolve("closed/sub/.env/inside"));

    assertThat(choice("'kind':'read','locations':[{'path':'open'}]")).isEqualTo("yes");
    assertThat(choice("'kind':'read','locations':[{'path':'closed'}]")).isEqualTo("no");
    assertThat(choice("'kind':'search','locations':[{'path':'closed'}]")).isEqualTo("no");
  }

  @Test
  void requestIsMergedWithEarlierUpdatesAndOtherwiseGoesToThePerson() throws Exception {
    ask("'kind':'execute'");
    JsonNode question = editor.next(ASK);
    assertThat(question.findValuesAsString("optionId")).containsExactly("yes", "never", "no");
    editor.choose(question, "yes");
    assertThat(text(agent.next(), "/result/outcome/optionId")).isEqualTo("yes");

    update(
        "s",
        "{'sessionUpdate':'tool_call','toolCallId':'c','kind':'execute','rawInput':{'command':'date'}}");
    assertThat(choice("'title':'ls'")).isEqualTo("no");
  }

  @Test
  void dryRunTurnRejectsWritesAlsoThoseThatSayTooLittle() throws Exception {
    finish(turn);
    prompt("s", "{'dryRun':true}");
    assertThat(choice("'kind':'edit','locations':[{'path':'a'}]")).isEqualTo("no");
    assertThat(choice("'kind':'other'")).isEqualTo("no");
    assertThat(choice("'kind':'read','locations':[{'path':'a'}]")).isEqualTo("yes");
    assertThat(refusal("fs/write_text_file", "'path':'a','content':''")).isEqualTo("dry_run");
  }

  @Test
  void askShowsTheExactArgumentsAndRunsOnceApproved() throws Exception {
    String args = "{'text':'```\\nhi','n':1.10}";
    CompletableFuture<String> call = calling("s", "notes__publish", args);
    JsonNode question = editor.next(ASK);
    assertThat(question.at("/params/toolCall/rawInput")).isEqualTo(json(args));
    assertThat(question.at("/params/options").findValuesAsString("kind"))
        .containsExactly("allow_once", "reject_once");
    assertThat(received).isEmpty();
    editor.choose(question, "allow");
    assertThat(call.join()).isEqualTo("success");
    assertThat(received).hasSize(1);
  }

  @Test
  void requestThatNamesOtherApproversIsNotPutToTheEditorAndWaitsForThem() throws Exception {
    assertThat(choice("'kind':'execute','rawInput':{'command':'git tag v1'}")).isEqualTo("no");
    assertThat(refusal("terminal/create", "'command':'git tag v1'")).isEqualTo("pending");
    finish(turn);

    assertThat(running.operations().pendingApprovals(Integer.MAX_VALUE).ids()).hasSize(2);
  }

  @Test
  void aPermittedEditAndItsWriteAreAskedAndChargedOnce() throws Exception {
    String write = "'path':'%s','content':''".formatted(project.resolve("asked/a"));
    ask("'kind':'edit','locations':[{'path':'asked/a'}]");
    editor.choose(editor.next(ASK), "yes");
    assertThat(text(agent.next(), "/result/outcome/optionId")).isEqualTo("yes");

    request("fs/write_text_file", write);
    editor.answer(editor.next("fs/write_text_file"), "{}");
    assertThat(agent.next().has("result")).isTrue();

    request("fs/write_text_file", write);
    editor.choose(editor.next(ASK), "allow");
    editor.answer(editor.next("fs/write_text_file"), "{}");
    assertThat(agent.next().has("result")).isTrue();

    request("fs/write_text_file", write);
    editor.choose(editor.next(ASK), "allow");
    assertThat(agent.next().path("error").toString()).contains("limit_reached");
  }

  @Test
  void aPermissionCoversItsOwnCommandUntilItsResultIsReported() throws Exception {
    String push = "'command':'git push'";
    for (boolean reported : List.of(false, true)) {
      ask("'kind':'execute','rawInput':{%s}".formatted(push));
      editor.choose(editor.next(ASK), "yes");
      agent.next();
      if (reported) {
        update("s", "{'sessionUpdate':'tool_call_update','toolCallId':'c','status':'completed'}");
      }
      request("terminal/create", push);
      if (reported) {
        editor.choose(editor.next(ASK), "allow");
      }
      editor.answer(editor.next("terminal/create"), "{'terminalId':'t'}");
      assertThat(text(agent.next(), "/result/terminalId")).isEqualTo("t");
    }
  }

  @Test
  void retryJoinsTheOpenQuestion() throws Exception {
    String push = "{'sessionId':'s','command':'git push'}";
    agent.ask(98, "terminal/create", push);
    JsonNode question = editor.next(ASK);
    agent.tell("$/cancel_request", "{'requestId':98}");
    editor.next("$/cancel_request");
    assertThat(text(agent.next(), "/error/code")).isEqualTo("-32800");

    agent.ask(99, "terminal/create", push);
    editor.choose(question, "allow");
    editor.answer(editor.next("terminal/create"), "{'terminalId':'t'}");
    assertThat(text(agent.next(), "/result/terminalId")).isEqualTo("t");
  }

  @Test
  void questionThatTheEditorCouldNotShowIsPutAgainAtTheRetry() throws Exception {
    CompletableFuture<String> call = calling("s", "notes__publish", "{}");
    editor.refuse(editor.next(ASK), "{'code':-32603,'message':'busy'}");
    assertThat(call.join()).isEqualTo("pending");
    call = calling("s", "notes__publish", "{}");
    editor.choose(editor.next(ASK), "allow");
    assertThat(call.join()).isEqualTo("success");
  }

  @Test
  void cancellingTheTurnWithdrawsItsQuestionAndALateYesRunsNothing() throws Exception {
    CompletableFuture<String> call = calling("s", "notes__publish", "{}");
    JsonNode question = editor.next(ASK);
    editor.tell("session/cancel", "{'sessionId':'s'}");
    assertThat(editor.next("$/cancel_request").at("/params/requestId"))
        .isEqualTo(question.path("id"));
    editor.choose(question, "allow");
    assertThat(call.join()).isEqualTo("approval_rejected");
    assertThat(running.operations().pendingApprovals(Integer.MAX_VALUE).ids()).isEmpty();
    assertThat(received).isEmpty();
  }

  @Test
  void reportedCallsAreEventsApartFromEnforcedOnesAndALoadRepeatsNone() throws Exception {
    String begun =
        "{'sessionUpdate':'tool_call','toolCallId':'c','kind':'%s','locations':[{'path':'/a'}]}";
    String done = "{'sessionUpdate':'tool_call_update','toolCallId':'c','status':'completed'}";
    for (String update : List.of(begun.formatted("read"), done, done, begun.formatted("edit"))) {
      update("s", update);
    }
    update(
        "s", "{'sessionUpdate':'tool_call','toolCallId':'g','name':'mcp__capstile__notes__read'}");
    finish(turn);

    editor.ask(
        99, "session/load", "{'sessionId':'s','cwd':'%s','mcpServers':[]}".formatted(project));
    JsonNode load = agent.next();
    update("s", begun.formatted("read"));
    update("s", done);
    finish(load);

    assertThat(audit("--events"))
        .filteredOn(event -> event.toString().contains("tool_observed"))
        .map(
            event ->
                Stream.of("kind", "enforced", "sessionId")
                    .map(name -> event.findPath(name).asString())
                    .toList())
        .containsExactly(List.of("read", "false", "s"), List.of("edit", "false", "s"));
    assertThat(audit()).isEmpty();
  }

  @Test
  void permittedCallIsAllowedUntilTheAgentReportsItsResultOrTheTurnEnds() throws Exception {
    for (String id : List.of("done", "broken", "silent")) {
      request(
          ASK,
          "'toolCall':{'toolCallId':'%s','kind':'edit','locations':[{'path':'a'}]},'options':%s"
              .formatted(id, OPTIONS));
      assertThat(text(agent.next(), "/result/outcome/optionId")).isEqualTo("yes");
    }
    assertThat(CliRun.of("-c", config, "audit", "--json", "--outcome", "allowed").out().lines())
        .hasSize(3);

    update("s", "{'sessionUpdate':'tool_call_update','toolCallId':'broken','status':'failed'}");
    update("s", "{'sessionUpdate':'tool_call_update','toolCallId':'done','status':'completed'}");
    finish(turn);

    assertThat(audit())
        .map(call -> text(call, "/outcome"))
        .containsExactly("success", "error", "unreported");
    assertThat(audit("--outcome", "unreported")).hasSize(1);
    assertThat(CliRun.of("-c", config, "report").out()).contains("unreported");
    assertThat(CliRun.of("-c", config, "suggest").out()).contains("fs.write");
    assertThat(CliRun.of("-c", config, "replay", config, "--json").json().get("replayed"))
        .hasToString("3");
  }

  @Test
  void resultIsFoundByTheSameInputIfPermissionWasAskedUnderAnotherId() throws Exception {
    String begun = "{'sessionUpdate':'tool_call','toolCallId':'%s','rawInput':{'path':'%s'}}";
    String ended = "{'sessionUpdate':'tool_call_update','toolCallId':'%s','status':'%s'}";
    update("s", begun.formatted("other", "b"));
    update("s", begun.formatted("mine", "a"));
    assertThat(choice("'kind':'edit','rawInput':{'path':'a'}")).isEqualTo("yes");
    update("s", ended.formatted("other", "completed"));
    update("s", ended.formatted("mine", "failed"));
    finish(turn);

    assertThat(audit()).map(call -> text(call, "/outcome")).containsExactly("error");
  }

  @Test
  void answersThatThePolicyDidNotGiveAreEvents() throws Exception {
    assertThat(choice("'name':'mcp__capstile__notes__read'")).isEqualTo("yes");
    for (String option : List.of("yes", "no")) {
      ask("'kind':'other','rawInput':{'token':'hunter2'}");
      editor.choose(editor.next(ASK), option);
      assertThat(text(agent.next(), "/result/outcome/optionId")).isEqualTo(option);
    }

    assertThat(audit("--events"))
        .noneMatch(event -> event.toString().contains("hunter2"))
        .filteredOn(event -> event.toString().contains("permission_answered"))
        .map(event -> event.findPath("answeredBy").asString() + " " + event.findPath("allowed"))
        .containsExactly("gate true", "person true", "person false");
  }

  @Test
  void whatTheDoorTurnsAwayIsInTheAudit() throws Exception {
    finish(turn);
    assertThat(choice("'kind':'other'")).isEqualTo("no");
    agent.tell("fs/write_text_file", "{'sessionId':'s','path':'a','content':''}");
    agent.ask(99, "mcp/connect", "{}");
    assertThat(text(agent.next(), "/error/code")).isEqualTo("-32601");

    assertThat(audit())
        .map(call -> text(call, "/tool") + " " + text(call, "/reason"))
        .containsExactly(
            "permission/other invalid_arguments",
            "fs/write_text_file invalid_arguments",
            "mcp/connect unknown_tool");
  }

  private void ask(String toolCall) throws IOException {
    request(ASK, "'toolCall':{'toolCallId':'c',%s},'options':%s".formatted(toolCall, OPTIONS));
  }

  private String choice(String toolCall) throws Exception {
    ask(toolCall);
    return text(agent.next(), "/result/outcome/optionId");
  }
}
