package dev.capstile.gateway.upstream;

import static dev.capstile.gateway.upstream.ScriptedServers.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.ClientChannel;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.door.mcp.Requester;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;

/** Resources and prompts, through a real gate. */
@Timeout(60)
@Tag("process")
class ContentTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        %s
        %s
      agents:
        none: {allow: [tool.*]}
        all: {allow: ["*"], deny: ["fs.read on file:**/.env"]}
        some:
          allow:
            - mcp.resource on resource:s/s/open/**
            - mcp.resource on resource:s/file/**
            - mcp.prompt on prompt:s/greet
          deny: [mcp.resource on resource:s/s/open/secret]
      """
          .formatted(entry("s", "legacy", ""), entry("m", "modern", "prefix: '', profile: memory"));

  @TempDir static Path folder;
  private static ScriptedServers servers;
  private static ContentDirectory directory;
  private static Ledger ledger;
  private static LiveGate gate;

  @BeforeAll
  static void start() throws IOException {
    servers = new ScriptedServers(folder);
    directory = servers.upstreams.directory();
    Path yaml = Files.writeString(folder.resolve("capstile.yaml"), CONFIGURATION);
    var file = ConfigurationFile.load(yaml, _ -> null);
    ledger = Stores.open(file.store());
    gate =
        GatedUpstreamTest.gate(
            file,
            ledger,
            servers.configure(ServerSpec.readAll(file.root().require("servers"), folder)));
    Files.createFile(Files.createDirectory(folder.resolve("project")).resolve(".env"));
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("project/.env"));
  }

  @AfterAll
  static void stop() {
    servers.close();
    ledger.close();
  }

  @ParameterizedTest
  @CsvSource({
    "none, s://open/a, NO_CAPABILITY",
    "some, s://open/a, success",
    "some, s://open/a%20b?page=2, success",
    "some, s://closed/a, OUT_OF_SCOPE",
    "some, s://open/secret?x=1, DENIED_BY_RULE",
    "some, s://open//s%65cret/#x, DENIED_BY_RULE",
    "some, s://open/../closed/a, INVALID_ARGUMENTS",
    "some, s://open/%2E%2e/closed/a, INVALID_ARGUMENTS",
    "some, s://open/..%2Fclosed, INVALID_ARGUMENTS",
    "some, s://open/%252e%252e/closed, INVALID_ARGUMENTS",
    "some, s://open/..\\closed, INVALID_ARGUMENTS",
    "some, file://HERE/notes, NO_CAPABILITY",
    "all, file://HERE/notes, success",
    "all, file://HERE/project/%2Eenv, DENIED_BY_RULE",
    "all, file://localhostHERE/project/.env, DENIED_BY_RULE",
    "all, file://project/.env, DENIED_BY_RULE",
    "all, file://HERE/link, DENIED_BY_RULE",
    "all, file://HERE/project, DENIED_BY_RULE",
    "all, file://HERE/capstile.yaml, DENIED_BY_RULE",
    "all, file://HERE/notes#x, INVALID_ARGUMENTS",
  })
  void aResourceIsReadOnlyWhereEverySpellingOfItIsAllowed(String agent, String uri, String ending) {
    Call call = route(Mcp.READ_RESOURCE, "uri", uri.replace("HERE", folder.toString()));

    assertThat(ending(agent, call)).isEqualTo(ending);
  }

  @Test
  void argumentsThatClaimAnotherResourceAreRefused() {
    Call call =
        Call.of(
            "s/resources/read", Map.of("uri", "s://closed/a", "resource", "resource:s/s/open/a"));

    assertThat(ending("some", call)).isEqualTo("INVALID_ARGUMENTS");
  }

  @Test
  void aProfilesNeedsBindItsServersResources() {
    assertThat(
            gate.explain(request("all", route(Mcp.READ_RESOURCE, "uri", "m://open/a"))).toString())
        .contains("memory.read");
  }

  @Test
  void listsHaveEveryServersItemsButNoneThatTwoClaim() {
    assertThat(listed(ContentDirectory.Kind.RESOURCES, "uri"))
        .containsExactly("s://open/a", "m://open/a");
    assertThat(listed(ContentDirectory.Kind.PROMPTS, "name")).containsExactly("s__greet", "greet");
    assertThat(directory.route(Mcp.READ_RESOURCE, JsonTrees.object().put("uri", "both://x")))
        .isEmpty();
  }

  @Test
  void promptsAndCompletionAreClosedUntilARuleNamesThem() {
    ObjectNode completion = JsonTrees.object();
    completion.putObject("ref").put("type", "ref/prompt").put("name", "s__greet");
    List<Call> calls =
        List.of(
            route(Mcp.GET_PROMPT, "name", "s__greet"),
            directory.route(Mcp.COMPLETE, completion).orElseThrow());

    assertThat(calls).extracting(call -> ending("none", call)).containsOnly("NO_CAPABILITY");
    assertThat(calls).extracting(call -> ending("some", call)).containsOnly("success");
    assertThat(ending("some", route(Mcp.GET_PROMPT, "name", "greet"))).isEqualTo("OUT_OF_SCOPE");
  }

  @ParameterizedTest
  @CsvSource({"s://open/a", "m://open/a"})
  void aSubscriptionBringsUpdatesInEitherEra(String uri) {
    List<String> updated = new CopyOnWriteArrayList<>();
    Runnable end =
        directory.listen(
            new ContentDirectory.Listener() {
              @Override
              public void listChanged(ContentDirectory.Kind kind) {}

              @Override
              public void resourceUpdated(String uri, JsonNode params) {
                updated.add(uri);
              }
            });

    assertThat(ending("all", route(Mcp.SUBSCRIBE, "uri", uri))).isEqualTo("success");

    await().until(() -> updated.contains(uri));
    assertThat(updated).containsOnly(uri);
    assertThat(ending("all", route(Mcp.UNSUBSCRIBE, "uri", uri))).isEqualTo("success");
    end.run();
  }

  @ParameterizedTest
  @CsvSource({"s, resources/unsubscribe", "m, notifications/cancelled"})
  void serverIsToldWhenTheLastSubscriberLeaves(String server, String farewell) throws Exception {
    var door = new McpDoor(gate, directory);
    List<String> heard = new CopyOnWriteArrayList<>();
    McpSession first = door.open((_, _) -> {});
    McpSession last = door.open((method, _) -> heard.add(method));
    String uri = server + "://open/a";
    Path log = folder.resolve(server + ".log");
    send(first, Mcp.SUBSCRIBE, uri);
    send(last, Mcp.SUBSCRIBE, uri);
    send(last, Mcp.SUBSCRIBE, uri);

    first.close();
    // The script announces the first resource at every subscription.
    send(last, Mcp.SUBSCRIBE, server + "://open/b");
    await().until(() -> heard.contains(Mcp.RESOURCE_UPDATED));
    send(last, Mcp.UNSUBSCRIBE, server + "://open/b");
    send(last, Mcp.READ_RESOURCE, uri);
    Files.writeString(log, "");
    last.close();

    await().until(() -> Files.readString(log).contains(farewell));
  }

  private static void send(McpSession session, String method, String uri) throws RpcException {
    var request =
        new RpcMessage.Request(IntNode.valueOf(1), method, JsonTrees.object().put("uri", uri));
    session.answer(
        request, Requester.of(Identity.of("all")), new Unreached(), new DeliveryReceipt());
  }

  private static final class Unreached implements ClientChannel {
    @Override
    public void tell(String method, JsonNode params) {
      throw new AssertionError(method);
    }

    @Override
    public RpcResponse ask(String method, JsonNode params, Cancellation wanted) {
      throw new AssertionError(method);
    }
  }

  private static Stream<String> listed(ContentDirectory.Kind kind, String key) {
    return directory.list(kind).stream().map(item -> item.definition().path(key).asString());
  }

  private static Call route(String method, String key, String value) {
    return directory.route(method, JsonTrees.object().put(key, value)).orElseThrow();
  }

  private static Request request(String agent, Call call) {
    return Request.of(Door.MCP, Identity.of(agent), call);
  }

  private static String ending(String agent, Call call) {
    return switch (gate.run(request(agent, call)).outcome()) {
      case Outcome.Success _ -> "success";
      case Outcome.Blocked blocked -> blocked.reason().name();
      case Outcome other -> other.toString();
    };
  }
}
