package dev.capstile.gateway.door.mcp;

import static dev.capstile.gateway.door.mcp.StdioClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.ledger.Ledgers;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A real gate and ledger behind the door, with a script in place of the servers. */
final class McpDoorFixture implements ContentDirectory, AutoCloseable {
  private static final String CONFIGURATION =
      """
      version: 1
      agents:
        a:
          allow:
            - {cap: write, limit: 5 per day}
            - read on item:open
            - mcp.sampling on server:s
          ask: [guarded]
        b:
          allow: [write]
      """;

  /** For requests during which nothing is to reach the client. */
  static final ClientChannel NOWHERE =
      new ClientChannel() {
        @Override
        public void tell(String method, JsonNode params) {
          throw new AssertionError(method);
        }

        @Override
        public RpcResponse ask(String method, JsonNode params, Cancellation wanted) {
          throw new AssertionError(method);
        }
      };

  final List<ToolInvocation> seen = new CopyOnWriteArrayList<>();
  final List<Listener> listeners = new CopyOnWriteArrayList<>();
  final LiveGate gate;
  final ApprovalInbox inbox;
  McpDoor door;

  /** What the server does for any call. */
  Function<CallingClient, ToolReply> server = _ -> done("{'content':[]}");

  private final Path file;
  private final Ledger ledger;
  private final List<StdioClient> lines = new ArrayList<>();

  McpDoorFixture(Path folder) throws IOException {
    file = folder.resolve("capstile.yaml");
    ledger = Ledgers.open(folder.resolve("ledger.db"));
    gate = new LiveGate((Store) ledger, Clock.systemUTC(), setup(CONFIGURATION));
    inbox = new ApprovalInbox(((Store) ledger).journal());
    door = new McpDoor(gate, this);
  }

  static ToolReply done(String result) {
    return new ToolReply.Done(JsonTrees.toMap(json(result)));
  }

  /** What a server makes of the client's answer to its question. */
  static ToolReply heard(RpcResponse answer) {
    return switch (answer) {
      case RpcResponse.Value(var value) ->
          new ToolReply.Done(Map.of("heard", JsonTrees.toMap(value)));
      case RpcResponse.Refused(var code, var text, var _) ->
          new ToolReply.Failed(text, Map.of(Mcp.ERROR_KEY, Map.of("code", code, "message", text)));
      case RpcResponse.TooLarge(var why, _) -> new ToolReply.NotReached(why);
      case RpcResponse.Missing(var why) -> new ToolReply.NotReached(why);
      case RpcResponse.Unsent(var why) -> new ToolReply.NotReached(why);
    };
  }

  StdioClient connect(Era era, String capabilities) throws IOException {
    return connect("a", null, era, capabilities);
  }

  StdioClient connect(String agent, @Nullable Approver approver, Era era, String capabilities)
      throws IOException {
    lines.add(new StdioClient(door, Identity.of(agent), approver, era, capabilities));
    return lines.getLast();
  }

  /** Applies a policy that lacks the line with this text. */
  void takeAway(String rule) throws IOException {
    gate.apply(setup(CONFIGURATION.replaceAll("(?m)^.*" + rule + ".*\n", "")));
  }

  /** Each call's tool and how it ended. */
  List<String> audit() {
    List<String> entries = new ArrayList<>();
    ledger.forEachCall(
        entry ->
            entries.add(
                entry.tool() + " " + Objects.requireNonNullElse(entry.reason(), entry.outcome())));
    return entries;
  }

  @Override
  public List<Item> list(Kind kind) {
    return Stream.of("open", "secret")
        .map(name -> new Item(json("{'name':'" + name + "','x':1.10}"), read(name)))
        .toList();
  }

  @Override
  public Optional<Call> route(String method, JsonNode params) {
    return params.findValuesAsString(params.has("uri") ? "uri" : "name").stream()
        .findFirst()
        .filter(name -> !name.equals("absent"))
        .map(McpDoorFixture::read);
  }

  @Override
  public void expect(ServerCaller client) {}

  @Override
  public Runnable listen(Listener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try (ledger) {
      for (StdioClient line : lines) {
        line.close();
      }
      door.endWaits();
      assertThat(gate.awaitIdle(Duration.ofSeconds(30))).isTrue();
    }
  }

  private static Call read(String item) {
    return Call.of("read", Map.of("item", item));
  }

  private ConfigSnapshot setup(String configuration) throws IOException {
    var read = ConfigurationFile.load(Files.writeString(file, configuration), _ -> null);
    ToolRunner scripted =
        invocation -> {
          seen.add(invocation);
          return server.apply((CallingClient) invocation.client());
        };
    var tools =
        List.of(
            tool("write", "write", Effect.WRITE, scripted),
            tool("guarded", "guarded", Effect.WRITE, scripted),
            tool("read", "read on item:{item}", Effect.READ, scripted));
    return new ConfigSnapshot(
        Policy.compile(read.policy()),
        ToolSource.of(tools),
        OwnFiles.of(read.ownFiles()),
        read.argsHash(),
        read.writes(),
        read.approvals());
  }

  private static GatedTool tool(String name, String need, Effect effect, ToolRunner runner) {
    Mapping mapping =
        Mapping.builder("", name)
            .effect(effect)
            .need(new NeedSpec(need, null, false, Origin.CODE))
            .build();
    return new GatedTool(name, name, Map.of(), mapping, true, runner);
  }
}
