package dev.capstile.pipeline.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.limits.Charge;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.postgres.NodesFixture;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three nodes whose commits run side by side, and callers who race on all of them. */
@Tag("process")
class RacesTest extends NodesFixture {
  private static final int ROUNDS = 10;
  private static final int CALLERS = 6;
  private static final Agent FREE = Agent.named("clerk").allow("bank.pay on account:*");

  private List<Store> nodes;
  private List<Harness> gates;

  @BeforeEach
  void openNodes() {
    nodes = List.of(node(), node(), node());
  }

  @AfterEach
  void chainsVerify() {
    if (nodes != null) {
      assertThat(nodes.getFirst().findTampering()).isEmpty();
    }
  }

  @Test
  void aKeyMakesOneEffect() {
    gates(FREE, pay(() -> {}));
    eachRound(
        account ->
            assertThat(race(i -> payment(account, account)))
                .isEqualTo(Map.of("success", 1L, "replayed", 5L)));
    assertThat(paid).hasSize(ROUNDS);
  }

  @Test
  void dedupeMakesOneEffectOfDifferentKeys() {
    gates(FREE, pay(() -> {}).dedupe(Duration.ofHours(1), "account"));
    eachRound(
        account ->
            assertThat(race(i -> payment(account, account + "/" + i)))
                .isEqualTo(Map.of("success", 1L, "replayed", 5L)));
    assertThat(paid).hasSize(ROUNDS);
  }

  @Test
  void aKeylessWriteThatEndsInDoubtIsNotSentAgain() {
    gates(
        FREE,
        pay(
            () -> {
              throw new IllegalStateException("the line dropped");
            }));
    eachRound(
        account ->
            assertThat(race(i -> Call.of("pay", Map.of("account", account))))
                .isEqualTo(Map.of("unknown", 6L)));
    assertThat(paid).hasSize(ROUNDS);
  }

  @Test
  void aLimitIsNotOverspent() {
    gates(
        Agent.named("clerk")
            .allow(Rule.of("bank.pay on account:*").limit("2 per day for each resource")),
        pay(() -> {}));
    eachRound(
        account ->
            assertThat(race(i -> payment(account, account + "/" + i)))
                .isEqualTo(Map.of("success", 2L, "limit_reached", 4L)));
  }

  @Test
  void anApprovalIsRequestedOnceAnsweredOnceAndUsedOnce() {
    gates(Agent.named("clerk").ask("bank.pay on account:*"), pay(() -> {}));
    eachRound(
        account -> {
          ApprovalInbox inbox = new ApprovalInbox(nodes.getFirst().journal());
          List<Approval> before = inbox.pending();
          race(i -> payment(account, account + "/" + i));
          List<Approval> added =
              inbox.pending().stream().filter(one -> !before.contains(one)).toList();
          assertThat(added).hasSize(1);

          var yes = new Approval.Answer(true, "boss", null);
          assertThat(
                  together(
                      3,
                      i ->
                          new ApprovalInbox(nodes.get(i).journal())
                              .answer(added.getFirst().id(), yes)))
              .containsOnlyOnce(ApprovalInbox.Result.RECORDED);
          assertThat(race(i -> payment(account, account + "/" + i)))
              .isEqualTo(Map.of("success", 1L, "pending", 5L));
        });
  }

  @Test
  void aTokenIsRevokedOnce() {
    var terms = new AgentTokens.Terms(Identity.of("clerk"), Duration.ofHours(1), null);
    eachRound(
        round -> {
          String id =
              new CredentialOperations(nodes.getFirst().journal())
                  .createToken(new Operator("operator"), terms)
                  .token()
                  .id();
          assertThat(
                  together(
                      3,
                      i ->
                          new CredentialOperations(nodes.get(i).journal())
                                  .revokeToken(new Operator("operator"), id)
                                  .orElseThrow()
                                  .token()
                                  .revoked()
                              == null))
              .containsOnlyOnce(true);
        });
  }

  @Test
  void troubleOnAnyNodeIsQueuedOnceAndItsAlertIsClaimedOnce() {
    Instant later = Instant.now().plus(Duration.ofHours(1));
    eachRound(
        id -> {
          nodes.forEach(
              node ->
                  node.journal()
                      .append(
                          new ChainEntry.Answered(
                              LedgerFixtures.call(id), LedgerFixtures.ending("blocked"))));
          NewEntries news = nodes.getFirst().alerts().newEntries();
          assertThat(news.causes()).hasSize(3);
          assertThat(onEveryNode(ledger -> ledger.alerts().advance(news, "")))
              .containsOnlyOnce(true);

          nodes
              .getFirst()
              .journal()
              .run(
                  ledger -> {
                    ledger.alerts().add(id, "hook", "{}");
                    ledger.alerts().trim("hook", 100);
                  });
          assertThat(onEveryNode(ledger -> ledger.alerts().claim("hook", later).isPresent()))
              .containsOnlyOnce(true);
        });
  }

  @Test
  void workThatNamesNoStakesAndTakesThemInOppositeOrdersLosesNoUpdate() {
    Instant end = Instant.now().plus(Duration.ofDays(1));
    eachRound(
        round ->
            together(
                3,
                i -> {
                  List<String> counters = i == 0 ? List.of("x", "y") : List.of("y", "x");
                  nodes
                      .get(i)
                      .journal()
                      .run(
                          ledger ->
                              counters.forEach(
                                  id -> new Charge(id, BigDecimal.ONE, end).make(ledger)));
                  return i;
                }));

    for (String id : List.of("x", "y")) {
      BigDecimal total =
          nodes
              .getFirst()
              .journal()
              .commit(ledger -> ledger.charges().last(id).orElseThrow().after());
      assertThat(total).isEqualByComparingTo(BigDecimal.valueOf(3L * ROUNDS));
    }
  }

  private List<Boolean> onEveryNode(Function<Transaction, Boolean> work) {
    return together(nodes.size(), i -> nodes.get(i).journal().commit(work));
  }

  private void gates(Agent agent, Tool tool) {
    gates =
        nodes.stream().map(node -> Harness.builder(node).agent(agent).tool(tool).build()).toList();
  }

  private static void eachRound(Consumer<String> round) {
    IntStream.range(0, ROUNDS).forEach(i -> round.accept("account-" + i));
  }

  private Map<String, Long> race(IntFunction<Call> call) {
    return together(CALLERS, i -> gist(gates.get(i % gates.size()).runTool(CLERK, call.apply(i))))
        .stream()
        .collect(Collectors.groupingBy(gist -> gist, Collectors.counting()));
  }
}
