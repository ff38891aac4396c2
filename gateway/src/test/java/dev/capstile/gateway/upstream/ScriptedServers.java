package dev.capstile.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Call;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import tools.jackson.databind.JsonNode;

/** Servers that run {@code scripted-server.sh}, and calls of them that need no gate. */
final class ScriptedServers implements AutoCloseable {
  final Upstreams upstreams = new Upstreams(_ -> {});
  private final Path folder;
  private ToolSource tools;

  ScriptedServers(Path folder) throws IOException {
    this.folder = folder;
    try (var script = ScriptedServers.class.getResourceAsStream("/scripted-server.sh")) {
      Files.copy(script, folder.resolve("server.sh"));
    }
  }

  /** The entry of a server that behaves as {@code kind} says; see the script. */
  static String entry(String name, String kind, String more) {
    return "%s: {command: sh, args: [server.sh, %s, %s], %s}".formatted(name, name, kind, more);
  }

  ToolSource configure(String... entries) throws IOException {
    Path file = Files.write(folder.resolve("servers.yaml"), List.of(entries));
    return configure(ServerSpec.readAll(Yaml.read(file, _ -> null), folder));
  }

  ToolSource configure(List<ServerSpec> specs) {
    tools = upstreams.configure(specs);
    return tools;
  }

  ToolReply call(String agent, String name, CallingClient client) throws Exception {
    GatedTool tool = tools.find(name).orElseThrow();
    boolean read = tool.mapping().effect() == Effect.READ;
    var call = Call.of(tool.ownName(), Map.of("a", 1));
    return tool.runner()
        .run(
            new ToolInvocation(
                agent,
                null,
                call,
                new Cancellation(),
                client,
                read,
                !tool.mapping().redacted().isEmpty(),
                Traceparent.STAND_IN,
                MemoryBudget.HEAP.none(agent)));
  }

  /** Starts a call of the tool {@code s__slow}, and returns once the server has it. */
  Future<ToolReply> slowCall(String agent, CallingClient client) {
    var reply = new FutureTask<>(() -> call(agent, "s__slow", client));
    Thread.startVirtualThread(reply);
    awaitReceived("\"name\":\"slow\"");
    return reply;
  }

  void finishSlowCalls() throws IOException {
    Files.createFile(folder.resolve("go"));
  }

  /** What the server {@code s} has been sent. */
  String received() throws IOException {
    return Files.readString(folder.resolve("s.log"));
  }

  void awaitReceived(String text) {
    await().ignoreExceptions().until(() -> received().contains(text));
  }

  static JsonNode result(ToolReply reply) {
    assertThat(reply).isInstanceOf(ToolReply.Done.class);
    return Json.MAPPER.valueToTree(((ToolReply.Done) reply).result());
  }

  @Override
  public void close() {
    upstreams.close();
  }
}
