package dev.capstile.ledger.internal.sqlite;

import static dev.capstile.internal.store.ProgressListener.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification;
import dev.capstile.internal.store.Verification.Intact;
import dev.capstile.internal.store.Verification.Tampered;
import dev.capstile.internal.writes.WriteTransitions;
import dev.capstile.ledger.Database;
import dev.capstile.ledger.internal.chain.ChainVerifier;
import dev.capstile.ledger.internal.history.UnsummarizedSlices;
import dev.capstile.ledger.internal.journal.GroupCommit;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Old entries leave the ledger only for an archive, and both still verify. */
class RetentionTest {
  private static final Instant ALL = Instant.parse("2999-01-01T00:00:00Z");

  @TempDir Path folder;
  Path file;
  Store store;
  int archives;

  @BeforeEach
  void open() {
    file = folder.resolve("ledger.db");
    store = LedgerFixtures.open(file);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void archivesInAnyOrderJoinEachOtherAndTheLedgerButNotAcrossAGap() {
    record("a", "\0 \ud800 \"/\\ \u2028 \uD83D\uDE00");
    Path overlapping = export();
    record("b");
    Path first = retire();
    record("c");
    Path second = retire();
    record("d");

    assertThat(LedgerFixtures.callIds(store)).containsExactly("d");
    assertThat(intact()).returns(5L, Intact::pruned).returns(0L, Intact::archived);
    assertThat(intact(second).archived()).isEqualTo(2);
    assertThat(intact(second, overlapping, first).archived()).isEqualTo(5);
    assertThat(fault(first)).matches("entry 4 .* in neither the ledger nor these archives.*");
    assertThat(fault(overlapping, second)).matches("entry 3 .* in neither .*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM entries WHERE seq = 3                                  | entry 3 .* removed.*
          UPDATE starts SET (seq, hash) = (SELECT seq, hash FROM entries WHERE seq = 3); \
          DELETE FROM entries WHERE seq = 3                                  | entry 3 .* no prune .*
          DELETE FROM entries WHERE kind = 'event'                           | entry 1 .* no prune .*
          UPDATE entries SET detail = replace(detail, '"seq":2', '"seq":3')  | entry 4 .* changed.*
          UPDATE starts SET hash = upper(hash)                               | entry 3 .* changed.*
          DELETE FROM starts                                                 | entry 1 .* removed.*
          """)
  void aStartThatWasMovedByHandIsTamperingAndStopsRetention(String script, String finding)
      throws Exception {
    record("a", "b");
    Path archive = export();
    record("c");
    prune(archive);
    LedgerFixtures.edit(file, script);

    assertThat(fault()).matches(finding);
    assertThat(prune(archive)).isInstanceOf(Tampered.class);
    assertThat(store.audit().export(ALL, folder.resolve("next"), NONE))
        .isInstanceOf(Tampered.class);
    assertThat(folder.toFile().list()).noneMatch(name -> name.matches("next|.*draft"));
  }

  @Test
  void nothingIsPrunedForAnArchiveThatIsEditedCutShortOrForeign() throws Exception {
    record("a", "b", "c");
    List<String> lines = Files.readAllLines(export());
    String whole = String.join("\n", lines);
    String hash = String.valueOf(Json.at(Json.parse(lines.get(1)), "hash"));
    String laterStart =
        lines.get(0).replace("\"seq\":0", "\"seq\":1").replace("0".repeat(64), hash);
    Path foreign = folder.resolve("foreign");
    LedgerFixtures.reader(LedgerFixtures.record(folder.resolve("other.db"), "a", "b", "c"))
        .export(ALL, foreign, NONE);

    for (String bad :
        List.of(
            whole.replace("\"tool\":\"b\"", "\"tool\":\"x\""),
            whole.replace("\"tool\":\"b\"", "\"tool\":\"b\",\"approved\":true"),
            whole.replace(lines.get(2), ""),
            whole.substring(0, whole.length() - 9),
            whole + lines.get(3),
            String.join("\n", laterStart, lines.get(2), lines.get(3)),
            Files.readString(foreign))) {
      assertThat(prune(Files.writeString(folder.resolve("bad"), bad)))
          .as(bad)
          .isInstanceOf(Tampered.class);
    }
    assertThat(intact().entries()).isEqualTo(3);
  }

  @Test
  void aCallThatIsRunningOrUnknownStaysWithAllAfterIt() {
    record("old");
    store
        .journal()
        .run(
            ledger -> {
              ledger.append(new ChainEntry.Intent(LedgerFixtures.call("open")));
              ledger
                  .intents()
                  .add(
                      new IntentRecord(
                          "open",
                          null,
                          new IntentRecord.Progress(IntentRecord.State.RUNNING, ALL, null, null)));
            });
    record("later");
    var held = List.of("open");

    assertThat(store.audit().export(ALL, folder.resolve("1"), NONE))
        .isEqualTo(new ArchiveResult.Done(1, held));
    prune(folder.resolve("1"));
    store.journal().run(ledger -> WriteTransitions.unknown(ledger, "open", null));
    assertThat(store.audit().export(ALL, folder.resolve("2"), NONE))
        .isEqualTo(new ArchiveResult.Done(0, held));
    assertThat(LedgerFixtures.callIds(store)).containsExactly("open", "later");

    store.journal().run(ledger -> ledger.intents().remove("open"));
    retire();
    assertThat(LedgerFixtures.callIds(store)).isEmpty();
  }

  @Test
  void anOutcomeOutlastsItsIntentInAnotherChain() throws Exception {
    var settled = new ChainEntry.Settled("w", LedgerFixtures.ending("success"));
    store.journal().append(new ChainEntry.Intent(LedgerFixtures.call("w")));
    Path intents = export();
    // Writers of a file append to the chain that sorts first.
    LedgerFixtures.edit(file, "INSERT INTO chains VALUES ('!', 0, '%s')".formatted("0".repeat(64)));
    store.journal().append(settled);
    List<String> both = Files.readAllLines(export());
    Map<String, Object> header = new HashMap<>(Json.asObject(Json.parse(both.get(0))));
    header.replaceAll((key, value) -> value instanceof List<?> heads ? heads.subList(0, 1) : value);
    Path outcomes =
        Files.write(folder.resolve("outcomes"), List.of(Json.write(header), both.get(1)));

    assertThat(prune(outcomes)).isEqualTo(new ArchiveResult.Done(0, List.of("w")));
    assertThat(store.audit().call("w").orElseThrow().outcome()).isEqualTo("success");
    assertThat(prune(intents)).isEqualTo(new ArchiveResult.Done(2, List.of()));

    // The second chain is now empty, and the events that said so are pruned in their turn.
    Path rest = retire();
    assertThat(intact(intents, outcomes, rest))
        .returns(1L, Intact::entries)
        .returns(4L, Intact::archived);
  }

  @Test
  @Tag("process")
  void theChainsOfSeveralNodesArePrunedTogether() {
    Supplier<Store> nodes = Database.POSTGRESQL.newPlace(folder, Clock.systemUTC())::open;
    store.close();
    store = nodes.get();
    try (Store other = nodes.get()) {
      store.journal().append(new ChainEntry.Intent(LedgerFixtures.call("mine")));
      other.journal().append(new ChainEntry.Intent(LedgerFixtures.call("theirs")));
      store.journal().append(new ChainEntry.Settled("theirs", LedgerFixtures.ending("success")));
      other.journal().append(new ChainEntry.Settled("mine", LedgerFixtures.ending("success")));
      record("\0 \ud800 \"/\\ \u2028");
      Path first = export();
      other.journal().append(LedgerFixtures.answered("later"));

      assertThat(prune(first)).isEqualTo(new ArchiveResult.Done(5, List.of()));
      assertThat(LedgerFixtures.callIds(other)).containsExactly("later");
      Intact both = intact(retire(), first);
      assertThat(both.heads()).hasSize(2);
      assertThat(both).returns(1L, Intact::entries).returns(7L, Intact::archived);
    }
  }

  @Test
  void aCheckpointBeforeTheCutCountsOnlyWithItsArchive() {
    record("a");
    List<Map<String, @Nullable Object>> kept =
        List.of(Json.asObject(Json.parse(store.audit().sign(intact()))));
    record("b");
    Path archive = retire();
    ChainHead forged = new ChainHead(intact().heads().getFirst().chain(), 1, "f".repeat(64));
    String other = store.audit().sign(new Intact(List.of(forged), 0, 0, List.of()));

    assertThat(((Intact) store.audit().verify(kept)).unchecked()).hasSize(1);
    assertThat(((Intact) store.audit().verify(kept, List.of(archive), NONE)).unchecked()).isEmpty();
    assertThat(
            store.audit().verify(List.of(Json.asObject(Json.parse(other))), List.of(archive), NONE))
        .isInstanceOf(Tampered.class);
  }

  @Test
  void aPruneThatFailsAtAnyOperationLeavesALedgerThatVerifiesAndIsFinishedByTheNext()
      throws Exception {
    fill(600);
    Path archive = export();
    store.close();
    boolean failed = true;
    for (int at = 1; failed; at++) {
      int failing = at;
      Path copy = Files.copy(file, folder.resolve(at + ".db"));
      var faults = new FaultyLedger(operation -> operation >= failing);
      try (Store faulty = faults.open(copy, Clock.systemUTC())) {
        faulty.prune(archive, "ana", false, NONE);
        failed = false;
        assertThat(at).isGreaterThan(10);
      } catch (StoreException e) {
        assertThat(e).hasMessageContaining("was made to fail");
      }
      try (Store sound = LedgerFixtures.open(copy)) {
        assertThat(sound.audit().verify(List.of(), List.of(archive), NONE))
            .isInstanceOf(Intact.class);
        sound.prune(archive, "ana", false, NONE);
        assertThat((Intact) sound.audit().verify(List.of()))
            .returns(600L, Intact::pruned)
            .returns(1L, Intact::entries);
      }
    }
  }

  @Test
  void aVerifyThatAPruneOvertakesFindsNothingWrong() {
    fill(3);
    Path archive = export();
    var real = new SqliteSnapshots(new SqliteFile(file));

    Optional<Verification> found =
        real.read(
            sql -> {
              prune(archive);
              return new ChainVerifier(real, sql, NONE).verify(List.of());
            });

    assertThat((Intact) found.orElseThrow()).returns(3L, Intact::entries);
    assertThat(intact().pruned()).isEqualTo(3);
  }

  @Test
  void countsAndFollowersStayRightBesideWritersAtEachStep() throws Exception {
    fill(1000);
    Path archive = export();
    fill(3200);
    store.summarize(() -> true);
    CallHistory history = store.audit().history();
    assertThat(counted(history)).isEqualTo(4200);
    AuditPages<AuditedCall> ended = store.audit().endedCalls(AuditFilter.ALL);
    AuditCursor followed = ended.beforeLast(0);

    store.prune(
        archive,
        "ana",
        false,
        (done, total) -> {
          if (total == 1000) {
            record("during " + done);
            store.summarize(() -> true);
            assertThat(counted(history)).isEqualTo(LedgerFixtures.callIds(store).size());
          }
        });

    assertThat(ended.page(followed, 9).rows())
        .extracting(AuditedCall::callId)
        .containsExactly("during 512", "during 1000");
    assertThat(intact(archive).archived()).isEqualTo(1000);
    try (Sql sql = LedgerFixtures.connect(file)) {
      assertThat(sql.list("SELECT DISTINCT first_seq FROM summaries", row -> row.getLong(1)))
          .containsExactly(1001L);
    }
  }

  @Test
  void aSummaryIsNotStoredIfItsEntriesWerePrunedAfterTheyWereRead() throws Exception {
    fill(4096);
    Path archive = export();
    List<Consumer<SqlTable>> commits = new ArrayList<>();
    new UnsummarizedSlices(new SqliteSnapshots(new SqliteFile(file)))
        .summarize(commits::add, () -> true);
    assertThat(commits).hasSize(1);

    prune(archive);
    ((GroupCommit) store.journal()).runSql(commits.getFirst());

    try (Sql sql = LedgerFixtures.connect(file)) {
      assertThat(sql.list("SELECT part FROM summaries", row -> row.getString(1))).isEmpty();
    }
  }

  private static long counted(CallHistory history) {
    return history
        .outcomes(
            Instant.now().minus(Duration.ofDays(2)),
            Instant.now().plusSeconds(60),
            Duration.ofDays(1))
        .stream()
        .flatMap(step -> step.outcomes().values().stream())
        .mapToLong(Long::longValue)
        .sum();
  }

  @Test
  void whileAlertsAreOnNoEntryGoesBeforeTheyHaveSeenIt() {
    record("a");
    letAlertsLook();
    record("b");
    Path archive = export();

    assertThatThrownBy(() -> store.prune(archive, "ana", true, NONE))
        .hasMessageContaining("alerts have yet to see entry 2");
    assertThat(LedgerFixtures.callIds(store)).containsExactly("a", "b");

    letAlertsLook();
    assertThat(store.prune(archive, "ana", true, NONE))
        .isEqualTo(new ArchiveResult.Done(2, List.of()));
  }

  private void letAlertsLook() {
    var news = store.alerts().newEntries();
    store.journal().run(ledger -> ledger.alerts().advance(news, news.alertState()));
  }

  private void record(String... ids) {
    Stream.of(ids).forEach(id -> store.journal().append(LedgerFixtures.answered(id)));
  }

  private void fill(int calls) {
    store
        .journal()
        .run(
            ledger ->
                IntStream.range(0, calls)
                    .forEach(i -> ledger.append(LedgerFixtures.answered(calls + "-" + i))));
  }

  private Path export() {
    Path archive = folder.resolve(++archives + ".jsonl");
    assertThat(store.audit().export(ALL, archive, NONE)).isInstanceOf(ArchiveResult.Done.class);
    return archive;
  }

  private ArchiveResult prune(Path archive) {
    return store.prune(archive, "ana", false, NONE);
  }

  private Path retire() {
    Path archive = export();
    assertThat(prune(archive)).isInstanceOf(ArchiveResult.Done.class);
    return archive;
  }

  private Intact intact(Path... given) {
    Verification found = store.audit().verify(List.of(), List.of(given), NONE);
    assertThat(found).isInstanceOf(Intact.class);
    return (Intact) found;
  }

  private String fault(Path... given) {
    return ((Tampered) store.audit().verify(List.of(), List.of(given), NONE)).message();
  }
}
