package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Usage;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.ParallelReads;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Answers from the summaries where it can, and from the entries where it must. */
public final class SqlHistory implements CallHistory {
  /** What the summaries of some ranges add up to. */
  private record Sum(Set<EntryRange> ranges, Usage usage) {
    static final Sum NOTHING = new Sum(Set.of(), new Usage(List.of(), List.of(), List.of()));
  }

  private final Snapshots database;

  /**
   * A summary never changes, so a server that is asked again reads only the new ones. One sum is
   * kept for all time, and one for the last period that had a start.
   */
  private final Map<Boolean, Sum> lastSums = new ConcurrentHashMap<>();

  public SqlHistory(Snapshots database) {
    this.database = database;
  }

  @Override
  public Usage usage(@Nullable Instant since, @Nullable Instant until, ProgressListener progress) {
    AuditFilter time = CallQuery.ALL.between(since, until).period();
    var all = new UsageCounter();
    List<EntryRange> unread = database.read(sql -> addSummaries(sql, time, all)).orElse(List.of());
    long total = unread.stream().mapToLong(EntryRange::size).sum();
    long done = 0;
    Iterator<Optional<Usage>> parts =
        ParallelReads.map(unread.stream(), range -> countOf(range, time));
    for (EntryRange range : unread) {
      parts.next().ifPresent(all::merge);
      done += range.size();
      progress.at(done, total);
    }
    return all.toUsage();
  }

  @Override
  public List<Step> outcomes(Instant since, Instant until, Duration step) {
    // The ledger's times are whole milliseconds, and so must the bounds be.
    Instant from = since.truncatedTo(ChronoUnit.MILLIS);
    Instant to = until.truncatedTo(ChronoUnit.MILLIS);
    return visit(CallQuery.ALL.between(from, to), new StepCounter(from, to, step)).steps();
  }

  @Override
  public Map<String, Long> count(CallQuery query, Facet facet) {
    return visit(query, new ValueCounter(facet)).counts();
  }

  @Override
  public Found search(CallQuery query, Order order, @Nullable PageMarker after, int limit) {
    return find(query, query.period(), new PageCollector(order, after, limit, false));
  }

  @Override
  public Page newest(AuditFilter filter, @Nullable PageMarker before, int limit) {
    Map<Facet, String> values = new EnumMap<>(Facet.class);
    for (Facet facet : Facet.values()) {
      String value =
          switch (facet) {
            case AGENT -> filter.agentId();
            case TOOL -> filter.tool();
            case OUTCOME -> filter.outcome();
            default -> facet.field() == null ? null : filter.fields().get(facet.field());
          };
      if (value != null) {
        values.put(facet, value);
      }
    }
    var query = new CallQuery(values, filter.since(), filter.until());
    Found found = find(query, filter, new PageCollector(Order.NEWEST, before, limit, true));
    return new Page(found.calls(), found.next());
  }

  private Found find(CallQuery query, AuditFilter exact, PageCollector page) {
    return database
        .read(sql -> MatchingCalls.visit(sql, query, exact, page).toFound(sql))
        .orElse(new Found(List.of(), null, 0, 0));
  }

  private <V extends MatchingCalls.Visitor> V visit(CallQuery query, V visitor) {
    return database
        .read(sql -> MatchingCalls.visit(sql, query, query.period(), visitor))
        .orElse(visitor);
  }

  /** Adds the slices that a summary answers for, and returns the ranges of the others. */
  private List<EntryRange> addSummaries(Sql sql, AuditFilter time, UsageCounter all)
      throws SQLException {
    List<EntryRange> unread = new ArrayList<>();
    Set<EntryRange> summarized = new LinkedHashSet<>();
    for (Slice slice : Slice.all(sql)) {
      if (slice.isSummarizedWithin(time)) {
        summarized.add(slice.range());
        for (EntryRange unsettled : slice.uncovered()) {
          CallRow.forEach(sql, unsettled, time, all::add);
        }
      } else if (slice.mayOverlap(time)) {
        unread.add(slice.range());
      }
    }
    all.merge(sum(sql, summarized, time.since() == null));
    return unread;
  }

  private Usage sum(Sql sql, Set<EntryRange> ranges, boolean allTime) throws SQLException {
    Sum last = lastSums.getOrDefault(allTime, Sum.NOTHING);
    Sum known = ranges.containsAll(last.ranges()) ? last : Sum.NOTHING;
    var counts = new UsageCounter();
    counts.merge(known.usage());
    for (EntryRange range : ranges) {
      if (!known.ranges().contains(range)) {
        counts.merge(Summaries.usage(sql, range));
      }
    }
    var sum = new Sum(ranges, counts.toUsage());
    lastSums.put(allTime, sum);
    return sum.usage();
  }

  private Optional<Usage> countOf(EntryRange range, AuditFilter time) {
    return database.read(
        sql -> {
          var counts = new UsageCounter();
          CallRow.forEach(sql, range, time, counts::add);
          return counts.toUsage();
        });
  }
}
