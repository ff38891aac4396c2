package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.HarnessBuilder;
import dev.capstile.Tool;
import dev.capstile.audit.AuditEntry;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.ledger.Database;
import dev.capstile.ledger.ManualClock;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A real ledger, in each database in turn, for tests of the one path. */
@ParameterizedClass
@MethodSource("dev.capstile.ledger.Database#inThisRun")
abstract class HarnessFixture {
  static final Caller CLERK = Caller.agent("clerk");

  @Parameter Database database;
  @TempDir Path folder;
  Database.Place place;
  Ledger ledger;
  final ManualClock clock = new ManualClock();

  /** The configuration of the next {@link #gate}. */
  String policy = "agents: {clerk: {allow: [bank.* on account:shop*]}}";

  /** Every call that reached a tool. */
  final List<Call> reached = new CopyOnWriteArrayList<>();

  @BeforeEach
  void makeLedger() {
    place = database.newPlace(folder, clock);
    openLedger();
  }

  void openLedger() {
    ledger = place.open();
  }

  @AfterEach
  void closeLedger() {
    if (ledger != null) {
      ledger.close();
    }
  }

  Tool lookUp() {
    return Tool.read("look-up", noting(call -> "balance 7"))
        .needs("bank.read on account:{account}");
  }

  Tool pay(Tool.Handler handler) {
    return Tool.write("pay", noting(handler)).needs("bank.pay on account:{account}");
  }

  Tool.Handler noting(Tool.Handler handler) {
    return call -> {
      reached.add(call);
      return handler.run(call);
    };
  }

  static Agent clerk() {
    return Agent.named("clerk").allow("bank.* on account:shop*");
  }

  HarnessBuilder builder(Agent agent, Tool... tools) {
    HarnessBuilder builder = Harness.builder(ledger).clock(clock).agent(agent);
    List.of(tools).forEach(builder::tool);
    return builder;
  }

  Harness harness(Tool... tools) {
    return builder(clerk(), tools).build();
  }

  void reopenLedger() {
    closeLedger();
    openLedger();
  }

  Store store() {
    return (Store) ledger;
  }

  /** A gate as a door sees it, with one tool, {@code pay}. Each stands for a process of its own. */
  LiveGate gate(ToolRunner runner) {
    return gate(tool -> {}, runner);
  }

  LiveGate gate(Consumer<MappingBuilder> terms, ToolRunner runner) {
    return new LiveGate(store(), clock, setup(terms, runner));
  }

  ConfigSnapshot setup(Consumer<MappingBuilder> terms, ToolRunner runner) {
    var mapping =
        Mapping.builder("", "pay")
            .need(new NeedSpec("bank.pay on account:{account}", null, false, Origin.CODE));
    terms.accept(mapping);
    ToolRunner noting =
        invocation -> {
          reached.add(invocation.call());
          return runner.run(invocation);
        };
    var tool = new GatedTool("pay", "pay", Map.of(), mapping.build(), false, noting);
    ConfigurationFile file = ConfigurationFile.load(configuration(), name -> null);
    return new ConfigSnapshot(
        Policy.compile(file.policy()),
        ToolSource.of(List.of(tool)),
        OwnFiles.of(List.of()),
        file.argsHash(),
        file.writes(),
        file.approvals());
  }

  Path configuration() {
    try {
      return Files.writeString(folder.resolve("capstile.yaml"), "version: 1\n" + policy);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Request request(Call call, DeliveryReceipt receipt) {
    return Request.of(Door.MCP, Identity.of("clerk"), call).with(receipt);
  }

  /** Makes a call whose answer is delivered. */
  static Outcome send(Gate gate, Call call) {
    var receipt = new DeliveryReceipt();
    Outcome outcome = gate.run(request(call, receipt)).outcome();
    receipt.deliver();
    return outcome;
  }

  static Future<Outcome> inBackground(Callable<Outcome> call) {
    var task = new FutureTask<>(call);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }

  /** Returns once the call waits for another call or for a person. */
  static Future<Outcome> inBackgroundUntilItWaits(Callable<Outcome> call) {
    var task = new FutureTask<>(call);
    Thread thread = Thread.ofPlatform().daemon().start(task);
    await()
        .until(
            () ->
                Stream.of(thread.getStackTrace())
                    .anyMatch(
                        frame ->
                            frame.getClassName().endsWith(".CallWaiter")
                                && frame.getMethodName().equals("pause")));
    return task;
  }

  static Call call(String tool, String account) {
    return Call.of(tool, Map.of("account", account));
  }

  List<AuditEntry> audit() {
    List<AuditEntry> entries = new ArrayList<>();
    ledger.forEachCall(entries::add);
    return entries;
  }

  List<String> auditedOutcomes() {
    return audit().stream().map(AuditEntry::outcome).toList();
  }

  static Outcome.Blocked assertBlocked(Outcome outcome, Reason reason) {
    assertThat(outcome).isInstanceOf(Outcome.Blocked.class);
    var blocked = (Outcome.Blocked) outcome;
    assertThat(blocked.reason()).isEqualTo(reason);
    return blocked;
  }
}
