package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.ledger.internal.reading.StoredRow;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Counts the calls of a search, and keeps the places of those on one page. */
final class PageCollector implements MatchingCalls.Visitor {
  private final boolean newestFirst;
  private final @Nullable PageMarker after;
  private final int limit;
  private final boolean exact;
  private final Comparator<PageMarker> order;

  /** One more than the limit, if there are that many, which shows that a next page exists. */
  private final TreeSet<PageMarker> page;

  private long total;
  private long skipped;

  /**
   * A collector for one page.
   *
   * @param exact if true, the index only rules slices out, the newest come first, and the totals
   *     mean nothing
   */
  PageCollector(CallHistory.Order first, @Nullable PageMarker after, int limit, boolean exact) {
    this.newestFirst = first == CallHistory.Order.NEWEST;
    this.after = after;
    this.limit = limit;
    this.exact = exact;
    this.order = newestFirst ? Comparator.reverseOrder() : Comparator.naturalOrder();
    this.page = new TreeSet<>(order);
  }

  @Override
  public boolean indexed(Slice.Summary summary, SliceIndex index, BitSet matches)
      throws SQLException {
    Instant start = newestFirst ? summary.latest() : summary.earliest();
    Instant end = newestFirst ? summary.earliest() : summary.latest();
    if (after != null && precedes(end, after.time())) {
      total += matches.cardinality();
      skipped += matches.cardinality();
    } else if (page.size() > limit && precedes(page.last().time(), start)) {
      total += matches.cardinality();
    } else if (exact) {
      return false;
    } else {
      for (int entry = matches.nextSetBit(0); entry >= 0; entry = matches.nextSetBit(entry + 1)) {
        add(index.marker(entry));
      }
    }
    return true;
  }

  @Override
  public void row(String chain, CallRow call) throws SQLException {
    add(new PageMarker(call.time(), new EntryPosition(chain, call.seq())));
  }

  @Override
  public boolean isDoneAt(Instant time) {
    return exact && page.size() > limit && time.isBefore(page.last().time());
  }

  @Override
  public boolean oldestFirst() {
    return !newestFirst;
  }

  /** Reads the calls of the page. */
  CallHistory.Found toFound(Sql sql) throws SQLException {
    List<AuditedCall> calls = new ArrayList<>();
    for (PageMarker mark : page.stream().limit(limit).toList()) {
      String query = "SELECT * FROM calls WHERE chain = ? AND seq = ?";
      EntryPosition at = mark.position();
      try {
        calls.addAll(sql.list(query, StoredRow::call, at.chain(), at.seq()));
      } catch (RuntimeException e) {
        throw StoredRow.malformed(at, e);
      }
    }
    return new CallHistory.Found(
        calls, page.size() > limit ? page.lower(page.last()) : null, total, skipped);
  }

  private void add(PageMarker mark) {
    total++;
    if (after != null && order.compare(mark, after) <= 0) {
      skipped++;
    } else if (page.add(mark) && page.size() > limit + 1) {
      page.pollLast();
    }
  }

  private boolean precedes(Instant one, Instant other) {
    return newestFirst ? one.isAfter(other) : one.isBefore(other);
  }
}
