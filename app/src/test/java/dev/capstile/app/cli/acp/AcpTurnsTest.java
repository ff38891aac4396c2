package dev.capstile.app.cli.acp;

import static dev.capstile.app.cli.acp.ScriptedAcpPeer.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.call.Field;
import dev.capstile.gateway.door.acp.LaunchFlags;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.EndedCall;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AcpTurnsTest extends AcpFixture {
  private static final Identity CODER = Identity.of("coder");
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  @Test
  void callsInheritTheirTurnsContextAndNothingOfAnEarlierOne() throws Exception {
    start(flags(CODER.bind(Field.WORKSPACE_ID, "w")), "fake");
    List<EndedCall> heard = new CopyOnWriteArrayList<>();
    running.gate().addObserver(heard::add);
    editor.ask(
        99,
        "session/prompt",
        "{'sessionId':'s','_meta':{'traceparent':'00-%s-00f067aa0ba902b7-01','dev.capstile/call':{'actorId':'ann','documentId':'d','sessionId':'host','runId':'r'}}}"
            .formatted(TRACE));
    JsonNode turn = agent.next();
    assertThat(context(reached("s", "append")))
        .containsExactly("ann", "w", "d", "host", "r", TRACE);
    assertThat(heard.getFirst().caller().spanId()).isEqualTo("00f067aa0ba902b7");
    finish(turn);

    assertThat(context(reached("s", "read"))).doesNotContain("ann", "d", "host", "r", TRACE);
    prompt("s", "{}");
    List<String> next = context(reached("s", "append"));
    assertThat(next).contains("w", "s").doesNotContain("ann", "d", "host", "r", TRACE);
    assertThat(context(reached("s", "append"))).isEqualTo(next);
    assertThat(heard.getLast().caller()).isNull();
  }

  @Test
  void promptThatContradictsTheFlagsOrIsMalformedNeverReachesTheAgent() throws Exception {
    start(new LaunchFlags(CODER.bind(Field.ACTOR_ID, "ann"), true, null, false), "fake");
    Map<String, String> reasons =
        Map.of(
            "{'actorId':'bob'}", "identity_mismatch",
            "{'dryRun':false}", "identity_mismatch",
            "{'dryRun':'yes'}", "invalid_arguments",
            "{'dry_run':true}", "invalid_arguments",
            "{'runId':'a\\nb'}", "invalid_arguments",
            "7", "invalid_arguments");
    for (var bad : reasons.entrySet()) {
      sendPrompt("s", bad.getKey());
      assertThat(text(editor.next(), "/error/data/reason"))
          .as(bad.getKey())
          .isEqualTo(bad.getValue());
    }
    assertThat(prompt("s", "{'actorId':'ann'}").toString()).contains("ann");
    assertThat(call("s", "append")).isEqualTo("dry_run");
    assertThat(text(received.getLast(), "/dryRun")).isEqualTo("true");
    assertThat(audit("--tool", "session/prompt"))
        .map(call -> text(call, "/reason"))
        .containsExactlyInAnyOrderElementsOf(reasons.values());
  }

  @Test
  void strictContractBlocksAWriteInATurnWithNoActorOrWorkspace() throws Exception {
    start(flags(Identity.of("strict")), "fake");
    JsonNode turn = prompt("s", "{'actorId':'ann'}");
    assertThat(call("s", "append")).isEqualTo("missing_fields");
    finish(turn);
    prompt("s", "{'actorId':'ann','workspaceId':'w'}");
    assertThat(call("s", "append")).isEqualTo("success");
  }

  @Test
  void taskHoldsInAndBetweenTurns() throws Exception {
    start(new LaunchFlags(CODER, false, running.gate().task("reading", Map.of()), false), "fake");
    assertThat(refusal("fs/read_text_file", "'path':'a'")).isEqualTo("outside_task");
    prompt("s", "{}");
    assertThat(call("s", "read")).isEqualTo("success");
    assertThat(call("s", "append")).isEqualTo("outside_task");
  }

  @Test
  void writeBeforeAfterOrInACancelledTurnIsBlocked() throws Exception {
    start();
    assertThat(call("s", "append")).isEqualTo("missing_fields");
    finish(prompt("s", "{}"));
    assertThat(call("s", "append")).isEqualTo("missing_fields");
    JsonNode turn = prompt("s", "{}");
    editor.tell("$/cancel_request", "{'requestId':%s}".formatted(turn.path("id")));
    agent.next("$/cancel_request");
    assertThat(call("s", "append")).isEqualTo("missing_fields");
    assertThat(received).isEmpty();
  }

  @Test
  void secondPromptLendsNothingUntilTheFirstIsAnswered() throws Exception {
    start();
    JsonNode first = prompt("s", "{'dryRun':true}");
    sendPrompt("s", "{}");
    editor.tell("_after", "{}");
    agent.next("_after");
    assertThat(call("s", "append")).isEqualTo("dry_run");
    finish(first);
    agent.next("session/prompt");
    assertThat(call("s", "append")).isEqualTo("success");
  }

  @Test
  void concurrentSessionsKeepTheirContextAndTheirFolder() throws Exception {
    start();
    open("session/new", "t", Files.createDirectory(home.resolve("other")), "[]");
    prompt("s", "{'actorId':'ann'}");
    prompt("t", "{'actorId':'bob'}");
    Stream.of("s", "t", "s", "t", "t", "s")
        .map(session -> calling(session, "notes__build", "{}"))
        .toList()
        .forEach(call -> assertThat(call.join()).isIn("success", "replayed"));
    assertThat(received)
        .map(call -> text(call, "/sessionId") + " " + text(call, "/actorId"))
        .containsOnly("s ann", "t bob");
    assertThat(refusal("fs/read_text_file", "'path':'../other/a'")).isEqualTo("out_of_scope");
    assertThat(audit("--actor", "bob"))
        .allMatch(call -> call.path("needs").toString().contains("/other/out"))
        .isNotEmpty();
  }

  @Test
  void onTheCommandLineTheFolderIsTheConfigurations() throws Exception {
    CliRun run = CliRun.of("-c", config, "call", "--agent", "coder", "--json", "notes__build");
    assertThat(run.json()).containsEntry("outcome", "success");
    assertThat(audit().getLast().path("needs").toString())
        .contains(config.toRealPath().resolveSibling("out").toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"OpenCode", "hermes-agent", "flagged"})
  void sharedConnectionServesTheOnlyOpenTurnAndIsNeverGuessed(String name) throws Exception {
    start(new LaunchFlags(CODER, false, null, name.equals("flagged")), name);
    open("session/new", "t", project, "[]");
    assertThat(call("t", "read")).isEqualTo("identity_mismatch");
    prompt("s", "{'actorId':'ann'}");
    assertThat(context(reached("t", "append"))).contains("ann", "s");
    prompt("t", "{'actorId':'bob'}");
    assertThat(call("t", "append")).isEqualTo("identity_mismatch");
  }

  @Test
  void sharingIsNoticedWhenACallArrivesOnAnotherSessionsConnection() throws Exception {
    start();
    open("session/new", "t", project, "[]");
    prompt("s", "{'actorId':'ann'}");
    assertThat(call("t", "append")).isEqualTo("missing_fields");
    update(
        "s",
        "{'sessionUpdate':'tool_call','toolCallId':'c','name':'mcp__capstile__notes__append','rawInput':{}}");
    assertThat(context(reached("t", "append"))).contains("ann", "s");
    prompt("t", "{}");
    assertThat(call("t", "append")).isEqualTo("identity_mismatch");
  }

  private static List<String> context(JsonNode call) {
    return Stream.of("actorId", "workspaceId", "documentId", "sessionId", "runId", "traceId")
        .map(field -> text(call, "/" + field))
        .toList();
  }
}
