package dev.capstile.ledger.internal.journal;

import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.answered;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.appending;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.call;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.callIds;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.ending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.writes.Leases;
import dev.capstile.ledger.Database;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.capstile.ledger.Database#inThisRun")
class JournalTest {
  @Parameter Database database;
  @TempDir Path folder;
  Store store;
  Journal journal;

  @BeforeEach
  void open() {
    store = database.newPlace(folder.resolve("odd ?#% näme"), Clock.systemUTC()).open();
    journal = store.journal();
  }

  @AfterEach
  void close() {
    if (store != null) {
      store.close();
    }
  }

  @Test
  void workThatThrowsLeavesNoTraceAndSparesItsBatchMates() {
    var started = new CompletableFuture<Boolean>();
    var release = new CompletableFuture<Boolean>();
    var blocker = journal.submit(transaction -> started.complete(true) && release.join());
    started.join();
    var before = journal.submit(appending("before"));
    var failing =
        journal.submit(
            appending("lost")
                .andThen(
                    id -> {
                      throw new StackOverflowError("of the work");
                    }));
    var after = journal.submit(appending("after"));
    assertThat(callIds(store)).as("a read during a commit").isEmpty();
    release.complete(true);

    CompletableFuture.allOf(blocker, before, after).join();
    assertThatThrownBy(failing::join).hasCauseInstanceOf(StackOverflowError.class);
    assertThat(callIds(store)).containsExactly("before", "after");
    assertThat(store.findTampering()).isEmpty();
  }

  @Test
  void closeFinishesWhatIsQueuedInOrderAndRefusesMore() {
    List<String> ids = IntStream.range(0, 1200).mapToObj(i -> "call-" + i).toList();
    var futures = ids.stream().map(id -> journal.submit(appending(id))).toList();
    store.close();

    assertThat(futures).allMatch(CompletableFuture::isDone);
    assertThat(callIds(store)).isEqualTo(ids);
    assertThatThrownBy(() -> journal.append(answered("late"))).isInstanceOf(StoreException.class);
  }

  @Test
  void workThatThrowsAfterChangingRowsLeavesNoneAndSparesItsBatch() {
    var claim = new IntentRecord("a", null, Leases.running(Instant.now()));
    var spoilt =
        journal.submit(
            ledger -> {
              ledger.intents().add(claim);
              throw new IllegalStateException();
            });
    journal.append(answered("b"));

    assertThat(spoilt).isCompletedExceptionally();
    assertThat(journal.<Optional<IntentRecord>>commit(ledger -> ledger.intents().byCall("a")))
        .isEmpty();
    assertThat(callIds(store)).containsExactly("b");
  }

  @Test
  void workThatWaitsForItsOwnCommitFailsRatherThanHangs() {
    assertThatThrownBy(() -> journal.commit(transaction -> journal.commit(appending("inner"))))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aCallReadsRunningUnderALeaseAndThenAsItsLatestEnding() {
    journal.append(new ChainEntry.Intent(call("a")));
    journal.run(
        ledger ->
            ledger
                .intents()
                .add(new IntentRecord("a", null, Leases.running(Instant.now().plusSeconds(600)))));
    assertThat(outcomes()).containsExactly("running");
    journal.run(ledger -> ledger.intents().renew(List.of("a"), Instant.EPOCH));
    assertThat(outcomes()).containsExactly("error");
    journal.append(new ChainEntry.Settled("a", ending("unknown")));
    journal.append(new ChainEntry.Settled("a", ending("success")));
    assertThat(outcomes()).containsExactly("success");
  }

  @Test
  void anyTextIsReadBackAsItWasAndVerifies() {
    String everyChar =
        IntStream.rangeClosed(0, 0xFFFF)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    List<String> texts = List.of("", "a\0b", "\uD800", "\uFFFD0000", "😀 / \\", "007");
    for (String text : texts) {
      journal.append(new ChainEntry.Intent(call(text)));
    }
    journal.append(new ChainEntry.Event(everyChar, null, everyChar, Map.of(everyChar, everyChar)));

    assertThat(store.findTampering()).isEmpty();
    for (String text : texts) {
      var byAgent = new AuditFilter(text, null, null, Map.of(), null, null);
      assertThat(store.audit().calls(byAgent).page(AuditCursor.START, 9).rows())
          .extracting(AuditedCall::call)
          .containsExactly(call(text));
    }
    assertThat(store.audit().events(AuditFilter.ALL).page(AuditCursor.START, 9).rows())
        .extracting(AuditedEvent::event)
        .containsExactly(
            new ChainEntry.Event(everyChar, null, everyChar, Map.of(everyChar, everyChar)));
  }

  private List<String> outcomes() {
    List<String> outcomes = new ArrayList<>();
    store.forEachCall(call -> outcomes.add(call.outcome()));
    return outcomes;
  }
}
