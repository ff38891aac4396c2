package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Task;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.GrantReader;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.ledger.internal.sqlite.FaultyLedger;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import dev.capstile.ledger.internal.store.Readers;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class GrantsTest extends HarnessFixture {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration HOUR = Duration.ofHours(1);
  private static final String SAFE = "bank.read on account:safe";

  @Test
  void aGrantAndItsRevocationReachARunningHarnessWithinASecond() {
    Harness harness = harness(lookUp());
    assertBlocked(read(harness, "safe"), Reason.OUT_OF_SCOPE);

    Grant grant = grant("clerk", SAFE);
    assertThat(read(harness, "safe")).isInstanceOf(Outcome.Success.class);
    assertBlocked(read(harness, "vault"), Reason.OUT_OF_SCOPE);

    new OperatorActions(store(), () -> WriteSettings.DEFAULT)
        .revokeGrant(new Operator("ops"), grant.id(), null);
    clock.advance(SECOND);
    assertBlocked(read(harness, "safe"), Reason.OUT_OF_SCOPE);
  }

  @Test
  void expiryHoldsAtOnce() {
    Harness harness = harness(lookUp());
    Grant grant = grant("clerk", SAFE);
    clock.advance(Duration.between(clock.instant(), grant.expiresAt()).minusMillis(1));
    assertThat(read(harness, "safe")).isInstanceOf(Outcome.Success.class);

    clock.advance(Duration.ofMillis(1));

    assertBlocked(read(harness, "safe"), Reason.EXPIRED);
  }

  @Test
  void deniesAndAsksStillWinUnderAnyName() {
    Agent agent = Agent.named("clerk").deny("bank.* on account:vault").ask("* on account:safe");
    Harness harness = builder(agent, lookUp()).build();

    grant("clerk", "bank.read");

    assertThat(read(harness, "shop")).isInstanceOf(Outcome.Success.class);
    assertThat(read(harness, "safe")).isInstanceOf(Outcome.Pending.class);
    assertBlocked(read(harness, "vault"), Reason.DENIED_BY_RULE);
  }

  @Test
  void aGrantLiftsNoLimit() {
    Agent agent = Agent.named("clerk").allow(Rule.of(SAFE).limit("1 per day"));
    Harness harness = builder(agent, lookUp()).build();
    grant("clerk", "bank.read");

    assertThat(read(harness, "safe")).isInstanceOf(Outcome.Success.class);
    assertBlocked(read(harness, "safe"), Reason.LIMIT_REACHED);
    assertThat(read(harness, "vault")).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aRunLosesWhatItsAgentLoses() {
    Harness harness = harness(lookUp());
    grant("clerk", SAFE);
    Caller run =
        harness.startRun(CLERK, Task.named("t").requires(SAFE), Duration.ofDays(1)).caller();
    assertThat(harness.runTool(run, call("look-up", "safe"))).isInstanceOf(Outcome.Success.class);

    clock.advance(HOUR);

    assertBlocked(harness.runTool(run, call("look-up", "safe")), Reason.OUT_OF_SCOPE);
  }

  @Test
  void aRevokedGrantCannotReplayAStoredResult() {
    Harness harness = harness(pay(call -> "paid"));
    Call call = call("pay", "safe").with(Field.IDEMPOTENCY_KEY, "k");
    Grant grant = grant("clerk", "bank.pay");
    assertThat(harness.runTool(CLERK, call)).isInstanceOf(Outcome.Success.class);

    new OperatorActions(store(), () -> WriteSettings.DEFAULT)
        .revokeGrant(new Operator("ops"), grant.id(), null);
    clock.advance(SECOND);

    assertBlocked(harness.runTool(CLERK, call), Reason.OUT_OF_SCOPE);
  }

  @Test
  void aGrantThatIsBrokenOrOrphanedHarmsNothingElse() {
    Harness harness = harness(lookUp());
    Grant good = grant("clerk", SAFE);
    grant("gone", "*");
    store()
        .journal()
        .run(
            ledger ->
                ledger
                    .grants()
                    .add(
                        new Grant(
                            "grant_0",
                            "clerk",
                            "a b",
                            "/",
                            null,
                            good.created(),
                            good.expiresAt(),
                            null)));
    clock.advance(SECOND);

    assertThat(read(harness, "safe")).isInstanceOf(Outcome.Success.class);
    assertBlocked(read(harness, "vault"), Reason.OUT_OF_SCOPE);
    assertThat(harness.runTool(Caller.agent("gone"), call("look-up", "safe")))
        .isInstanceOf(Outcome.Blocked.class);
  }

  @Test
  void theLedgerIsReadSeldomAndNoGrantHoldsWhileItCannotBe() {
    var reader = new WatchedReader();
    var live = new LiveGrants(reader, clock);
    Policy declared =
        Policy.compile(ConfigurationFile.load(configuration(), name -> null).policy());
    grant("clerk", SAFE);

    Policy granted = live.addTo(declared);
    assertThat(granted.hash()).isNotEqualTo(declared.hash());
    assertThat(live.addTo(declared)).isSameAs(granted);
    assertThat(reader.reads).isEqualTo(1);

    reader.failing = true;
    clock.advance(SECOND);
    assertThat(live.addTo(declared)).isSameAs(declared);

    reader.failing = false;
    clock.advance(SECOND);
    assertThat(live.addTo(declared).hash()).isEqualTo(granted.hash());

    clock.advance(HOUR);
    assertThat(live.addTo(declared)).isSameAs(declared);
  }

  @Test
  void aLinkPlantedLaterMovesNeitherAGrantNorADeclaredRule() throws IOException {
    Path secrets = Files.createDirectory(folder.resolve("secrets"));
    Tool open = Tool.read("open", call -> "text").needs("fs.read on file:{+path}");
    Harness harness =
        builder(Agent.named("clerk").allow("fs.read on file:" + folder + "/docs/**"), open).build();
    grant("clerk", "fs.read on file:./out/**");
    assertThat(harness.runTool(CLERK, Call.of("open", Map.of("path", folder + "/out/a"))))
        .isInstanceOf(Outcome.Success.class);

    Files.createSymbolicLink(folder.resolve("out"), secrets);
    Files.createSymbolicLink(folder.resolve("docs"), secrets);
    grant("clerk", SAFE);

    assertBlocked(
        harness.runTool(CLERK, Call.of("open", Map.of("path", secrets + "/a"))),
        Reason.OUT_OF_SCOPE);
  }

  @Test
  void doorsAreToldOnceWhenAGrantComesAndWhenItGoes() {
    policy = "agents: {clerk: {allow: [other.read]}}";
    LiveGate gate = gate(invocation -> fail("no call is made"));
    List<Integer> listed = new ArrayList<>();
    gate.onChange(() -> listed.add(gate.toolsFor(Identity.of("clerk")).size()));
    gate.announceGrants();

    grant("clerk", "bank.pay");
    gate.announceGrants();
    clock.advance(SECOND);
    gate.announceGrants();
    clock.advance(HOUR);
    gate.announceGrants();

    assertThat(listed).containsExactly(1, 0);
  }

  @Test
  void aGrantAndItsEventAreKeptTogetherOrNotAtAll() {
    var terms = new Grants.Terms("clerk", SAFE, folder, HOUR, null);
    Path file = folder.resolve("faulty.db");
    Readers readers = SqliteStore.readers(file, clock);
    boolean made = false;
    for (int step = 1; !made; step++) {
      int failing = step;
      var faulty = new FaultyLedger(number -> number == failing);
      try (Store store = faulty.open(file, clock)) {
        new OperatorActions(store, () -> WriteSettings.DEFAULT).grant(new Operator("ops"), terms);
        made = true;
      } catch (StoreException e) {
        assertThat(faulty.operations()).isGreaterThanOrEqualTo(failing);
      }
      List<AuditedEvent> events = new ArrayList<>();
      readers.audit().events(AuditFilter.ALL).forEach(AuditCursor.START, events::add);
      assertThat(events).hasSameSizeAs(readers.grants().all());
    }
    assertThat(readers.grants().all()).isNotEmpty();
  }

  /** Grants through a connection of its own, as another process does, and lets a second pass. */
  private Grant grant(String agent, String cap) {
    try (Store other = place.open()) {
      var terms = new Grants.Terms(agent, cap, folder, HOUR, null);
      Grant grant =
          new OperatorActions(other, () -> WriteSettings.DEFAULT).grant(new Operator("ops"), terms);
      clock.advance(SECOND);
      return grant;
    }
  }

  private static Outcome read(Harness harness, String account) {
    return harness.runTool(CLERK, call("look-up", account));
  }

  private final class WatchedReader implements GrantReader {
    int reads;
    boolean failing;

    @Override
    public List<Grant> liveAt(Instant now) {
      reads++;
      if (failing) {
        throw new StoreException("the disk is gone", null);
      }
      return store().grants().liveAt(now);
    }

    @Override
    public List<Grant> all() {
      return store().grants().all();
    }
  }
}
