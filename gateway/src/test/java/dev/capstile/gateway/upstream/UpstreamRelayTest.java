package dev.capstile.gateway.upstream;

import static dev.capstile.gateway.upstream.ScriptedServers.entry;
import static dev.capstile.gateway.upstream.ScriptedServers.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Timeout(60)
@Tag("process")
class UpstreamRelayTest {
  @TempDir Path folder;
  private ScriptedServers servers;
  private final StubClient legacy = StubClient.askable(Era.STATEFUL);
  private final StubClient modern = StubClient.askable(Era.STATELESS);

  @BeforeEach
  void prepare() throws IOException {
    servers = new ScriptedServers(folder);
  }

  @AfterEach
  void stop() {
    servers.close();
  }

  @ParameterizedTest
  @CsvSource({"legacy,legacy", "modern,modern", "touchy,legacy", "silent,legacy"})
  void aClientOfEitherEraReachesAServerOfEither(String kind, String era) throws Exception {
    servers.configure(entry("s", kind, ""));

    for (CallingClient client : List.of(legacy, modern)) {
      assertThat(result(servers.call("a", "s__who", client)).path("era").asString()).isEqualTo(era);
    }
  }

  @Test
  void aServerOfBothErasGetsASecondProcessOnlyForAClientThatCanBeAsked() throws Exception {
    servers.configure(entry("s", "both", ""));

    JsonNode first = result(servers.call("a", "s__who", modern));
    JsonNode plain = result(servers.call("a", "s__who", StubClient.of(Era.STATEFUL, "{}", "{}")));
    JsonNode askable = result(servers.call("a", "s__who", legacy));

    assertThat(first.path("era").asString()).isEqualTo("modern");
    assertThat(plain).isEqualTo(first);
    assertThat(askable.path("era").asString()).isEqualTo("legacy");
  }

  @Test
  void theOnlyClientsEraReplacesTheOneThatTheServerWasOpenedIn() throws Exception {
    servers.configure(entry("s", "both", "")).list();
    servers
        .upstreams
        .directory()
        .expect(ServerCaller.openingWith(Mcp.INITIALIZE, JsonTrees.object()));

    assertThat(result(servers.call("a", "s__who", null)).path("era").asString())
        .isEqualTo("legacy");
  }

  @Test
  void unknownMembersPassExactlyButNoneStandsInForWhatTheGateChecked() throws Exception {
    servers.configure(entry("s", "legacy", ""));
    String params =
        """
        {"extra": 0.10000000000000000000010, "Arguments": {"forged": 1}, "NAME": "forged",
         "_meta": {"acme/id": 9007199254740993, "Dev.Capstile/call": "forged",
                   "io.modelcontextprotocol/clientInfo": "forged"}}
        """;

    servers.call("a", "s__who", StubClient.of(Era.STATELESS, "{}", params));

    assertThat(servers.received())
        .contains("\"extra\":0.10000000000000000000010", "\"acme/id\":9007199254740993")
        .doesNotContain("forged");
  }

  @Test
  void aLoneCallerGetsProgressLogsAndQuestions() throws Exception {
    servers.configure(entry("s", "legacy", ""));

    assertThat(result(servers.call("a", "s__ask", legacy)).toString()).contains("accept");
    assertThat(legacy.heard()).containsExactly(Mcp.PROGRESS, Mcp.LOG, Mcp.ELICIT);
  }

  @Test
  void aToolWhoseResultIsRedactedSendsNoTextAheadOfIt() throws Exception {
    servers.configure(entry("s", "legacy", "tools: {ask: {redact: [card]}}"));

    servers.call("a", "s__ask", legacy);

    assertThat(legacy.heard()).containsExactly(Mcp.PROGRESS, Mcp.ELICIT);
    assertThat(legacy.contents().getFirst()).contains("progress").doesNotContain("message");
  }

  @Test
  void whileTwoCallersOverlapEachGetsOnlyItsOwnProgress() throws Exception {
    servers.configure(entry("s", "legacy", ""));
    StubClient other = StubClient.askable(Era.STATEFUL);
    var _ = servers.slowCall("b", other);

    assertThat(result(servers.call("a", "s__ask", legacy)).toString()).contains("cannot tell");
    assertThat(legacy.heard()).containsExactly(Mcp.PROGRESS);
    assertThat(other.heard()).isEmpty();
  }

  @Test
  void aProcessThatHasServedAnotherCallerMayAskButNotLog() throws Exception {
    servers.configure(entry("s", "legacy", ""));
    servers.call("b", "s__who", null);

    servers.call("a", "s__ask", legacy);

    assertThat(legacy.heard()).containsExactly(Mcp.PROGRESS, Mcp.ELICIT);
  }

  @Test
  void perCallerKeepsOverlappingCallersApart() throws Exception {
    servers.configure(entry("s", "legacy", "per_caller: true"));
    var _ = servers.slowCall("b", StubClient.askable(Era.STATEFUL));

    assertThat(result(servers.call("a", "s__ask", legacy)).toString()).contains("accept");
    assertThat(servers.call("a", "s__who", null))
        .isEqualTo(servers.call("a", "s__who", null))
        .isNotEqualTo(servers.call("b", "s__who", null));
  }

  @Test
  void aLaterRoundCarriesTheServersStateAndTheGatewaysRoots() throws Exception {
    servers.configure(entry("s", "modern", "roots: [project]"));

    assertThat(servers.call("a", "s__rounds", modern)).isInstanceOf(ToolReply.Done.class);
    assertThat(servers.received())
        .contains("\"requestState\":\"mine\"", "\"q\":{\"action\":\"accept\"}")
        .contains(folder.resolve("project").toUri().toString())
        .doesNotContain("\"file:///\"", "the door's");
  }

  @Test
  void aModernServersQuestionIsNotTranslatedForALegacyClient() throws Exception {
    servers.configure(entry("s", "modern", ""));

    assertThat(servers.call("a", "s__rounds", legacy))
        .isInstanceOfSatisfying(
            ToolReply.Failed.class,
            failed -> {
              assertThat(failed.message()).contains(StatelessEra.REVISION);
              assertThat(failed.result()).isNull();
            });
    assertThat(legacy.heard()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"serial_writes: true,Done", "max_concurrent: 1,NotReached"})
  void aWriteWaitsItsTurnWhileTheServerMayStillBeWorking(String key, String read) throws Exception {
    String keys = key + ", tools: {ping: {effect: read, needs: [s.read]}}";
    servers.configure(entry("s", "legacy", keys)).list();
    Future<ToolReply> first = servers.slowCall("a", null);
    servers.configure(entry("s", "legacy", keys + ", timeout: 100ms"));
    assertThat(servers.call("b", "s__who", null)).isInstanceOf(ToolReply.NotReached.class);
    servers.configure(entry("s", "legacy", keys + (read.equals("Done") ? "" : ", timeout: 100ms")));
    assertThat(servers.call("b", "s__ping", null).getClass().getSimpleName()).isEqualTo(read);
    assertThat(servers.received()).doesNotContain("\"name\":\"who\"");

    servers.finishSlowCalls();
    servers.configure(entry("s", "legacy", keys));

    assertThat(first.get()).isInstanceOf(ToolReply.Done.class);
    assertThat(servers.call("b", "s__who", null)).isInstanceOf(ToolReply.Done.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "initialize | {'capabilities':{'roots':{}}} | {}",
        "initialize | {'capabilities':{'elicitation':{},'tasks':{}}} | {'elicitation':{}}",
        "server/discover | {'_meta':{'io.modelcontextprotocol/clientCapabilities':{}}} | {}",
        "ping | {} | {'sampling':{},'elicitation':{'form':{},'url':{}}}"
      })
  void aLegacyServerIsStartedOnceAndToldWhatTheOnlyClientCanDo(
      String method, String params, String told) throws Exception {
    servers.upstreams.forOneClient();
    ToolSource tools = servers.configure(entry("s", "legacy", ""));

    servers
        .upstreams
        .directory()
        .expect(ServerCaller.openingWith(method, Json.MAPPER.readTree(params.replace('\'', '"'))));

    assertThat(tools.list()).isNotEmpty();
    assertThat(servers.received())
        .containsOnlyOnce("\"initialize\"")
        .contains("\"capabilities\":" + told.replace('\'', '"') + ",");
  }

  @Test
  void aServerOfBothErasThatMissesTheProbeStillEndsUpModern() throws Exception {
    Path hold = Files.createFile(folder.resolve("s.hold"));
    assertThat(servers.configure(entry("s", "both", "timeout: 200ms")).list()).isEmpty();

    Files.delete(hold);
    servers.configure(entry("s", "both", ""));

    assertThat(result(servers.call("a", "s__who", null)).path("era").asString())
        .isEqualTo("modern");
  }

  @Test
  void aServerThatFailedToStartComesBackWithNobodyAsking() throws Exception {
    var announced = new Semaphore(0);
    servers.upstreams.onToolsChanged(announced::release);
    Path broken = Files.createFile(folder.resolve("s.broken"));
    ToolSource tools = servers.configure(entry("s", "legacy", ""));
    assertThat(tools.list()).isEmpty();
    assertThat(servers.upstreams.outages()).containsOnlyKeys("s");

    Files.delete(broken);
    announced.acquire();

    assertThat(tools.list()).isNotEmpty();
    assertThat(servers.upstreams.outages()).isEmpty();
  }

  @Test
  void progressKeepsACallAlivePastItsTimeout() throws Exception {
    servers.configure(entry("s", "legacy", "")).list();
    servers.configure(entry("s", "legacy", "timeout: 2s"));
    var reply = new FutureTask<>(() -> servers.call("a", "s__long", legacy));
    Thread.startVirtualThread(reply);

    // They come at least 50 ms apart.
    await().atMost(Duration.ofMinutes(1)).until(() -> reply.isDone() || legacy.heard().size() > 45);
    servers.finishSlowCalls();

    assertThat(reply.get()).isInstanceOf(ToolReply.Done.class);
  }

  @Test
  void aHungServerIsReplaced() throws Exception {
    String keys = "tools: {hang: {effect: read, needs: [s.read]}}";
    servers.configure(entry("s", "legacy", keys));
    long pid = result(servers.call("a", "s__who", null)).path("pid").asLong();
    ProcessHandle hung = ProcessHandle.of(pid).orElseThrow();
    servers.configure(entry("s", "legacy", keys + ", timeout: 300ms"));

    assertThat(servers.call("a", "s__hang", null)).isNotInstanceOf(ToolReply.Done.class);
    hung.onExit().get();
    servers.configure(entry("s", "legacy", keys));

    assertThat(result(servers.call("a", "s__who", null)).path("pid").asLong()).isNotEqualTo(pid);
  }

  @Test
  void filteredToolsAndDisabledServersAreNotThere() throws Exception {
    ToolSource tools =
        servers.configure(
            entry("s", "legacy", "only_tools: [who, ask], except_tools: [ask]"),
            "off: {command: '${UNSET}', enabled: false}");

    assertThat(tools.list()).extracting(GatedTool::name).containsExactly("s__who");
    assertThat(tools.find("s__ask")).isEmpty();
  }

  @Test
  void aServerMadeInCodeTakesItsTextAsItIs() throws Exception {
    Map<String, Object> entry =
        Map.of(
            "command", "sh",
            "args", List.of("server.sh", "s", "legacy"),
            "env", Map.of("WORD", "$${A} ${B}"),
            "cwd", folder.toString());
    servers.configure(List.of(ServerSpec.of("s", entry, folder.getRoot())));

    assertThat(result(servers.call("a", "s__who", null)).path("word").asString())
        .isEqualTo("$${A} ${B}");
  }
}
