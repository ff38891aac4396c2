package dev.capstile.e2e.doors;

import dev.capstile.call.Call;
import dev.capstile.e2e.support.AcpEditor;
import dev.capstile.e2e.support.ScriptedAgentSession;
import dev.capstile.gateway.contract.CallJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An editor and an agent on the official SDKs, around {@code capstile acp}. Each call is a turn.
 * The editor answers a request for permission with an error, so that a call stays pending.
 */
final class AcpDoorClient implements DoorClient {
  /** What the agent says itself. A workspace there is a claim that the flag must overrule. */
  private static final List<String> OF_THE_CALL =
      List.of("toolCallId", "idempotencyKey", "workspaceId");

  private final Path folder;
  private final ScriptedAgentSession agent;
  private volatile boolean inTurn;

  AcpDoorClient(Path folder) {
    this(folder, List.of());
  }

  private AcpDoorClient(Path folder, List<String> moreFlags) {
    var flags = new ArrayList<>(List.of("--agent", AGENT, "--workspace", WORKSPACE));
    flags.addAll(moreFlags);
    var editor = AcpEditor.start(folder, flags, ScriptedAgentSession.command("http"), Map.of());
    this.folder = folder;
    this.agent = new ScriptedAgentSession(editor, editor.newSession(folder));
  }

  @Override
  public JsonNode call(Call call, ExpectedOutcome expected) {
    if (inTurn) {
      return callTool(call, expected);
    }
    int prompt = agent.beginTurn(CallJson.fields(call).remove(OF_THE_CALL));
    inTurn = true;
    try {
      return callTool(call, expected);
    } finally {
      inTurn = false;
      agent.endTurn(prompt);
    }
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected) {
    try (var run = new AcpDoorClient(folder, List.of("--task", task))) {
      return run.call(call, expected);
    }
  }

  @Override
  public void close() {
    agent.editor().close();
  }

  private JsonNode callTool(Call call, ExpectedOutcome expected) {
    var params = McpDoorClient.params(call, CallJson.fields(call).retain(OF_THE_CALL));
    return McpDoorClient.answer(agent.callTool(params), call, expected);
  }
}
