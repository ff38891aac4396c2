package dev.capstile.e2e.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.NoEffectException;
import dev.capstile.Operations;
import dev.capstile.Reads;
import dev.capstile.Run;
import dev.capstile.Task;
import dev.capstile.Writes;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.internal.json.Json;
import dev.capstile.ledger.Ledgers;
import dev.langchain4j.agent.tool.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What each adapter promises, tried through its framework's own loop on a real ledger. */
abstract class AdapterContract {
  static final Caller ANN = Caller.agent("support").actingFor("ann");
  private static final Caller WARY = Caller.agent("wary");

  private static final String CONFIGURATION =
      """
      version: 1
      framework_tools:
        archive: {needs: ["shop.archive on order:{order}"], dedupe: {by: [order], within: 1h}}
        pay: {needs: [shop.ship]}
        refundOnce: {needs: [shop.ship], dedupe: {by: [order], within: 1h}}
        look: {record: [order]}
        provided: {effect: read, needs: ["orders.read on order:{order}"]}
      agents:
        support:
          allow:
            - orders.read on order:*
            - shop.refund on order:1*
            - shop.archive on order:*
            - shop.ship
            - fs.read on file:./docs/**
            - notes.write on doc:{call.actorId}/*
          ask: [shop.refund on order:2*]
          deny:
            - orders.read on order:7
            - shop.archive on order:0000000a-0000-0000-0000-000000000001
        wary: {after_untrusted: deny, allow: [mail.*]}
        admin:
          allow: [tool.wipe]
      """;

  final ShopTools shop = new ShopTools();
  Harness harness;
  ToolLoop loop;

  private Path folder;
  private Ledger ledger;

  /** A loop that shows each caller only the tools that they could use. */
  abstract ToolLoop gate(Object... tools);

  /** The framework's provider of one tool, {@code provided}, which answers with its arguments. */
  abstract Object provider();

  /** The framework's provider of a server's tools, through its own MCP client. */
  abstract Object mcpProvider(PayServer server);

  /** Has the adapter carry out an approved call of these tools. */
  abstract Optional<Outcome> carryOut(String approvalId, Object tools);

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    ledger = Ledgers.open(folder.resolve(".capstile/ledger.db"));
    harness =
        Harness.builder(ledger)
            .configuration(Files.writeString(folder.resolve("capstile.yaml"), CONFIGURATION))
            .build();
    loop = gate(shop);
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @ParameterizedTest
  @EnumSource
  void eachCallOfOneAnswerIsJudgedAndAnsweredByItself(ToolLoop.Mode mode) {
    var script =
        new ModelScript(
            ModelScript.asked("a", "look", "{'order':1}"),
            ModelScript.asked("b", "refund", "{'order':9}"),
            ModelScript.asked("c", "refund", "{'order':10}"));

    loop.play(script, mode, ANN, call -> call);

    assertThat(script.heard.get(0)).isEqualToIgnoringWhitespace("{\"order\":1}");
    assertThat(script.heard.get(1))
        .contains("\"blocked\"", "out_of_scope", "support lacks shop.refund on order:9");
    assertThat(shop.done).containsExactly("refund 10");
    assertThat(audit("outcome")).containsExactlyInAnyOrder("success", "blocked", "success");
    assertThat(audit("effect")).containsExactlyInAnyOrder("read", "write", "write");
  }

  @ParameterizedTest
  @EnumSource
  void twoCallersInsideOneToolAtOnceEachKeepTheirOwnContract(ToolLoop.Mode mode) {
    var bothInside = new CyclicBarrier(2);
    shop.meanwhile = () -> bothInside.await(1, TimeUnit.MINUTES);

    List<CompletableFuture<ModelScript>> requests =
        Stream.of("ann", "bob")
            .map(
                actor ->
                    CompletableFuture.supplyAsync(
                        () ->
                            loop.play(
                                ModelScript.of("note", "{'title':'" + actor + "s'}"),
                                mode,
                                ANN.actingFor(actor),
                                call -> call),
                        Thread::startVirtualThread))
            .toList();

    assertThat(requests.get(0).join().text()).contains("ann wrote anns with its own");
    assertThat(requests.get(1).join().text()).contains("bob wrote bobs with its own");
  }

  @Test
  void aMethodsLabelsSayWhatPassesAfterAnUntrustedResult() {
    ToolLoop mail = gate(new MailTools());
    Function<String, String> send =
        to -> mail.play(ModelScript.of("send", "{'to':'" + to + "'}"), WARY).text();
    mail.play(ModelScript.of("inbox", "{}"), WARY);

    assertThat(send.apply("ann")).contains("sent");
    assertThat(send.apply("eve")).contains("untrusted_session");
    assertThat(mail.play(ModelScript.of("draft", "{}"), WARY).text()).contains("saved");
    mail.play(ModelScript.of("passport", "{}"), WARY);
    assertThat(send.apply("Ann")).contains("private result of passport");
  }

  @Test
  void theModelCannotNameTheCaller() {
    ModelScript script =
        loop.play(
            ModelScript.of("note", "{'title':'x','actorId':'bob','dev.capstile/caller':{}}"), ANN);

    assertThat(script.text()).contains("invalid_arguments");
    assertThat(audit("actorId")).containsExactly("ann");
    assertThat(shop.contracts).isEmpty();
  }

  @Test
  void argumentsNeverBecomeFieldsThatTheCallerLeavesOpen() {
    loop.play(
        ModelScript.of("look", "{'order':1,'workspaceId':'theirs','sessionId':'theirs'}"), ANN);

    assertThat(audit("workspaceId")).containsExactly("default");
    assertThat(audit("sessionId")).hasSize(1).doesNotContain("theirs");
  }

  @ParameterizedTest
  @EnumSource
  void aRequestWithNoCallerIsBlockedAndRecorded(ToolLoop.Mode mode) {
    ModelScript script = loop.play(ModelScript.of("refund", "{'order':1}"), mode, null, null);

    assertThat(script.text()).contains("unauthenticated", "no caller");
    assertThat(audit("reason")).containsExactly("unauthenticated");
    assertThat(shop.done).isEmpty();
  }

  @Test
  void theModelSeesOnlyWhatTheCallerAndItsRunCouldUse() {
    Run run =
        harness.startRun(
            ANN, Task.named("look").requires("orders.read on order:1"), Duration.ofHours(1));

    assertThat(loop.play(new ModelScript(), ANN).offered)
        .containsExactlyInAnyOrder("look", "refund", "ship", "open", "archive", "note");
    assertThat(loop.play(new ModelScript(), Caller.agent("admin")).offered).containsExactly("wipe");
    ModelScript inRun = loop.play(ModelScript.of("look", "{'order':2}"), run.caller());
    assertThat(inRun.offered).containsExactly("look");
    assertThat(inRun.text()).contains("outside_task");
  }

  @Test
  void aToolThatWasNotShownDoesNotRun() {
    assertThatThrownBy(() -> loop.play(ModelScript.of("wipe", "{}"), ANN))
        .hasMessageContaining("wipe");
    assertThat(shop.done).isEmpty();
  }

  @Test
  void aToolWithNoMappingIsAWriteThatNeedsItsName() {
    loop.play(ModelScript.of("wipe", ""), Caller.agent("admin"));

    assertThat(shop.done).containsExactly("wipe");
    assertThat(audit("effect")).containsExactly("write");
    assertThat(InProcessCli.audit(folder).getFirst().toString()).contains("tool.wipe");
  }

  @Test
  void theFileMapsAMethodAndAddsToAnAnnotation() {
    loop.play(ModelScript.of("look", "{'order':1}"), ANN);
    loop.play(ModelScript.of("archive", "{'order':1}"), ANN);
    ModelScript again = loop.play(ModelScript.of("archive", "{'order':1}"), ANN);

    assertThat(again.text()).contains("\"replayed\"", "\"result\"");
    assertThat(shop.done).containsExactly("archive 1");
    assertThat(InProcessCli.audit(folder).getFirst().toString())
        .contains("\"args\":{\"order\":1}", "\"effect\":\"read\"");
  }

  @Test
  void aProvidersToolIsMappedByTheFile() {
    ToolLoop provided = gate(provider());

    assertThat(provided.play(ModelScript.of("provided", "{'order':1}"), ANN).text())
        .isEqualTo("{\"order\":1}");
    assertThat(provided.play(ModelScript.of("provided", "{'order':7}"), ANN).text())
        .contains("denied_by_rule");
  }

  @Test
  void theMethodGetsThePathThatWasChecked() throws IOException {
    Files.createSymbolicLink(Files.createDirectory(folder.resolve("docs")).resolve("up"), folder);

    loop.play(ModelScript.of("open", "{'path':'docs/../docs/a.md'}"), ANN);
    ModelScript outside = loop.play(ModelScript.of("open", "{'path':'docs/up/b.md'}"), ANN);

    assertThat(shop.done).containsExactly("open " + folder.resolve("docs/a.md"));
    assertThat(outside.text()).contains("out_of_scope");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      look | {'order':'007'} | args.order must be of type
      look | {'order':7.5} | args.order must be of type
      look | {'order':9007199254740993.0} | args.order must be of type
      look | {'order':7.0} | denied_by_rule
      look | {'order':1,'order':7} | one JSON object
      look | {'order': | one JSON object
      look | [1] | one JSON object
      ship | {} | args.lines is missing
      ship | {'lines':[{'item':1,'stage':'prod'}]} | args.lines[].stage must be one of
      ship | {'lines':[{'item':'1','stage':'PROD'}]} | args.lines[].item must be of type
      """)
  void aValueThatTheFrameworkWouldConvertNeverReachesTheMethod(
      String tool, String arguments, String told) {
    assertThat(loop.play(ModelScript.of(tool, arguments), ANN).text())
        .contains("\"blocked\"", told);
    assertThat(audit("outcome")).containsExactly("blocked");
  }

  @Test
  void nestedArgumentsOfTheRightTypesArrive() {
    loop.play(ModelScript.of("ship", "{'lines':[{'item':9007199254740993,'stage':'PROD'}]}"), ANN);

    assertThat(shop.done).containsExactly("ship [Line[item=9007199254740993, stage=PROD]]");
  }

  @Test
  void aPendingCallRunsWhenTheModelRetriesAfterItsApproval() {
    JsonNode pending =
        Json.MAPPER.readTree(loop.play(ModelScript.of("refund", "{'order':20}"), ANN).text());
    assertThat(shop.done).isEmpty();

    InProcessCli.run(folder, "approve", pending.path("approvalId").asString()).assertExit(0);
    loop.play(ModelScript.of("refund", "{'order':20}"), ANN);

    assertThat(shop.done).containsExactly("refund 20");
  }

  @Test
  void aHostCarriesOutAnApprovedCallAndTheModelsRepeatIsToldSo() {
    String id =
        Json.MAPPER
            .readTree(loop.play(ModelScript.of("refund", "{'order':20}"), ANN).text())
            .path("approvalId")
            .asString();
    harness.operations("fay", Operations.Role.APPROVER, List.of()).approve(id);

    assertThat(carryOut(id, shop)).containsInstanceOf(Outcome.Success.class);
    assertThat(loop.play(ModelScript.of("refund", "{'order':20}"), ANN).text())
        .contains("replayed");
    assertThat(shop.done).containsExactly("refund 20");
  }

  @Test
  void anEditOfAMappingAppliesAndARedactedFieldNeverReachesTheModel() throws IOException {
    // Of another length, as the file's time may not have moved since it was first written.
    Files.writeString(
        folder.resolve("capstile.yaml"),
        CONFIGURATION.replace("record: [order]", "redact: ['order']"));

    await()
        .untilAsserted(
            () ->
                assertThat(loop.play(ModelScript.of("look", "{'order':4111}"), ANN).text())
                    .isEqualTo("{\"order\":\"[redacted]\"}"));
  }

  @Test
  void aDenyThatCannotMatchAnAnnotatedToolIsRefusedAtOnce() {
    harness = Harness.builder(ledger).deny("shop.refund on orders:7").build();

    assertThatThrownBy(() -> gate(shop))
        .hasMessageContaining("the tools need shop.refund on order:");
  }

  @Test
  void checkExplainAndPolicyTestsSeeAnnotatedTools() throws IOException {
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        agents:
          support: {allow: [shop.refund on order:1*, 'notes.write on doc:{call.actorId}/*']}
        tests:
          - {agent: support, tool: refund, args: {order: 17}, expect: allow}
          - {agent: support, tool: refund, args: {order: 27}, expect: deny, reason: out_of_scope}
          - {agent: support, actor: ann, tool: note, args: {title: a}, expect: allow}
        """);
    assertThat(InProcessCli.run(folder, "check").assertExit(3).out())
        .contains("--classes")
        .doesNotContain("remove");
    Path classes = Files.createDirectories(folder.resolve("target/classes"));
    try (InputStream compiled = ShopTools.class.getResourceAsStream("ShopTools.class")) {
      Files.copy(compiled, classes.resolve("ShopTools.class"));
    }

    assertThat(
            InProcessCli.run(folder, "check", "--classes", classes.toString()).assertExit(0).out())
        .contains("0 warnings", "3 passed");
    Files.createFile(folder.resolve("pom.xml"));
    assertThat(
            InProcessCli.run(folder, "explain", "--agent", "support", "refund", "{\"order\": 27}")
                .assertExit(3)
                .out())
        .contains("shop.refund on order:27");
    InProcessCli.run(folder, "check", "--classes", folder.resolve("pom.xml").toString())
        .assertExit(2);
  }

  @Test
  void aWriteWhoseRequestWasCancelledIsReplayedOnceBeforeItRunsAgain() {
    shop.meanwhile =
        () -> {
          Thread.currentThread().interrupt();
          return null;
        };
    loop.play(ModelScript.of("refund", "{'order':1}"), ANN);
    assertThat(Thread.interrupted()).isTrue();
    shop.meanwhile = () -> null;

    assertThat(loop.play(ModelScript.of("refund", "{'order':1}"), ANN).text()).contains("replayed");
    assertThat(shop.done).hasSize(1);
    loop.play(ModelScript.of("refund", "{'order':1}"), ANN);
    assertThat(shop.done).hasSize(2);
  }

  @Test
  void aDryRunTellsTheModelWhatWouldHappen() {
    ModelScript script =
        loop.play(
            ModelScript.of("refund", "{'order':1}"),
            ToolLoop.Mode.PLAIN,
            ANN,
            call -> call.withDryRun(true));

    assertThat(script.text()).contains("\"dry_run\"", "shop.refund on order:1");
    assertThat(shop.done).isEmpty();
  }

  @Test
  void aWriteThatThrowsIsUnknownForGoodAndItsMessageStaysIn() {
    shop.meanwhile =
        () -> {
          throw new IOException("the password is hunter2");
        };
    ModelScript first = loop.play(ModelScript.of("refund", "{'order':1}"), ANN);
    shop.meanwhile = () -> null;
    ModelScript retry = loop.play(ModelScript.of("refund", "{'order':1}"), ANN);

    assertThat(first.text())
        .contains("\"unknown\"", "java.io.IOException")
        .doesNotContain("hunter2");
    assertThat(retry.text()).contains("\"unknown\"");
    assertThat(shop.done).isEmpty();
  }

  @Test
  void aWriteThatDeclaresNoEffectIsAnErrorAndMayBeRetried() {
    shop.meanwhile =
        () -> {
          throw new NoEffectException("the till is closed");
        };
    ModelScript first = loop.play(ModelScript.of("refund", "{'order':1}"), ANN);
    shop.meanwhile = () -> null;
    loop.play(ModelScript.of("refund", "{'order':1}"), ANN);

    assertThat(first.text()).contains("\"error\"", "the till is closed");
    assertThat(shop.done).containsExactly("refund 1");
  }

  @Test
  void contradictoryAnnotationsAreRefusedAtOnce() {
    assertThatThrownBy(() -> gate(new Muddled()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("muddle has both");
  }

  static final class Muddled {
    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Reads("a.read")
    @Writes("a.write")
    void muddle() {}
  }

  @Test
  void aNeedThatNamesNoParameterIsRefusedAtOnce() {
    assertThatThrownBy(() -> gate(new Misspelt()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("'oder'", "[order]", "-parameters");
  }

  static final class Misspelt {
    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Reads("orders.read on order:{oder=1}")
    long peek(long order) {
      return order;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'id'    | '0000000a-0000-0000-0000-000000000002'   | done
          'id'    | '0000000a-0000-0000-0000-000000000001'   | denied_by_rule
          'id'    | '0000000A-0000-0000-0000-000000000001'   | args.id must be a whole UUID
          'id'    | 'a-0-0-0-1'                              | args.id must be a whole UUID
          'count' | null                                     | args.count must not be null
          'count' | 2147483647                               | done
          'count' | 2147483648                               | at most 32 bits
          'stock' | {'a':'007'}                              | args.stock[] must be a whole number
          'stock' | {'a':7.5}                                | args.stock[] must be a whole number
          'boxes' | [{'id':'a-0-0-0-1'}]                     | args.boxes[].id must be a whole UUID
          """)
  void aValueThatDoesNotFitItsParameterIsBlockedAndLeavesNoDoubt(
      String name, String value, String told) {
    var args =
        new HashMap<>(
            Map.of(
                "'id'",
                "'0000000a-0000-0000-0000-000000000002'",
                "'count'",
                "1",
                "'stock'",
                "{'a':7}",
                "'boxes'",
                "[]"));
    args.put(name, value);

    ModelScript script =
        gate(new Depot()).play(ModelScript.of("store", args.toString().replace('=', ':')), ANN);

    assertThat(script.text()).contains(told);
    assertThat(audit("outcome")).containsExactly(told.equals("done") ? "success" : "blocked");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'amount':9999999999999.99}                              | paid 9999999999999.99
          {'amount':99999999999999.99}                             | has more digits
          {'amount':1.000000000000000001}                          | has more digits
          {'amount':1e400}                                         | has more digits
          {'amount':1,'rate':0.33333333333333333333}               | paid 1
          {'amount':1,'parts':{'a':0.123456789012345678}}          | has more digits
          {'amount':1,'parts':{'a':'500'}}                         | must be a number
          {'amount':1,'days':{'a':1}}                              | must be a name
          {'amount':1,'to':'0000000A-0000-0000-0000-000000000001'} | must be a whole UUID
          """)
  void aMethodGetsTheValueThatTheRulesSawOrDoesNotRun(String payment, String told) {
    ModelScript script =
        gate(new Bank()).play(ModelScript.of("send", "{'payment':" + payment + "}"), ANN);

    assertThat(script.text()).contains(told);
    assertThat(audit("outcome")).containsExactly(told.startsWith("paid") ? "success" : "blocked");
  }

  @Test
  void aDedupeByAnArgumentThatTheMethodLacksIsRefusedAtOnce() {
    assertThatThrownBy(() -> gate(new Misnamed()))
        .hasMessageContaining("the dedupe of refundOnce names 'order'");
  }

  @Test
  void aNeedOnAnInterfaceHoldsForTheMethodThatImplementsIt() {
    ModelScript script = gate(new Vault()).play(ModelScript.of("empty", "{'order':999}"), ANN);

    assertThat(script.text()).contains("lacks shop.refund on order:999");
  }

  interface Emptying {
    @Writes("shop.refund on order:{order}")
    String empty(long order);
  }

  static final class Vault implements Emptying {
    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Override
    public String empty(long order) {
      return "done";
    }
  }

  static final class Misnamed {
    @org.springframework.ai.tool.annotation.Tool
    @Tool
    String refundOnce(long orderId) {
      return "done";
    }
  }

  static final class Bank {
    public static final class Payment {
      public BigDecimal amount;

      @JsonProperty(required = false)
      public double rate;

      @JsonProperty(required = false)
      public Map<String, BigDecimal> parts;

      @JsonProperty(required = false)
      public Map<String, DayOfWeek> days;

      @JsonProperty(required = false)
      public UUID to;
    }

    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Writes("shop.ship")
    String send(Payment payment) {
      return "paid " + payment.amount.toPlainString();
    }
  }

  static final class Depot {
    record Box(UUID id) {}

    @org.springframework.ai.tool.annotation.Tool
    @Tool
    @Writes("shop.archive on order:{id}")
    String store(UUID id, int count, Map<String, Long> stock, List<Box> boxes) {
      return "done";
    }
  }

  @ParameterizedTest
  @CsvSource({"SILENCE", "TOOL_ERROR", "INTERNAL_ERROR", "BAD_RESULT"})
  void anMcpWriteThatMayHaveRunIsUnknownAndIsNotSentAgain(PayServer.Trouble trouble)
      throws Exception {
    try (var server = new PayServer(trouble)) {
      ToolLoop mcp = gate(mcpProvider(server));

      assertThat(mcp.play(ModelScript.of("pay", "{}"), ANN).text()).contains("\"unknown\"");
      mcp.play(ModelScript.of("pay", "{}"), ANN);

      assertThat(server.calls).hasValue(1);
      assertThat(audit("outcome")).doesNotContain("success");
    }
  }

  @ParameterizedTest
  @CsvSource({"SIGN_IN", "UNAUTHORIZED", "BAD_ARGUMENTS"})
  void anMcpWriteThatWasTurnedAwayRunsWhenItIsSentAgain(PayServer.Trouble trouble)
      throws Exception {
    try (var server = new PayServer(trouble)) {
      ToolLoop mcp = gate(mcpProvider(server));
      Stream.generate(() -> ModelScript.of("pay", "{}"))
          .limit(2)
          .forEach(script -> mcp.play(script, ToolLoop.Mode.PLAIN, ANN, call -> call.withKey("k")));

      assertThat(audit("outcome")).containsExactly("error", "success");
    }
  }

  List<String> audit(String member) {
    List<String> values = new ArrayList<>();
    ledger.forEachCall(
        entry -> values.add(Json.MAPPER.readTree(entry.toJson()).path(member).asString("")));
    return values;
  }
}
