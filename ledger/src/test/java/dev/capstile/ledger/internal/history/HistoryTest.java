package dev.capstile.ledger.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Usage;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.Database;
import dev.capstile.ledger.internal.postgres.PostgresCluster;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the history, with and without summaries, against a plain listing of every call. */
class HistoryTest {
  private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
  private static final int CALLS = 7200;
  private static final String POSTGRESQL = "PostgreSQL";

  @TempDir static Path shared;
  @TempDir Path folder;
  static List<AuditedCall> listed;

  /** The same calls, made by two nodes. Null until a test asks for it. */
  static AuditReader twoChains;

  @BeforeAll
  static void record() throws Exception {
    listed =
        record(clock -> List.of(SqliteStore.open(shared.resolve("summarized.db"), clock)))
            .calls(AuditFilter.ALL)
            .page(AuditCursor.START, CALLS)
            .rows();
    LedgerFixtures.edit(
        Files.copy(shared.resolve("summarized.db"), shared.resolve("plain.db")),
        "DELETE FROM summaries");
  }

  /** Two full slices and a tail. The clock steps back, and calls end after they are summarized. */
  private static AuditReader record(Function<Clock, List<Store>> open) {
    var now = new AtomicReference<>(START);
    InstantSource time = now::get;
    var random = new SplittableRandom(7);
    List<Store> nodes = open.apply(time.withZone(ZoneOffset.UTC));
    for (int first = 0; first < CALLS; first += 100) {
      now.set(START.plusSeconds(first * 3L - (first % 1700 == 0 ? 4000 : 0)));
      List<ChainEntry> entries =
          IntStream.range(first, first + 100).boxed().flatMap(i -> entries(i, random)).toList();
      nodes
          .get(first / 100 % nodes.size())
          .journal()
          .run(ledger -> entries.forEach(ledger::append));
    }
    Store last = nodes.getLast();
    last.summarize(() -> true);
    last.journal().append(new ChainEntry.Settled("c0", LedgerFixtures.ending("success")));
    last.journal().append(new ChainEntry.Settled("c1", LedgerFixtures.ending("error")));
    nodes.forEach(Store::close);
    return last.audit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"summarized.db", "plain.db", POSTGRESQL})
  void usageCountsEachCallOnceWithItsLatestOutcome(String file) {
    CallHistory history = history(file);
    // One history for all, as a server has, which must not answer from an earlier question.
    for (Instant since : List.of(START.plusSeconds(2701), Instant.EPOCH, START.plusSeconds(2702))) {
      Usage usage = history.usage(since, null, ProgressListener.NONE);
      List<AuditedCall> calls =
          listed.stream().filter(call -> !call.time().isBefore(since)).toList();

      assertThat(
              usage.calls().stream()
                  .collect(
                      Collectors.toMap(
                          some -> some.agentId() + some.outcome(), Usage.Calls::count, Long::sum)))
          .isEqualTo(counts(calls.stream().map(call -> call.agentId() + call.outcome())));
      assertThat(usage.needs().stream().mapToLong(Usage.Needs::count).sum())
          .isEqualTo(calls.size());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"summarized.db", "plain.db", POSTGRESQL})
  void usageStaysSmallAmongMadeUpNamesAndStillShowsTheCommonOnes(String file) {
    Usage usage = history(file).usage(null, null, ProgressListener.NONE);

    assertThat(usage.calls()).hasSizeLessThan(40);
    assertThat(usage.needs())
        .hasSize(6)
        .allSatisfy(need -> assertThat(need.least()).startsWith("doc:\0/"));
    assertThat(usage.needs())
        .filteredOn(need -> need.reason() != null)
        .allSatisfy(
            need -> assertThat(need.commonest()).containsKey("doc:\0/hot").hasSizeLessThan(9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"summarized.db", "plain.db", POSTGRESQL})
  void outcomesFallIntoTheirSteps(String file) {
    Duration step = Duration.ofMinutes(7);
    Instant since = START.plusSeconds(1234);
    Instant until = START.plusSeconds(20_000);
    List<CallHistory.Step> steps = history(file).outcomes(since, until, step);

    assertThat(steps).hasSizeBetween(45, 46);
    assertThat(steps.getFirst().start()).isEqualTo(since);
    assertThat(steps.getLast().end()).isEqualTo(until);
    for (CallHistory.Step each : steps) {
      Stream<AuditedCall> within =
          listed.stream()
              .filter(
                  call -> !call.time().isBefore(each.start()) && call.time().isBefore(each.end()));
      assertThat(each.outcomes()).isEqualTo(counts(within.map(AuditedCall::outcome)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"summarized.db", "plain.db", POSTGRESQL})
  void pagesHoldEveryMatchOnceNewestFirst(String file) {
    for (AuditFilter filter :
        List.of(
            new AuditFilter("a1", "t1", "error", Map.of(), null, null),
            new AuditFilter(null, null, "error", Map.of(Field.TRACE_ID, "trace1"), null, null),
            new AuditFilter(
                "a0", null, null, Map.of(Field.ACTOR_ID, "p3"), START, START.plusSeconds(15_000)),
            new AuditFilter(null, null, null, Map.of(Field.RUN_ID, "run40"), null, null),
            new AuditFilter(null, null, "unknown", Map.of(), null, null))) {
      List<AuditedCall> paged = new ArrayList<>();
      PageMarker next = null;
      do {
        CallHistory.Page page = history(file).newest(filter, next, 25);
        paged.addAll(page.calls());
        next = page.next();
      } while (next != null);

      List<AuditedCall> expected = new ArrayList<>();
      audit(file).calls(filter).forEach(AuditCursor.START, expected::add);
      expected.sort(
          Comparator.comparing((AuditedCall call) -> new PageMarker(call.time(), call.position()))
              .reversed());
      assertThat(paged).as("%s", filter).isNotEmpty().isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"summarized.db", POSTGRESQL})
  void theLastCallsToEndAreThoseThatWereSettledLate(String file) {
    AuditPages<AuditedCall> ended = audit(file).endedCalls(AuditFilter.ALL);

    assertThat(ended.page(ended.beforeLast(300), AuditPages.PAGE_SIZE).rows())
        .extracting(AuditedCall::callId)
        .hasSize(300)
        .contains("c0", "c1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"summarized.db", "plain.db", POSTGRESQL})
  void aSearchIgnoresCaseAndCountsEveryMatchOnEachPageInBothOrders(String file) {
    Instant since = START.plusSeconds(2701);
    Map<CallQuery, Predicate<AuditedCall>> searches =
        Map.of(
            CallQuery.ALL.between(since, since.plusSeconds(1500)),
            call -> !call.time().isBefore(since) && call.time().isBefore(since.plusSeconds(1500)),
            CallQuery.ALL.with(Facet.AGENT, "A1").with(Facet.ACTOR, "P1"),
            call ->
                call.agentId().equals("a1")
                    && call.call().fields().get(Field.ACTOR_ID).equals("p1"),
            CallQuery.ALL.with(Facet.RESOURCE, "DOC:\0/12"),
            call -> call.needs().getFirst().resource().startsWith("doc:\0/12"),
            CallQuery.ALL.with(Facet.RUN, "RUN4"),
            call -> call.call().fields().get(Field.RUN_ID).equals("run4"),
            CallQuery.ALL.with(Facet.WRITE, Facet.IN_DOUBT),
            AuditedCall::awaitsResolution);
    List<AuditedCall> all = new ArrayList<>();
    audit(file).calls(AuditFilter.ALL).forEach(AuditCursor.START, all::add);
    all.sort(Comparator.comparing(call -> new PageMarker(call.time(), call.position())));

    searches.forEach(
        (query, wanted) -> {
          List<AuditedCall> expected = all.stream().filter(wanted).toList();
          for (CallHistory.Order order : CallHistory.Order.values()) {
            List<AuditedCall> paged = new ArrayList<>();
            PageMarker next = null;
            do {
              CallHistory.Found found =
                  history(file).search(query, order, next, expected.size() / 3 + 1);
              assertThat(found.total()).isEqualTo(expected.size());
              assertThat(found.skipped()).isEqualTo(paged.size());
              paged.addAll(found.calls());
              next = found.next();
            } while (next != null);
            assertThat(order == CallHistory.Order.OLDEST ? paged : paged.reversed())
                .as("%s", query)
                .isNotEmpty()
                .isEqualTo(expected);
          }
          assertThat(history(file).count(query, Facet.OUTCOME))
              .isEqualTo(counts(expected.stream().map(AuditedCall::outcome)));
        });
  }

  @Test
  void aSliceWhoseResourcesAreTooLongToIndexIsStillSearched() throws Exception {
    Path file = Files.copy(shared.resolve("summarized.db"), folder.resolve("ledger.db"));
    LedgerFixtures.edit(file, "DELETE FROM summaries WHERE part = 'by_resource'");
    CallQuery hot = CallQuery.ALL.with(Facet.RESOURCE, "/hot");

    assertThat(LedgerFixtures.reader(file).history().search(hot, CallHistory.Order.NEWEST, null, 5))
        .isEqualTo(history("plain.db").search(hot, CallHistory.Order.NEWEST, null, 5));
  }

  @Test
  void aCallThatIsSettledAfterItsSummaryIsNoLongerUnknown() {
    assertThat(history("summarized.db").unknown(null, 100).calls())
        .extracting(AuditedCall::callId)
        .contains("c500", "c501")
        .doesNotContain("c0", "c1");
  }

  @Test
  void aTimelineHoldsItsCallHoweverLongTheRun() {
    AuditedCall call = listed.get(2010);
    List<AuditedCall> run =
        listed.subList(2000, 2050).stream()
            .filter(other -> other.agentId().equals(call.agentId()))
            .toList();

    assertThat(history("summarized.db").timeline(call, 100).calls()).isEqualTo(run);
    CallHistory.Found around = history("summarized.db").timeline(call, 3);
    int place = run.indexOf(call);
    assertThat(around.calls()).isEqualTo(run.subList(place - 1, place + 2));
    assertThat(around.skipped()).isEqualTo(place - 1);
    assertThat(around.total()).isEqualTo(run.size());
  }

  @Test
  void aSummaryOfOtherEntriesIsIgnoredAndThenReplaced() throws Exception {
    Path file = Files.copy(shared.resolve("summarized.db"), folder.resolve("ledger.db"));
    LedgerFixtures.edit(file, "UPDATE summaries SET content = 'other', last_hash = 'other'");
    AuditReader audit = LedgerFixtures.reader(file);
    List<Long> unread = new ArrayList<>();

    audit.history().usage(null, null, (done, total) -> unread.add(total));
    try (Store store = LedgerFixtures.open(file)) {
      store.summarize(() -> true);
    }
    audit.history().usage(null, null, (done, total) -> unread.add(total));

    assertThat(unread.getFirst()).isGreaterThan(4096);
    assertThat(unread.getLast()).isLessThan(4096);
  }

  @Test
  void summariesAreReadButNotVerifiedAndCanBeMadeAnew() throws Exception {
    Path file = Files.copy(shared.resolve("summarized.db"), folder.resolve("ledger.db"));
    LedgerFixtures.edit(file, "UPDATE summaries SET content = 'spoilt'");
    AuditReader audit = LedgerFixtures.reader(file);

    assertThat(audit.verify(List.of())).isInstanceOf(Verification.Intact.class);
    assertThatThrownBy(() -> audit.history().usage(null, null, ProgressListener.NONE))
        .hasMessageContaining("delete the rows of the table summaries");

    LedgerFixtures.edit(file, "DELETE FROM summaries");
    try (Store store = LedgerFixtures.open(file)) {
      store.summarize(() -> true);
    }
    List<Long> totals = new ArrayList<>();
    audit.history().usage(null, null, (done, total) -> totals.add(total));
    assertThat(totals).singleElement().matches(unread -> unread < 4096);
  }

  @Test
  void aLaterRoundSummarizesWhatIsNewAndLooksNoFurtherBack() throws Exception {
    Path file = Files.copy(shared.resolve("summarized.db"), folder.resolve("ledger.db"));
    try (Store store = LedgerFixtures.open(file)) {
      store.summarize(() -> true);
      LedgerFixtures.edit(file, "DELETE FROM summaries");
      store
          .journal()
          .run(
              ledger ->
                  IntStream.range(0, 4096)
                      .forEach(i -> ledger.append(LedgerFixtures.answered("n" + i))));
      store.summarize(() -> true);
    }

    try (var sql = LedgerFixtures.connect(file)) {
      assertThat(sql.list("SELECT DISTINCT first_seq FROM summaries", row -> row.getLong(1)))
          .containsExactly(2 * 4096 + 1L);
    }
  }

  @Test
  void aMissingLedgerHasNoHistory() {
    CallHistory history = history("missing.db");

    assertThat(history.usage(null, null, ProgressListener.NONE).calls()).isEmpty();
    assertThat(history.unknown(null, 1).calls()).isEmpty();
    assertThat(shared.resolve("missing.db")).doesNotExist();
  }

  private static Stream<ChainEntry> entries(int i, SplittableRandom random) {
    boolean write = i % 500 < 2 || random.nextInt(3) == 0;
    boolean blocked = !write && random.nextInt(4) == 0;
    String cap = "doc.use on doc:\0/" + (random.nextBoolean() ? "hot" : i);
    Map<String, Object> need =
        blocked
            ? Map.of("cap", cap, "verdict", "deny", "reason", "out_of_scope")
            : Map.of("cap", cap, "verdict", "allow", "rule", "allow doc.use");
    var call =
        new CallRecord(
            "c" + i,
            "java",
            "a" + random.nextInt(3),
            blocked ? "made-up-" + i : "t" + random.nextInt(2),
            blocked ? null : write ? "write" : "read",
            "hash",
            Map.of(
                Field.ACTOR_ID,
                "p" + random.nextInt(30),
                Field.RUN_ID,
                "run" + i / 50,
                Field.TRACE_ID,
                "trace" + i),
            false,
            "policy",
            Map.of("needs", List.of(need, need)));
    String outcome =
        i % 500 == 0
            ? "unknown"
            : blocked ? "blocked" : random.nextInt(20) == 0 ? "error" : "success";
    if (!write) {
      return Stream.of(new ChainEntry.Answered(call, LedgerFixtures.ending(outcome)));
    }
    var settled = new ChainEntry.Settled(call.callId(), LedgerFixtures.ending(outcome));
    return i % 500 == 1
        ? Stream.of(new ChainEntry.Intent(call))
        : Stream.of(new ChainEntry.Intent(call), settled);
  }

  private static Map<String, Long> counts(Stream<String> keys) {
    return keys.collect(Collectors.groupingBy(key -> key, Collectors.counting()));
  }

  private static CallHistory history(String file) {
    return audit(file).history();
  }

  private static AuditReader audit(String file) {
    if (!file.equals(POSTGRESQL)) {
      return LedgerFixtures.reader(shared.resolve(file));
    }
    assumeTrue(Database.inThisRun().contains(Database.POSTGRESQL), "this run starts no process");
    if (twoChains == null) {
      var schema = PostgresCluster.newSchema(shared);
      twoChains =
          record(
              clock ->
                  List.of(
                      PostgresCluster.open(schema, clock), PostgresCluster.open(schema, clock)));
    }
    return twoChains;
  }
}
