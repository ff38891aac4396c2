package dev.capstile.e2e.support;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The official ACP SDK as an editor, in front of {@code capstile acp}. */
public final class AcpEditor extends SdkClientProcess {
  private static final Path DRIVER = Checkout.file("e2e/src/test/node/acp/editor.js");

  private AcpEditor(RunningProcess driver) {
    super(driver);
  }

  /**
   * Starts the wrapper in this folder, and initializes it. Of the test's environment, the agent
   * gets only what finds programs.
   */
  public static AcpEditor start(
      Path folder, List<String> flags, List<String> agent, Map<String, String> variables) {
    Node.installed("@agentclientprotocol/sdk");
    List<String> words =
        Stream.of(Capstile.commandLine("acp"), flags, List.of("--"), agent)
            .flatMap(List::stream)
            .toList();
    Command command =
        Node.command(DRIVER, words).in(folder).minimalEnv().env("HOME", folder.toString());
    variables.forEach(command::env);
    var editor = new AcpEditor(command.start());
    var files = Map.of("readTextFile", true, "writeTextFile", true);
    try {
      editor.request(
          "initialize", Map.of("protocolVersion", 1, "clientCapabilities", Map.of("fs", files)));
      return editor;
    } catch (AssertionError e) {
      editor.driver.close();
      throw e;
    }
  }

  /** Opens a session with the editor's own MCP servers, and returns its id. */
  public String newSession(Path folder, Map<?, ?>... servers) {
    var params = Map.of("cwd", folder.toString(), "mcpServers", List.of(servers));
    return request("session/new", params).required("sessionId").asString();
  }

  /** Starts a turn, and returns the id by which to wait for its end. */
  public int prompt(String session, String text, Map<String, ?> meta) {
    var prompt = List.of(Map.of("type", "text", "text", text));
    return send("session/prompt", Map.of("sessionId", session, "prompt", prompt, "_meta", meta));
  }

  /** The person picks the option of this kind from now on. Until then, asking gives an error. */
  public void choose(String kind) {
    request("choose", Map.of("kind", kind));
  }

  /** Every message that reached the editor since this was last called. */
  public List<JsonNode> heard() {
    return request("heard", Map.of()).valueStream().toList();
  }

  /** The lines of the wrapper's standard output that are not ACP, by the SDK's schema. */
  public JsonNode invalid() {
    return request("invalid", Map.of());
  }

  /** The wrapper's process. */
  public ProcessHandle wrapper() {
    return driver.handle().children().findFirst().orElseThrow();
  }

  /** Ends the wrapper's input. */
  public void hangUp() {
    request("hangUp", Map.of());
  }

  /** Waits for the wrapper to end. */
  public int exitCode() {
    return request("exit", Map.of()).asInt();
  }
}
