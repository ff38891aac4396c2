package dev.capstile.app.cli.acp;

import static dev.capstile.app.cli.acp.ScriptedAcpPeer.text;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.capstile.app.cli.CliRun;
import dev.capstile.app.cli.approval.ClientApprover;
import dev.capstile.app.wiring.AcpHost;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.gateway.door.acp.AcpDoor;
import dev.capstile.gateway.door.acp.LaunchFlags;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real door, gate and ledger, between an editor and an agent that the test plays. */
abstract class AcpFixture {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        notes:
          endpoint: http://127.0.0.1:PORT/call
          tools:
            read: {effect: read, needs: [notes.read]}
            append: {preview: true, needs: [notes.write]}
            publish: {needs: [notes.publish]}
            build: {needs: ["fs.write on file:{call.cwd}/out"]}
      tasks:
        reading: {required_caps: [notes.read]}
      agents:
        strict: {contract: strict, allow: [notes.write]}
        wary: {after_untrusted: deny, allow: [notes.*]}
        coder:
          allow:
            - notes.read
            - notes.write
            - fs.* on file:{call.cwd}/**
            - shell.run on command:ls/**
            - shell.run on command:git/**
            - shell.run on env:NO_COLOR
          ask:
            - notes.publish
            - {cap: "fs.write on file:**/asked/**", limit: 2 per day}
            - shell.run on command:git/push
            - {cap: shell.run on command:git/tag, approvers: [release]}
          deny:
            - fs.* on file:**/.env
      """;

  /** The calls that reached the tool. */
  final List<JsonNode> received = new CopyOnWriteArrayList<>();

  /** The MCP server that the agent was last given for each session. */
  final Map<String, JsonNode> servers = new HashMap<>();

  Path home;
  Path project;
  Path config;
  ScriptedAcpPeer editor;
  ScriptedAcpPeer agent;
  AcpDoor door;
  RunningGate running;

  private final List<AutoCloseable> opened = new ArrayList<>();
  private int ids;

  @BeforeEach
  void install(@TempDir Path folder) throws IOException {
    home = folder.toRealPath();
    project = Files.createDirectory(home.resolve("project"));
    HttpServer notes =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
            0,
            "/",
            exchange -> {
              try (exchange) {
                received.add(Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()));
                exchange.sendResponseHeaders(204, -1);
              }
            });
    notes.start();
    opened.add(() -> notes.stop(0));
    config = home.resolve("capstile.yaml");
    Files.writeString(config, CONFIGURATION.replace("PORT", "" + notes.getAddress().getPort()));
    running = RunningGate.start(Installation.load(config));
    opened.add(running);
  }

  @AfterEach
  void stop() throws Exception {
    while (!opened.isEmpty()) {
      opened.removeLast().close();
    }
  }

  static LaunchFlags flags(Identity identity) {
    return new LaunchFlags(identity, false, null, false);
  }

  void connect(LaunchFlags flags) throws IOException {
    var toEditor = new InProcessPipe();
    var toAgent = new InProcessPipe();
    editor = new ScriptedAcpPeer(toEditor);
    agent = new ScriptedAcpPeer(toAgent);
    var host = new AcpHost(running, new ClientApprover(running, flags.identity().agentId()));
    door = new AcpDoor(host, flags, toEditor.near(), toAgent.near());
    opened.addAll(List.of(toEditor, door, toAgent));
  }

  /** Opens the session {@code s} for the agent {@code coder}. */
  void start() throws Exception {
    start(flags(Identity.of("coder")), "fake");
  }

  void start(LaunchFlags flags, String agentName) throws Exception {
    connect(flags);
    editor.ask(0, "initialize", "{'protocolVersion':1}");
    agent.answer(
        agent.next("initialize"),
        "{'protocolVersion':1,'agentInfo':{'name':'%s'},'agentCapabilities':{'mcpCapabilities':{'http':true}}}"
            .formatted(agentName));
    editor.next();
    open("session/new", "s", project, "[]");
  }

  void open(String method, String session, Path folder, String editorsServers) throws Exception {
    editor.ask(
        ++ids,
        method,
        "{'sessionId':'%s','cwd':'%s','mcpServers':%s}".formatted(session, folder, editorsServers));
    JsonNode request = agent.next(method);
    assertThat(request.at("/params/mcpServers").findValuesAsString("name"))
        .containsExactly("capstile", "Authorization");
    servers.put(session, request.at("/params/mcpServers/0"));
    agent.answer(request, "{'sessionId':'%s'}".formatted(session));
    assertThat(editor.next().has("result")).isTrue();
  }

  void sendPrompt(String session, String fields) throws IOException {
    editor.ask(
        ++ids,
        "session/prompt",
        "{'sessionId':'%s','prompt':[],'_meta':{'dev.capstile/call':%s}}"
            .formatted(session, fields));
  }

  /** Opens a turn, and returns its prompt as the agent got it. */
  JsonNode prompt(String session, String fields) throws Exception {
    sendPrompt(session, fields);
    return agent.next("session/prompt");
  }

  void finish(JsonNode prompt) throws Exception {
    agent.answer(prompt, "{'stopReason':'end_turn'}");
    assertThat(editor.next().path("id")).isEqualTo(prompt.path("id"));
  }

  /** Reports something, and returns once the editor has heard it. */
  void update(String session, String update) throws Exception {
    agent.tell("session/update", "{'sessionId':'%s','update':%s}".formatted(session, update));
    editor.next("session/update");
  }

  /** Sends a request of the agent's in the session {@code s}. */
  void request(String method, String members) throws IOException {
    agent.ask(++ids, method, "{'sessionId':'s',%s}".formatted(members));
  }

  /** The gate's answer to a request that does not reach the editor. */
  String refusal(String method, String members) throws Exception {
    request(method, members);
    return verdict(agent.next().at("/error/data"));
  }

  /** Calls a tool over a session's MCP connection; gives the reason, or else the outcome. */
  CompletableFuture<String> calling(String session, String tool, String args) {
    JsonNode server = servers.get(session);
    String body =
        """
        {'jsonrpc':'2.0','id':%d,'method':'tools/call','params':{'name':'%s','arguments':%s,
         '_meta':{'io.modelcontextprotocol/protocolVersion':'%s','io.modelcontextprotocol/clientCapabilities':{}}}}
        """
            .formatted(++ids, tool, args, StatelessEra.REVISION);
    HttpRequest post =
        HttpRequest.newBuilder(URI.create(text(server, "/url")))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .header("Authorization", text(server, "/headers/0/value"))
            .headers("MCP-Protocol-Version", StatelessEra.REVISION, "Mcp-Method", "tools/call")
            .header("Mcp-Name", tool)
            .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .build();
    return HTTP.sendAsync(post, HttpResponse.BodyHandlers.ofString())
        .thenApply(HttpResponse::body)
        .thenApply(
            reply ->
                verdict(
                    Json.MAPPER.readTree(
                        reply.substring(reply.indexOf('{'), reply.lastIndexOf('}') + 1))))
        .orTimeout(30, SECONDS);
  }

  String call(String session, String tool) {
    return calling(session, "notes__" + tool, "{}").join();
  }

  /** The call as it reached the tool. */
  JsonNode reached(String session, String tool) {
    assertThat(call(session, tool)).isEqualTo("success");
    return received.getLast();
  }

  /** Ends the door, and lists the audit. */
  List<JsonNode> audit(String... options) throws Exception {
    stop();
    CliRun run =
        CliRun.of(
            Stream.concat(Stream.of("-c", config, "audit", "--json"), Stream.of(options))
                .toArray());
    return run.out().lines().map(Json.MAPPER::readTree).toList();
  }

  private static String verdict(JsonNode answer) {
    return Stream.of("reason", "outcome")
        .map(answer::findPath)
        .filter(JsonNode::isString)
        .map(JsonNode::stringValue)
        .findFirst()
        .orElse(answer.toString());
  }
}
