package dev.capstile.app.cli.acp;

import com.sun.net.httpserver.HttpServer;
import dev.capstile.app.cli.approval.ClientApprover;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TempFolder;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.wiring.AcpHost;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Field;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.acp.AcpDoor;
import dev.capstile.gateway.door.acp.LaunchFlags;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcPeer;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One turn through the real relay, gate and ledger, in a scratch folder. */
record SelfTest(Terminal terminal, boolean json) {
  static final String AGENT = "self-test";

  /** Far more than a turn takes on a machine that is thrashing. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        notes:
          endpoint: URL
          tools:
            append:
              preview: true
              needs:
                - notes.write on doc:{call.workspaceId}/{call.documentId}
      agents:
        self-test:
          contract: strict
          allow:
            - notes.write on doc:{call.workspaceId}/*
      """;

  int run(LaunchFlags flags) throws IOException {
    var received = new CompletableFuture<JsonNode>();
    HttpServer notes =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
            0,
            "/",
            exchange -> {
              try (exchange) {
                received.complete(Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()));
                exchange.sendResponseHeaders(204, -1);
              }
            });
    notes.start();
    try (var scratch = new TempFolder(Path.of(System.getProperty("java.io.tmpdir")))) {
      Path file = scratch.folder().resolve("capstile.yaml");
      Files.writeString(
          file,
          CONFIGURATION.replace(
              "URL", "http://127.0.0.1:" + notes.getAddress().getPort() + "/call"));
      JsonNode ending = playTurn(Installation.load(file), flags, scratch.folder());
      if (!received.isDone()) {
        terminal.error("the self-test's call did not reach its tool: " + ending);
        return ExitCode.ERROR;
      }
      print(received.join());
      return ExitCode.OK;
    } finally {
      notes.stop(0);
    }
  }

  private static JsonNode playTurn(Installation installation, LaunchFlags flags, Path folder)
      throws IOException {
    try (RunningGate running = RunningGate.start(installation);
        var toEditor = new InProcessPipe();
        var toAgent = new InProcessPipe()) {
      var editor = new RpcPeer(toEditor.far());
      Thread.startVirtualThread(() -> editor.serve(new ScriptedAgent()));
      Thread.startVirtualThread(() -> new RpcPeer(toAgent.far()).serve(new ScriptedAgent()));
      try (var _ =
              new AcpDoor(
                  new AcpHost(running, new ClientApprover(running, AGENT)),
                  flags,
                  toEditor.near(),
                  toAgent.near());
          toAgent) {
        ask(editor, "initialize", JsonTrees.object().put("protocolVersion", 1));
        JsonNode session =
            ask(editor, "session/new", JsonTrees.object().put("cwd", folder.toString()));
        return ask(editor, "session/prompt", prompt(session, flags.identity()));
      }
    }
  }

  /** The prompt says what the flags leave open, as a host application's would. */
  private static ObjectNode prompt(JsonNode session, Identity flags) {
    ObjectNode prompt = JsonTrees.object().set("sessionId", session.path("sessionId"));
    prompt.putArray("prompt").addObject().put("type", "text").put("text", "Add a note.");
    ObjectNode fields = prompt.putObject("_meta").putObject(Mcp.CALL_KEY);
    Map.of(
            Field.ACTOR_ID,
            "actor-1",
            Field.WORKSPACE_ID,
            "workspace-1",
            Field.DOCUMENT_ID,
            "document-1")
        .forEach(
            (field, sample) ->
                fields.put(field.jsonName(), flags.bound().getOrDefault(field, sample)));
    return prompt;
  }

  private static JsonNode ask(RpcPeer editor, String method, JsonNode params) throws IOException {
    RpcResponse answer =
        editor
            .request(method, params)
            .await(PATIENCE)
            .orElse(new RpcResponse.Missing("no answer came"));
    if (answer instanceof RpcResponse.Value(var value)) {
      return value;
    }
    throw new IOException("the self-test's " + method + " failed: " + answer);
  }

  private void print(JsonNode call) {
    if (json) {
      terminal.printJson(JsonTrees.toMap(call));
      return;
    }
    terminal.println(
        "A scripted agent answered one prompt by calling "
            + ScriptedAgent.TOOL
            + " with its arguments alone.");
    terminal.println("The tool received:");
    terminal.println();
    TextTable table = new TextTable().indent(2);
    call.forEachEntry(
        (name, value) ->
            table.row(name, value.isString() ? value.stringValue() : value.toString()));
    terminal.print(table);
  }
}
