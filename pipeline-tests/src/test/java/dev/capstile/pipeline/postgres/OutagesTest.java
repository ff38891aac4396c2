package dev.capstile.pipeline.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.ManualClock;
import dev.capstile.ledger.internal.postgres.NodesFixture;
import dev.capstile.ledger.internal.postgres.PostgresStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A node that loses its database, and finds it again. */
@Tag("process")
class OutagesTest extends NodesFixture {
  private static final Call LOOK = Call.of("look", Map.of());
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final AtomicInteger looks = new AtomicInteger();
  private volatile Runnable duringPayment = () -> {};
  private FaultyNetwork wire;
  private Store node;
  private Harness harness;

  @BeforeEach
  void connect() throws IOException {
    wire = new FaultyNetwork(schema);
    node = closedLater(PostgresStore.open(wire.location()));
    // A clock that stands still has grants read and upkeep done once, so only calls use the wire.
    harness =
        Harness.builder(node)
            .clock(new ManualClock())
            .agent(
                Agent.named("clerk")
                    .allow(Rule.of("bank.pay on account:*").limit("1 per day"))
                    .allow("bank.read"))
            .tool(pay(() -> duringPayment.run()))
            .tool(Tool.read("look", call -> looks.incrementAndGet()).needs("bank.read"))
            .build();
    assertThat(send(LOOK)).isEqualTo("success");
  }

  @AfterEach
  void disconnect() throws IOException {
    if (wire != null) {
      wire.close();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT", "HUNG"})
  void aWriteIsRefusedWhileTheDatabaseIsAwayAndRunsAfterwards(FaultyNetwork.State fault) {
    wire.state = fault;
    assertThat(send(payment("shop", "k"))).isEqualTo("store_unavailable");
    assertThat(paid).isEmpty();

    wire.state = FaultyNetwork.State.SOUND;
    assertThat(send(payment("shop", "k"))).isEqualTo("success");
    assertThat(node.findTampering()).isEmpty();
  }

  @Test
  void noReadRunsOnceTheOutageIsKnown() {
    wire.state = FaultyNetwork.State.CUT;
    send(payment("shop", "k"));

    assertThat(send(LOOK)).isEqualTo("store_unavailable");
    assertThat(looks).hasValue(1);
    wire.state = FaultyNetwork.State.SOUND;
    assertThat(send(LOOK)).isEqualTo("success");
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT", "LOSING_A_COMMIT"})
  void theOutcomeOfAWriteInFlightIsRecordedAfterwards(FaultyNetwork.State fault) {
    duringPayment = () -> wire.state = fault;
    assertThat(send(payment("shop", "k"))).isEqualTo("unknown");

    wire.state = FaultyNetwork.State.SOUND;
    await().atMost(PATIENCE).until(() -> outcomes().equals(List.of("success", "success")));
    assertThat(send(payment("shop", "k"))).isEqualTo("replayed");
    assertThat(paid).hasSize(1);
    assertThat(node.findTampering()).isEmpty();
  }

  @Test
  void anIntentWhoseAcknowledgementWasLostIsTakenBackWithItsCharge() {
    wire.state = FaultyNetwork.State.LOSING_A_COMMIT;
    assertThat(send(payment("shop", "k"))).isEqualTo("store_unavailable");
    assertThat(outcomes()).as("the intent was committed").hasSize(2);

    wire.state = FaultyNetwork.State.SOUND;
    await().atMost(PATIENCE).until(() -> outcomes().equals(List.of("success", "error")));
    assertThat(send(payment("shop", "k"))).isEqualTo("success");
    assertThat(paid).hasSize(1);
    assertThat(node.findTampering()).isEmpty();
  }

  private String send(Call call) {
    return gist(harness.runTool(CLERK, call));
  }

  private List<String> outcomes() {
    return PostgresStore.readers(schema)
        .audit()
        .calls(AuditFilter.ALL)
        .page(AuditCursor.START, 9)
        .rows()
        .stream()
        .map(AuditedCall::outcome)
        .toList();
  }
}
