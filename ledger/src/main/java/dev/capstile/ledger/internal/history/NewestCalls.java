package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.reading.StoredRow;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds one page of calls, newest first, searching only the slices that may add to it. */
final class NewestCalls {
  private final Sql sql;
  private final AuditFilter filter;
  private final @Nullable PageMarker before;
  private final int limit;

  /** One more than the limit, if there are that many, which shows that a next page exists. */
  private final TreeSet<PageMarker> found = new TreeSet<>();

  NewestCalls(Sql sql, AuditFilter filter, @Nullable PageMarker before, int limit) {
    this.sql = sql;
    this.filter = filter;
    this.before = before;
    this.limit = limit;
  }

  CallHistory.Page find() throws SQLException {
    List<Slice> slices = new ArrayList<>(Slice.all(sql).reversed());
    slices.sort(Comparator.comparing(Slice::latest).reversed());
    for (Slice slice : slices) {
      if (found.size() > limit && slice.latest().isBefore(found.first().time())) {
        break;
      }
      if (slice.mayOverlap(filter) && !wasShown(slice)) {
        for (EntryRange range : mayMatch(slice) ? List.of(slice.range()) : slice.uncovered()) {
          CallRow.forEach(sql, range, filter, call -> consider(range, call));
        }
      }
    }
    List<AuditedCall> calls = new ArrayList<>();
    for (PageMarker mark : found.reversed().stream().limit(limit).toList()) {
      String query = "SELECT * FROM calls WHERE chain = ? AND seq = ?";
      EntryPosition at = mark.position();
      try {
        calls.addAll(sql.list(query, StoredRow::call, at.chain(), at.seq()));
      } catch (RuntimeException e) {
        throw StoredRow.malformed(at, e);
      }
    }
    return new CallHistory.Page(calls, found.size() > limit ? found.higher(found.first()) : null);
  }

  private boolean wasShown(Slice slice) {
    Slice.Summary summary = slice.summary();
    return before != null && summary != null && summary.earliest().isAfter(before.time());
  }

  private boolean mayMatch(Slice slice) throws SQLException {
    return slice.summary() == null
        || Summaries.read(
            sql,
            slice.range(),
            Summaries.Part.BLOOM_FILTER,
            text -> SliceBloomFilter.parse(text).mayMatch(filter));
  }

  private void consider(EntryRange range, CallRow call) throws SQLException {
    var mark = new PageMarker(call.time(), new EntryPosition(range.chain(), call.seq()));
    if (before == null || mark.compareTo(before) < 0) {
      found.add(mark);
      if (found.size() > limit + 1) {
        found.pollFirst();
      }
    }
  }
}
