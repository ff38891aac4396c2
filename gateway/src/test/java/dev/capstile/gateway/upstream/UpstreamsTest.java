package dev.capstile.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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

@Timeout(60)
@Tag("process")
class UpstreamsTest {
  @TempDir Path folder;
  private final Upstreams upstreams = new Upstreams(_ -> {});
  private ToolSource tools;

  @BeforeEach
  void prepare() throws IOException {
    placeTheServer(folder);
  }

  static void placeTheServer(Path folder) throws IOException {
    try (InputStream script = UpstreamsTest.class.getResourceAsStream("/fixture-server.sh")) {
      Files.copy(script, folder.resolve("server.sh"));
    }
  }

  @AfterEach
  void stop() {
    upstreams.close();
  }

  @Test
  void listsEveryPageAndSendsTheContract() throws Exception {
    configure(server("a", ""));

    assertThat(names()).startsWith("a__pid").endsWith("a__only_a");
    assertThat(call("a__pid")).isInstanceOf(ToolReply.Done.class);
    assertThat(received("a"))
        .contains("\"dev.capstile/call\":{\"toolName\":\"pid\",\"traceId\":\"t\",\"dryRun\":false}")
        .containsPattern("\"traceparent\":\"00-[0-9a-f]{32}-[0-9a-f]{16}-01\"");
  }

  @Test
  void onlyAnAnswerThatShowsFailureCountsAsOne() throws Exception {
    configure(server("a", "env: {KEY: hunter2}"));

    assertThat(call("a__fail")).isInstanceOf(ToolReply.Failed.class);
    assertThat(call("a__reject"))
        .isEqualTo(
            new ToolReply.NotReached(
                "server a answered with error -32602: no *** (nothing ran)",
                Map.of(Mcp.ERROR_KEY, Map.of("code", -32602, "message", "no ***"))));
    assertThat(call("a__break")).isInstanceOf(ToolReply.Lost.class);
    assertThat(((ToolReply.Lost) call("a__garble")).message()).contains("duplicate key");
    assertThat(call("a__pid")).isInstanceOf(ToolReply.Done.class);
  }

  @Test
  void aVariableInTheArgumentsIsMaskedUnlessItIsAPath() throws Exception {
    configure("a: {command: sh, args: [server.sh, a, '${DSN}', '${DIR}']}");

    assertThat(Json.asObject(((ToolReply.Failed) call("a__fail")).result()))
        .containsEntry("args", "a *** " + folder);
  }

  @Test
  void aCallOverMaxRequestIsRefusedBeforeItIsSent() throws Exception {
    Call large = Call.of("a__pid", Map.of("text", "é".repeat(5 << 20)));
    configure(server("a", ""));

    assertThatThrownBy(() -> tools.find("a__pid").orElseThrow().runner().check(large, large.args()))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.toOutcome("").reason()).isEqualTo(Reason.TOO_LARGE));

    configure(server("a", "max_request: 11MiB"));
    tools.find("a__pid").orElseThrow().runner().check(large, large.args());
  }

  @Test
  void crashLosesTheCallWithoutAResendAndTheServerComesBack() throws Exception {
    configure(server("a", ""));

    assertThat(call("a__crash")).isInstanceOf(ToolReply.Lost.class);
    assertThat(call("a__pid")).isInstanceOf(ToolReply.Done.class);
    assertThat(received("a")).containsOnlyOnce("\"name\":\"crash\"");
  }

  @Test
  void answerAfterTheTimeoutArrivesLate() throws Exception {
    startWithShortTimeout();

    var lost = (ToolReply.Lost) call("a__slow");
    Files.createFile(folder.resolve("go"));

    assertThat(lost.late().toCompletableFuture().get()).isInstanceOf(ToolReply.Done.class);
  }

  @Test
  void serverThatStopsReadingHoldsNoCallerPastTheTimeout() throws Exception {
    configure(server("a", ""));
    call("a__deafen");
    startWithShortTimeout();

    assertThat(call("a__pid", Map.of("text", "x".repeat(2_000_000)), new Cancellation()))
        .isInstanceOf(ToolReply.Lost.class);
    assertThat(call("a__pid")).isInstanceOf(ToolReply.NotReached.class);
  }

  @Test
  void cancellationReachesTheServer() throws Exception {
    configure(server("a", ""));
    var cancellation = new Cancellation();
    Future<ToolReply> reply = slowCall(cancellation);

    cancellation.cancel();

    assertThat(reply.get()).isInstanceOf(ToolReply.Lost.class);
    await().until(() -> received("a").contains("notifications/cancelled"));
  }

  @Test
  void slowStarterHoldsUpNobodyElseAndIsAnnouncedWhenUp() throws Exception {
    var changes = new Semaphore(0);
    upstreams.onToolsChanged(changes::release);
    Files.createFile(folder.resolve("b.hold"));
    configure(server("a", ""), server("b", "timeout: 200ms"));

    assertThat(call("a__pid")).isInstanceOf(ToolReply.Done.class);
    assertThat(names()).doesNotContain("b__pid");
    assertThatThrownBy(() -> tools.find("b__pid")).hasMessageContaining("b is still starting");
    Files.delete(folder.resolve("b.hold"));
    changes.acquire();
    assertThat(names()).contains("b__pid");
  }

  @Test
  void changedListIsFetchedAndTheGatewayAnswersForRoots() throws Exception {
    configure(server("a", ""));

    call("a__grow");

    await().until(() -> names().contains("a__grown"));
    await().until(() -> received("a").contains("\"id\":\"r\",\"result\":{\"roots\":[]}"));
  }

  @Test
  void nameThatTwoServersOfferReachesNeither() throws Exception {
    configure(server("a", "prefix: ''"), server("b", "prefix: ''"));

    assertThat(names()).containsExactly("only_a", "only_b");
    assertThat(tools.find("pid")).isEmpty();
    assertThat(tools.find("only_b")).isPresent();
  }

  @Test
  void longAndOddNamesStayShortSafeAndApart() {
    String prefix = "s".repeat(60) + "__";

    assertThat(
            List.of(
                ToolNames.of(prefix, "a"),
                ToolNames.of(prefix, "b"),
                ToolNames.of("s__", "a.b"),
                ToolNames.of("s__", "a_b")))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[A-Za-z0-9_-]{1,48}"));
  }

  @Test
  void reconfiguringKeepsUnchangedServersAndLetsCallsFinish() throws Exception {
    configure(server("a", ""), server("b", ""));
    ProcessHandle removed = process("a");
    ProcessHandle kept = process("b");
    Future<ToolReply> reply = slowCall(new Cancellation());

    configure(server("b", "timeout: 40s"));
    Files.createFile(folder.resolve("go"));

    assertThat(reply.get()).isInstanceOf(ToolReply.Done.class);
    removed.onExit().get();
    assertThat(process("b")).isEqualTo(kept);
  }

  @Test
  void serverThatCannotStartIsNamedWithTheCause() throws Exception {
    configure("a: {command: sh, args: [-c, exit 7]}");

    assertThatThrownBy(() -> tools.find("a__x"))
        .hasMessage("server a is not running: it exited with status 7");
    assertThat(names()).isEmpty();
  }

  private void startWithShortTimeout() throws Exception {
    configure(server("a", ""));
    tools.list();
    configure(server("a", "timeout: 500ms"));
  }

  private Future<ToolReply> slowCall(Cancellation cancellation) {
    var reply = new FutureTask<>(() -> call("a__slow", Map.of(), cancellation));
    Thread.startVirtualThread(reply);
    await().ignoreExceptions().until(() -> received("a").contains("slow"));
    return reply;
  }

  private ProcessHandle process(String server) throws Exception {
    Object pid = Json.asObject(((ToolReply.Done) call(server + "__pid")).result()).get("pid");
    return ProcessHandle.of(((Number) pid).longValue()).orElseThrow();
  }

  private static String server(String name, String more) {
    return "%s: {command: sh, args: [server.sh, %s], %s}".formatted(name, name, more);
  }

  private void configure(String... servers) throws IOException {
    Path file = Files.write(folder.resolve("servers.yaml"), List.of(servers));
    var variables = Map.of("DSN", "hunter2", "DIR", folder.toString());
    tools = upstreams.configure(ServerSpec.readAll(Yaml.read(file, variables::get), folder));
  }

  private List<String> names() {
    return tools.list().stream().map(GatedTool::name).toList();
  }

  private String received(String server) throws IOException {
    return Files.readString(folder.resolve(server + ".log"));
  }

  private ToolReply call(String name) throws Exception {
    return call(name, Map.of(), new Cancellation());
  }

  private ToolReply call(String name, Map<String, Object> args, Cancellation cancellation)
      throws Exception {
    GatedTool tool = tools.find(name).orElseThrow();
    Call call = Call.of(tool.ownName(), args).with(Field.TRACE_ID, "t");
    return tool.runner()
        .run(new ToolInvocation("agent", call, cancellation, true, Traceparent.STAND_IN));
  }
}
