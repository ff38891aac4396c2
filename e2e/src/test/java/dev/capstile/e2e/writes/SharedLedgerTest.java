package dev.capstile.e2e.writes;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.pipeline.LedgerCleanup;
import dev.capstile.internal.writes.Leases;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two real gateways on one ledger, and callers who race for a key, an approval or a limit. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SharedLedgerTest {
  private static final int DUPLICATES = 1000;

  /** Only a hung gateway should meet this bound. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** The keys whose answers the tool holds back. */
  private static final Map<String, CountDownLatch> HELD = new ConcurrentHashMap<>();

  @TempDir static Path folder;
  private static PaymentFixture bank;
  private static ServeProcess one;
  private static ServeProcess other;

  @BeforeAll
  static void serve() throws IOException {
    String settings = "writes: {wait: 2m}\nserve: {max_in_flight: " + DUPLICATES + "}";
    bank =
        new PaymentFixture(
            folder,
            settings,
            payment -> HELD.getOrDefault(payment.key(), new CountDownLatch(0)).await());
    one = ServeProcess.start(folder);
    other = ServeProcess.start(folder);
  }

  @AfterAll
  static void stop() {
    HELD.values().forEach(CountDownLatch::countDown);
    Stream.of(one, other).filter(gateway -> gateway != null).forEach(ServeProcess::close);
    bank.close();
  }

  @Test
  void aThousandConcurrentDuplicatesMakeOneEffect() throws Exception {
    CountDownLatch release = hold("crowd");

    // One call more than the gateway takes: its refusal shows that a thousand are inside at once.
    var calls = Stream.generate(() -> pay(one, "crowd")).limit(DUPLICATES + 1).toList();
    await().atMost(PATIENCE).until(() -> calls.stream().anyMatch(Future::isDone));
    release.countDown();

    List<JsonNode> answers = answers(calls);
    assertThat(tally(answers))
        .isEqualTo(Map.of("success", 1L, "replayed", DUPLICATES - 1L, "overloaded", 1L));
    assertOneEffectAnswers(
        "crowd", answers.stream().filter(answer -> !answer.has("reason")).toList());
  }

  @Test
  void twoProcessesThatRaceForAKeyMakeOneEffect() throws Exception {
    for (int round = 0; round < 50; round++) {
      String key = "race-" + round;

      var answers =
          answers(Stream.of(one, other, other, one).map(gateway -> pay(gateway, key)).toList());

      assertThat(tally(answers)).isEqualTo(Map.of("success", 1L, "replayed", 3L));
      assertOneEffectAnswers(key, answers);
    }
  }

  @Test
  void twoProcessesThatRaceForAnApprovalLetOneCallThrough() throws Exception {
    for (int round = 0; round < 10; round++) {
      String invoice = "large-" + round;
      List<JsonNode> asked = race(invoice);
      assertThat(asked)
          .map(answer -> answer.required("approvalId"))
          .containsOnly(asked.getFirst().get("approvalId"));

      InProcessCli.run(folder, "approve", asked.getFirst().get("approvalId").asString())
          .assertExit(0);

      assertThat(tally(race(invoice))).isEqualTo(Map.of("success", 1L, "pending", 3L));
      assertThat(receipts(invoice)).hasSize(1);
    }
  }

  @Test
  void twoProcessesThatRaceForTheLastUnitOfALimitLetOneCallThrough() throws Exception {
    for (int round = 0; round < 10; round++) {
      String invoice = "limited-" + round;
      assertThat(bank.pay(one, invoice).status()).isEqualTo(200);

      assertThat(tally(race(invoice))).isEqualTo(Map.of("success", 1L, "limit_reached", 3L));
      assertThat(receipts(invoice)).hasSize(2);
    }
  }

  @Test
  void aLiveProcessKeepsAWriteThatIsSlowerThanALease() throws Exception {
    CountDownLatch release = hold("slow");
    Future<JsonNode> first = startPayment(one, "slow");

    Future<JsonNode> duplicate = pay(other, "slow");
    // The lease runs on the gateways' real clocks, so this time has to pass.
    Thread.sleep(Leases.LENGTH.plus(LedgerCleanup.INTERVAL));
    assertThat(audited("slow")).containsExactly("running");
    release.countDown();

    List<JsonNode> answers = answers(List.of(first, duplicate));
    assertThat(answers).map(PaymentFixture::outcome).containsExactly("success", "replayed");
    assertOneEffectAnswers("slow", answers);
  }

  @Test
  @Order(Integer.MAX_VALUE) // It kills the gateways.
  void aWriteReadsUnknownAfterAKillThoughNoGatewayRuns() {
    hold("killed");
    var _ = startPayment(one, "killed");
    assertThat(audited("killed")).containsExactly("running");

    other.close();
    one.close();

    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(500))
        .untilAsserted(() -> assertThat(audited("killed")).containsExactly("unknown"));
    assertThat(bank.chainVerifies()).isTrue();
  }

  private static CountDownLatch hold(String key) {
    return HELD.computeIfAbsent(key, _ -> new CountDownLatch(1));
  }

  /** Four calls at once for one invoice, each with a key of its own. */
  private static List<JsonNode> race(String invoice) throws Exception {
    return answers(
        Stream.of(one, other, other, one)
            .map(gateway -> pay(gateway, invoice, UUID.randomUUID().toString()))
            .toList());
  }

  private static Future<JsonNode> pay(ServeProcess gateway, String key) {
    return pay(gateway, key, key);
  }

  private static Future<JsonNode> pay(ServeProcess gateway, String invoice, String key) {
    var call = new FutureTask<>(() -> bank.pay(gateway, invoice, key).body());
    Thread.startVirtualThread(call);
    return call;
  }

  /** Returns once the call has reached the tool. */
  private static Future<JsonNode> startPayment(ServeProcess gateway, String key) {
    Future<JsonNode> call = pay(gateway, key);
    await().atMost(PATIENCE).until(() -> !receipts(key).isEmpty());
    return call;
  }

  private static List<JsonNode> answers(List<Future<JsonNode>> calls) throws Exception {
    List<JsonNode> answers = new ArrayList<>();
    for (Future<JsonNode> call : calls) {
      answers.add(call.get());
    }
    return answers;
  }

  /** By outcome, or a refusal by its reason. */
  private static Map<String, Long> tally(List<JsonNode> answers) {
    return answers.stream()
        .collect(
            groupingBy(
                answer -> answer.path("reason").asString(PaymentFixture.outcome(answer)),
                counting()));
  }

  private static void assertOneEffectAnswers(String key, List<JsonNode> answers) {
    assertThat(receipts(key)).hasSize(1);
    assertThat(answers).map(PaymentFixture::receipt).containsOnly(receipts(key).getFirst());
  }

  private static List<String> receipts(String key) {
    return bank.payments().stream()
        .filter(payment -> payment.key().equals(key))
        .map(PaymentFixture.Payment::receipt)
        .toList();
  }

  private static List<String> audited(String key) {
    return bank.audit().stream()
        .filter(call -> call.path("idempotencyKey").asString("").equals(key))
        .map(PaymentFixture::outcome)
        .toList();
  }
}
