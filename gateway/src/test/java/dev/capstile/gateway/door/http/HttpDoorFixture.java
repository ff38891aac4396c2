package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.capstile.call.Call;
import dev.capstile.gateway.door.http.oidc.OidcIssuer;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.MappingReader;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.admin.AdminRoutes;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.gate.Logins;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.TokenLogins;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real door on loopback, before a real gate and ledger, with tools that record their calls. */
final class HttpDoorFixture implements AutoCloseable {
  static final String CALL = "/v1/tools/call";
  static final String FIELDS =
      "'actorId':'ann','workspaceId':'w','sessionId':'s','runId':'r','toolCallId':'c','traceId':'t'";
  private static final String CONFIGURATION =
      """
      version: 1
      agents:
        writer: {allow: [notes.use]}
        other: {allow: [notes.use]}
        member:
          allow: [{cap: notes.use, when: "'docs' in call.groups"}]
          deny: [{cap: notes.use, when: "'temps' in call.groups"}]
        editor:
          allow: [doc.edit on doc:**]
          ask: [doc.edit on doc:law]
          deny: [doc.edit on doc:secret]
      deny: [vault.open on vault:hidden]
      tasks:
        edit-one: {required_caps: ["doc.edit on doc:{name}"]}
      x-tools:
        edit: {effect: write, needs: ["doc.edit on doc:{name}"]}
        read: {effect: read, needs: [notes.use]}
        scripted: {effect: read, needs: [notes.use]}
        large: {effect: read, needs: [notes.use]}
        write: {effect: write, needs: [notes.use]}
        slow: {effect: write, needs: [notes.use]}
        fail: {effect: write, needs: [notes.use]}
        lose: {effect: write, needs: [notes.use]}
        erase: {effect: write, needs: [notes.erase]}
      serve:
        listen: 127.0.0.1:0
      """;

  record Answer(HttpResponse<String> response) {
    JsonNode json() {
      return Json.MAPPER.readTree(response.body());
    }

    String text(String member) {
      return json().path(member).asString("");
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }

    /** Such as {@code 403 no_capability} or {@code 200 success}. */
    String gist() {
      return response.statusCode() + " " + text(json().has("reason") ? "reason" : "outcome");
    }
  }

  final List<Call> ran = new CopyOnWriteArrayList<>();
  final CountDownLatch releaseSlow = new CountDownLatch(1);
  volatile ToolRunner script = it -> new ToolReply.Done(it.call().args());
  final LiveGate gate;
  final HttpDoor door;
  final String token;
  HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  final Store store;
  private final TokenLogins logins;

  /** {@code serveKey} is one more line of the section. */
  HttpDoorFixture(Path folder, String serveKey, Function<ServeSettings, HttpLimits> limits)
      throws IOException {
    Path yaml = Files.writeString(folder.resolve("capstile.yaml"), CONFIGURATION + "  " + serveKey);
    var file = ConfigurationFile.load(yaml, _ -> null);
    List<GatedTool> tools = new ArrayList<>();
    file.root()
        .entries("x-tools")
        .forEach(
            (name, node) -> {
              var mapping = MappingReader.read("notes", name, node, List.of()).build();
              tools.add(new GatedTool(name, name, definition(name), mapping, false, this::run));
            });
    var setup =
        new ConfigSnapshot(
            Policy.compile(file.policy()),
            ToolSource.of(tools),
            OwnFiles.of(file.ownFiles()),
            file.argsHash(),
            file.writes(),
            file.approvals());
    store = Stores.open(file.store());
    logins = new TokenLogins(store.tokens(), store.journal(), Clock.systemUTC());
    token = token(Identity.of("writer"));
    var settings = ServeSettings.read(file.root().require("serve"));
    gate = new LiveGate(store, Clock.systemUTC(), setup);
    Logins accepted =
        settings.oidc() == null
            ? logins
            : logins.alongside(new OidcIssuer(settings.oidc(), Clock.systemUTC()));
    door =
        HttpDoor.open(
            gate,
            new McpDoor(gate, new Upstreams().directory()),
            accepted,
            new AdminRoutes(
                    logins.operators(store),
                    new OperatorActions(store, file::writes),
                    setup::policy)
                .routes(),
            settings,
            limits.apply(settings));
  }

  /** A write with every field, in JSON with single quotes. */
  static String write(String tool, String key) {
    return "{'toolName':'%s','idempotencyKey':'%s',%s}".formatted(tool, key, FIELDS);
  }

  String token(Identity identity) {
    return token(new AgentTokens.Terms(identity, Duration.ofHours(1), null));
  }

  String token(AgentTokens.Terms terms) {
    return new CredentialOperations(store.journal())
        .createToken(new Operator("test"), terms)
        .secret()
        .reveal();
  }

  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(door.url() + path))
        .header("Authorization", "Bearer " + token);
  }

  Answer post(String json, String... headers) {
    return postAs(token, CALL, json, headers);
  }

  Answer postAs(String bearer, String path, String json, String... headers) {
    var request =
        request(path)
            .setHeader("Authorization", "Bearer " + bearer)
            .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
    return send(headers.length == 0 ? request : request.headers(headers));
  }

  Answer get(String path) {
    return send(request(path));
  }

  Answer send(HttpRequest.Builder request) {
    return new Answer(
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join());
  }

  /** A connection that has sent this much. */
  Socket connect(String sent) throws IOException {
    URI url = URI.create(door.url());
    var socket = new Socket(url.getHost(), url.getPort());
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write(sent.getBytes(UTF_8));
    return socket;
  }

  /** The start of a call, up to where more headers may follow. */
  String head() {
    return "POST "
        + CALL
        + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: bearer "
        + token
        + "\r\n";
  }

  /** Holds an answer against what the description says of its route and status. */
  Answer described(String path, Answer answer) {
    JsonNode api = get("/openapi.json").json();
    JsonNode operation = api.get("paths").get(path).iterator().next();
    JsonNode response = operation.get("responses").required("" + answer.response().statusCode());
    if (response.has("$ref")) {
      response = api.at(response.get("$ref").asString().substring(1));
    }
    var schema = (ObjectNode) response.at("/content/application~1json/schema").deepCopy();
    schema.set("components", api.get("components"));
    var registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    assertThat(registry.getSchema(schema).validate(answer.json())).isEmpty();
    assertThat(answer.header("Content-Type")).isEqualTo("application/json");
    return answer;
  }

  void approve(String approvalId) {
    new ApprovalInbox(store.journal()).answer(approvalId, new Approval.Answer(true, "test", null));
  }

  List<AuditedCall> audit() {
    return store.audit().calls(AuditFilter.ALL).page(AuditCursor.START, 500).rows();
  }

  private static Map<String, Object> definition(String tool) {
    String schema =
        """
        {"properties": {"region": {"type": "string", "x-mcp-header": "Region"},
          "count": {"type": "integer", "x-mcp-header": "Count"}}}""";
    return tool.equals("scripted") ? Map.of("inputSchema", Json.parse(schema)) : Map.of();
  }

  private ToolReply run(ToolInvocation invocation) throws Exception {
    Call call = invocation.call();
    ran.add(call);
    if (call.toolName().equals("slow")) {
      releaseSlow.await();
    }
    return switch (call.toolName()) {
      case "scripted" -> script.run(invocation);
      case "fail" -> new ToolReply.Failed("no", null);
      case "lose" -> new ToolReply.Lost("gone", null);
      case "large" -> new ToolReply.Done("x".repeat(16 << 20));
      default -> new ToolReply.Done(call.args());
    };
  }

  @Override
  public void close() {
    releaseSlow.countDown();
    client.shutdownNow();
    door.close();
    logins.close();
    store.close();
  }
}
