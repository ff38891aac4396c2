package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.CallHistory;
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
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers from the summaries where it can, and from the entries where it must. */
public final class SqlHistory implements CallHistory {
  /** What the summaries of some ranges add up to. */
  private record Sum(Set<EntryRange> ranges, Usage usage) {
    static final Sum NOTHING = new Sum(Set.of(), new Usage(List.of(), List.of()));
  }

  private final Snapshots database;

  /** A summary never changes, so a server that is asked again reads only the new ones. */
  private volatile Sum lastSum = Sum.NOTHING;

  public SqlHistory(Snapshots database) {
    this.database = database;
  }

  @Override
  public Usage usage(@Nullable Instant since, @Nullable Instant until, ProgressListener progress) {
    AuditFilter time = between(since, until);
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
  public List<Step> outcomes(Instant now, Duration step, int count) {
    long seconds = step.toSeconds();
    if (seconds <= 0 || !step.equals(Duration.ofMinutes(step.toMinutes()))) {
      throw new IllegalArgumentException("a step is some whole minutes, not " + step);
    }
    long start = (Math.floorDiv(now.getEpochSecond(), seconds) - count + 1) * seconds;
    List<Step> steps =
        IntStream.range(0, count)
            .mapToObj(i -> new Step(Instant.ofEpochSecond(start + i * seconds), new TreeMap<>()))
            .toList();
    OutcomesByMinute.Counter counter =
        (time, outcome, calls) -> {
          long index = Math.floorDiv(time.getEpochSecond() - start, seconds);
          if (index >= 0 && index < count) {
            steps.get((int) index).outcomes().merge(outcome, calls, Long::sum);
          }
        };
    AuditFilter time =
        between(Instant.ofEpochSecond(start), Instant.ofEpochSecond(start + count * seconds));
    var unused = database.read(sql -> countOutcomes(sql, time, counter));
    return steps;
  }

  @Override
  public Page newest(AuditFilter filter, @Nullable PageMarker before, int limit) {
    return database
        .read(sql -> new NewestCalls(sql, filter, before, limit).find())
        .orElse(new Page(List.of(), null));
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
    all.merge(sum(sql, summarized));
    return unread;
  }

  private Usage sum(Sql sql, Set<EntryRange> ranges) throws SQLException {
    Sum last = lastSum;
    Sum known = ranges.containsAll(last.ranges()) ? last : Sum.NOTHING;
    var counts = new UsageCounter();
    counts.merge(known.usage());
    for (EntryRange range : ranges) {
      if (!known.ranges().contains(range)) {
        counts.merge(Summaries.read(sql, range, Summaries.Part.USAGE, UsageCounter::parse));
      }
    }
    var sum = new Sum(ranges, counts.toUsage());
    lastSum = sum;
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

  private static OutcomesByMinute.Counter countOutcomes(
      Sql sql, AuditFilter time, OutcomesByMinute.Counter counter) throws SQLException {
    for (Slice slice : Slice.all(sql)) {
      if (slice.mayOverlap(time)) {
        if (slice.summary() != null) {
          Summaries.read(
              sql,
              slice.range(),
              Summaries.Part.MINUTES,
              text -> OutcomesByMinute.read(text, counter));
        }
        for (EntryRange range : slice.uncovered()) {
          CallRow.forEach(sql, range, time, call -> counter.add(call.time(), call.outcome(), 1));
        }
      }
    }
    return counter;
  }

  private static AuditFilter between(@Nullable Instant since, @Nullable Instant until) {
    return new AuditFilter(null, null, null, Map.of(), since, until);
  }
}
