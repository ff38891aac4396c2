package dev.capstile.ledger.internal.postgres;

import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.ManualClock;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audit of two nodes. */
@Tag("process")
class NodeChainsTest extends NodesFixture {
  private final ManualClock clock = new ManualClock();
  private Store one;
  private Store other;

  @BeforeEach
  void record() {
    one = closedLater(PostgresCluster.open(schema, clock));
    other = closedLater(PostgresCluster.open(schema, clock));
    for (String id : List.of("a", "b", "c", "d", "e")) {
      clock.advance(Duration.ofSeconds(1));
      ("ad".contains(id) ? one : other).journal().append(answered(id));
    }
  }

  @Test
  void pagesAndTheLastFewMergeTheChainsByTime() {
    AuditPages<AuditedCall> calls = one.audit().calls(AuditFilter.ALL);
    AuditPages.Page<AuditedCall> first = calls.page(AuditCursor.START, 2);

    assertThat(ids(first)).containsExactly("a", "b");
    assertThat(ids(calls.page(first.next(), 9))).containsExactly("c", "d", "e");
    assertThat(ids(calls.page(calls.beforeLast(3), 9))).containsExactly("c", "d", "e");
    assertThat(ids(calls.page(calls.beforeLast(0), 9))).isEmpty();
  }

  @Test
  void whoeverFollowsSeesAnEarlierCommitThatBecomesVisibleLater() {
    AuditPages<AuditedCall> ended = one.audit().endedCalls(AuditFilter.ALL);
    var begun = new CompletableFuture<Boolean>();
    var release = new CompletableFuture<Boolean>();
    var slow =
        one.journal()
            .submit(
                LedgerFixtures.appending("early")
                    .andThen(id -> begun.complete(true) && release.join()));
    begun.join();
    clock.advance(Duration.ofSeconds(1));
    other.journal().append(answered("late"));

    AuditPages.Page<AuditedCall> seen = ended.page(AuditCursor.START, 9);
    release.complete(true);
    slow.join();

    assertThat(ids(seen)).endsWith("late").doesNotContain("early");
    assertThat(ids(ended.page(seen.next(), 9))).containsExactly("early");
  }

  @Test
  void anAnswerOverridesAnotherNodesDoubtOfTheSameMillisecond() {
    for (List<Store> nodes : List.of(List.of(one, other), List.of(other, one))) {
      String id = UUID.randomUUID().toString();
      nodes.getFirst().journal().append(new ChainEntry.Intent(LedgerFixtures.call(id)));
      nodes
          .getLast()
          .journal()
          .append(new ChainEntry.Settled(id, LedgerFixtures.ending("unknown")));
      nodes
          .getFirst()
          .journal()
          .append(new ChainEntry.Settled(id, LedgerFixtures.ending("success")));

      assertThat(one.audit().call(id).orElseThrow().outcome()).isEqualTo("success");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          UPDATE entries SET tool = 'other' WHERE call_id = 'c'                 | entry 2 .* changed.*
          DELETE FROM entries WHERE call_id = 'a'                               | entry 1 .* removed.*
          DELETE FROM entries WHERE tool IN ('a', 'd'); DELETE FROM chains WHERE seq = 2 | .* whole chain.*
          DROP VIEW calls; CREATE VIEW calls AS SELECT 1                        | the definition of calls.*
          ALTER TABLE entries ENABLE ROW LEVEL SECURITY                         | the definition of entries.*
          """)
  void oneCheckpointCoversEveryChain(String edit, String finding) {
    AuditReader audit = one.audit();
    var kept =
        List.of(
            Json.asObject(Json.parse(audit.sign((Verification.Intact) audit.verify(List.of())))));
    assertThat(audit.verify(kept)).isInstanceOf(Verification.Intact.class);
    assertThat(folder.resolve(".capstile/checkpoint-key")).exists();

    PostgresCluster.edit(schema, edit);

    assertThat(((Verification.Tampered) audit.verify(kept)).message()).matches(finding);
  }

  private static List<String> ids(AuditPages.Page<AuditedCall> page) {
    return page.rows().stream().map(AuditedCall::callId).toList();
  }
}
