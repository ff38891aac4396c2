package dev.capstile.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.StdioDoor;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.gate.LiveGate;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Servers that a client copes with alone, behind a real gate. */
@Timeout(60)
@Tag("process")
class QuirkyServersTest {
  @TempDir Path folder;
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Upstreams upstreams = new Upstreams(log::add).announcingLateServers();
  private ToolSource tools;
  private Ledger ledger;
  private LiveGate gate;

  @AfterEach
  void stop() {
    upstreams.close();
    ledger.close();
  }

  @Test
  void anEmptyCursorThatLeadsNowhereEndsTheList() throws IOException {
    Files.createFile(folder.resolve("b.strict"));
    String page = "{'tools':[{'name':'t'}],'nextCursor':''}";
    start(server("a", page, ""), server("b", page, ""));

    assertThat(tools.list()).extracting(GatedTool::name).containsExactly("a__t", "b__t");
  }

  @Test
  void aMalformedSchemaIsMendedAndLoggedAndItsToolStillRuns() throws IOException {
    start(server("a", listing("{'properties':[]}"), ""));

    String list = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n";
    var out = new ByteArrayOutputStream();
    StdioDoor.serve(
        new McpDoor(gate, upstreams.directory()),
        Identity.of("me"),
        new ByteArrayInputStream(list.getBytes(StandardCharsets.UTF_8)),
        out);

    assertThat(Json.MAPPER.readTree(out.toByteArray()).at("/result/tools/0/inputSchema"))
        .hasToString("{\"type\":\"object\"}");
    assertThat(call("a__t", "{}").has("got")).isTrue();
    assertThat(log).anyMatch(line -> line.startsWith("[a] mending the definition of \"t\""));
  }

  @Test
  void noListWaitsForASlowServerWhichIsAnnouncedLater() throws IOException {
    Path hold = Files.createFile(folder.resolve("slow.hold"));
    var announced = new CompletableFuture<Boolean>();
    upstreams.onToolsChanged(() -> announced.complete(true));
    start(server("slow", listing("{}"), "timeout: 10min"), server("a", listing("{}"), ""));

    assertThat(tools.list()).extracting(GatedTool::name).containsExactly("a__t");
    assertThat(upstreams.directory().list(ContentDirectory.Kind.RESOURCES)).hasSize(1);

    Files.delete(hold);
    announced.join();
    assertThat(tools.list()).extracting(GatedTool::name).containsExactly("slow__t", "a__t");
    assertThat(upstreams.directory().list(ContentDirectory.Kind.RESOURCES)).hasSize(2);
  }

  @Test
  void aViewOrALinkIsReadFromTheServerThatGaveIt() throws IOException {
    String withView = "{'tools':[{'name':'t','_meta':{'ui':{'resourceUri':'ui://chart'}}}]}";
    start(server("a", listing("{}"), ""), server("b", withView, ""));
    call("a__t", "{}");
    call("b__t", "{}");

    assertThat(reader("ui://chart")).contains("b/resources/read");
    assertThat(reader("doc://from-a")).contains("a/resources/read");
    assertThat(reader("doc://from-b")).contains("b/resources/read");
    assertThat(reader("doc://other")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'ref':null,'count':'','state':'','page':'null'} | {}
      {'ref':'','filter':{'since':null}}               | {'filter':{}}
      {'owner':null,'note':'','count':0,'ref':'null'}  | {'owner':null,'note':'','count':0,'ref':'null'}
      """)
  void aFillerIsNeitherCheckedNorSentButAMeantValueIs(String given, String sent)
      throws IOException {
    String schema =
        """
        {'properties':{'ref':{'type':['string','null']},'count':{'type':'integer'},
        'page':{'type':'number'},'state':{'type':'string','enum':['open']},'note':{'type':'string'},
        'owner':{'anyOf':[{'type':'string'},{'type':'null'}]},
        'filter':{'properties':{'since':{'type':'string'}}}}}"""
            .replace("\n", "");
    start(server("a", listing(schema), "tools: {t: {needs: ['x.write on ref:{ref=main}']}}"));

    assertThat(call("a__t", given).at("/got/params/arguments"))
        .isEqualTo(Json.MAPPER.readTree(sent.replace('\'', '"')));
  }

  @Test
  void aDenyOfTheDefaultHoldsForAFiller() throws IOException {
    start(
        server(
            "a",
            "{'tools':[{'name':'t'}]}",
            "tools: {t: {needs: ['x.write on ref:{ref=locked}']}}"));

    assertThat(outcome("a__t", "{'ref':null}"))
        .isInstanceOfSatisfying(
            Outcome.Blocked.class, it -> assertThat(it.reason()).isEqualTo(Reason.DENIED_BY_RULE));
  }

  @Test
  void aServerGetsItsProfilesVariablesAndItsHomeFolder() throws IOException {
    start(server("a", listing("{}"), "profile: playwright"), server("b", listing("{}"), ""));

    assertThat(call("a__t", "{}").path("env").asString()).isEqualTo(":7 ");
    JsonNode plain = call("b__t", "{}");
    assertThat(plain.path("env").asString()).isBlank();
    assertThat(plain.path("word").asString()).isEqualTo("--in=" + PathResolver.expandHome("~/x"));
  }

  private static String listing(String schema) {
    return "{'tools':[{'name':'t','inputSchema':" + schema + "}]}";
  }

  private String server(String name, String listing, String more) throws IOException {
    Files.writeString(folder.resolve(name + ".json"), listing.replace('\'', '"'));
    return "%s: {command: sh, args: [server.sh, %1$s, --in=~/x], %s}".formatted(name, more);
  }

  private void start(String... servers) throws IOException {
    try (var script = getClass().getResourceAsStream("/quirky-server.sh")) {
      Files.copy(script, folder.resolve("server.sh"));
    }
    String yaml =
        "version: 1\nagents: {me: {allow: ['*'], deny: [x.write on ref:locked]}}\nservers: {%s}"
            .formatted(String.join(", ", servers));
    Path path = Files.writeString(folder.resolve("capstile.yaml"), yaml);
    var file = ConfigurationFile.load(path, Map.of("DISPLAY", ":7", "GITHUB_HOST", "h")::get);
    ledger = Stores.open(file.store());
    tools = upstreams.configure(ServerSpec.readAll(file.root().require("servers"), folder));
    gate = GatedUpstreamTest.gate(file, ledger, tools);
  }

  private Outcome outcome(String tool, String args) {
    Call call = Call.of(tool, Json.asObject(Json.parse(args.replace('\'', '"'))));
    return gate.run(Request.of(Door.MCP, Identity.of("me"), call)).outcome();
  }

  private JsonNode call(String tool, String args) {
    Outcome outcome = outcome(tool, args);
    assertThat(outcome).isInstanceOf(Outcome.Success.class);
    return Json.MAPPER.valueToTree(((Outcome.Success) outcome).result());
  }

  private Optional<String> reader(String uri) {
    return upstreams
        .directory()
        .route("resources/read", JsonTrees.object().put("uri", uri))
        .map(Call::toolName);
  }
}
