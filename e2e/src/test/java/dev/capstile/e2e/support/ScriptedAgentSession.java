package dev.capstile.e2e.support;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A session with the agent of {@code puppet.js}, whose every move the test makes. */
public record ScriptedAgentSession(AcpEditor editor, String session) {
  /** The agent's command; it offers MCP over {@code http} or only over {@code stdio}. */
  public static List<String> command(String transport) {
    Path script = Checkout.file("e2e/src/test/node/acp/puppet.js");
    return List.of(Node.executable().toString(), script.toString(), transport);
  }

  /** Starts a turn with these fields, and returns the id of its prompt. */
  public int beginTurn(Object fields) {
    int prompt = editor.prompt(session, "Go on.", Map.of("dev.capstile/call", fields));
    servers(); // Messages keep their order, so the agent has the prompt once it answers this.
    return prompt;
  }

  /** Has the agent answer a prompt. */
  public void endTurn(int prompt) {
    editor.request("_puppet/end_turn", Map.of("sessionId", session));
    editor.result(prompt);
  }

  /** The result of an MCP {@code tools/call} with these parameters. */
  public JsonNode callTool(Map<String, ?> call) {
    return editor.request("_puppet/call_tool", Map.of("sessionId", session, "call", call));
  }

  /** Has the agent make a request of the editor, and returns its result or error. */
  public JsonNode ask(String method, Map<String, ?> params) {
    Map<String, Object> inSession = new HashMap<>(params);
    inSession.put("sessionId", session);
    return editor.answer(editor.send("_puppet/ask", Map.of("method", method, "params", inSession)));
  }

  /** The MCP servers that the agent was given. */
  public JsonNode servers() {
    return editor.request("_puppet/servers", Map.of("sessionId", session));
  }
}
