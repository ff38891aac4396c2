package dev.capstile.insight.alert;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Reason;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.writes.Leases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class AuditFollowerTest extends AlertFixture {
  @Test
  void burstIsOneAgentsBlocksWithinTheWindow() {
    block("bot", Reason.OUT_OF_SCOPE);
    pass(ofSeconds(40));
    block("bot", Reason.OUT_OF_SCOPE);
    block("other", Reason.OUT_OF_SCOPE);
    follow();
    pass(ofSeconds(40));
    block("bot", Reason.OUT_OF_SCOPE);
    assertThat(follow()).isEmpty();

    block("bot", Reason.NO_CAPABILITY);

    assertThat(gist(follow())).containsExactly("blocks.burst bot 3");
  }

  @Test
  void firstIsToldAtOnceAndTheRestTogetherEvenAfterARestart() {
    block("bot", Reason.LIMIT_REACHED);
    assertThat(gist(follow())).containsExactly("limit.reached bot 1");
    store
        .journal()
        .run(
            ledger ->
                IntStream.range(0, 4500)
                    .forEach(_ -> ledger.append(blocked("bot", "t", Reason.LIMIT_REACHED))));
    assertThat(gist(follow())).filteredOn(gist -> gist.startsWith("limit")).hasSize(1);

    store.close();
    store = open();
    pass(ofMinutes(1));

    List<Alert> alerts = follow();
    assertThat(gist(alerts)).hasSize(4).contains("limit.reached bot 4500");
    assertThat(
            alerts.stream()
                .filter(alert -> alert.type() == AlertType.BLOCKS_BURST)
                .mapToLong(Alert::count)
                .sum())
        .isEqualTo(4501);
    assertThat(alerts).allMatch(alert -> alert.examples().size() <= 10);
  }

  @Test
  void ofTwoWhoReadTheSameNewsOnlyOneQueuesIt() {
    block("bot", Reason.LIMIT_REACHED);
    NewEntries news = store.alerts().newEntries();
    try (Store other = open()) {
      assertThat(AuditFollower.follow(other.journal(), news, settings)).containsExactly("ops");
    }

    assertThat(AuditFollower.follow(store.journal(), news, settings)).isEmpty();
    assertThat(follow()).hasSize(1);
  }

  @Test
  void writeOfADeadProcessIsToldOnceItsLeaseLapses() {
    CallRecord call = call("bot", "shop__refund");
    var write =
        new IntentRecord.Write(
            null, "likeness", "session", "key", null, List.of(), "{}", List.of());
    store
        .journal()
        .run(
            ledger -> {
              ledger.append(new ChainEntry.Intent(call));
              ledger
                  .intents()
                  .add(new IntentRecord(call.callId(), write, Leases.running(ledger.now())));
            });
    assertThat(follow()).isEmpty();

    pass(ofMinutes(1));
    new Pipeline(store, clock, () -> null).tidy();
    store
        .journal()
        .append(
            new ChainEntry.Answered(
                call("bot", "shop__refund"),
                new RecordedOutcome("unknown", null, Duration.ZERO, Map.of())));

    assertThat(gist(follow())).containsExactly("call.unknown bot 1");
    assertThat(follow().getFirst().examples())
        .containsExactly(Map.of("callId", call.callId(), "tool", "shop__refund"));
  }

  @Test
  void changedToolIsToldOnceForEachLockHoweverManyNoticeIt() {
    for (String pins : List.of("first", "first", "second")) {
      store
          .journal()
          .append(
              new ChainEntry.Event(
                  "tool_changed", null, "capstile", Map.of("tool", "fs__read", "pins", pins)));
      follow();
      pass(ofMinutes(5));
    }

    assertThat(gist(follow())).containsExactly("tool.changed null 1", "tool.changed null 1");
  }

  @Test
  void historyAndSettledRequestsAndUnchosenTypesRaiseNothing() {
    configure(Map.of("secret", SECRET, "types", List.of("limit.reached", "approval.pending")));
    block("bot", Reason.LIMIT_REACHED);
    pass(Duration.ofHours(2));
    store
        .journal()
        .append(
            new ChainEntry.Event(
                "approval_requested", "bot", "me", Map.of("approvalId", "apr_gone")));
    IntStream.range(0, 3).forEach(_ -> block("bot", Reason.OUT_OF_SCOPE));

    assertThat(follow()).isEmpty();
  }

  @Test
  void fullQueueDropsItsOldestAndSaysSo() {
    store
        .journal()
        .run(
            ledger ->
                IntStream.range(0, AuditFollower.KEPT * 3)
                    .forEach(n -> ledger.append(blocked("bot" + n, "t", Reason.LIMIT_REACHED))));
    follow();

    assertThat(
            store.alerts().all().stream()
                .collect(
                    Collectors.groupingBy(
                        alert -> alert.state() + " " + alert.error(), Collectors.counting())))
        .isEqualTo(Map.of("QUEUED null", 500L, "FAILED dropped from a full queue", 500L));
  }

  private static List<String> gist(List<Alert> alerts) {
    return alerts.stream()
        .map(alert -> alert.type().code() + " " + alert.agentId() + " " + alert.count())
        .toList();
  }
}
