package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The columns of one summarized slice. Each is read when it is first needed. */
final class SliceIndex {
  private final Sql sql;
  private final Slice slice;
  private final int entries;
  private @Nullable SliceColumn times;
  private String[] timeLines = {};

  SliceIndex(Sql sql, Slice slice) {
    this.sql = sql;
    this.slice = slice;
    this.entries = (int) slice.range().size();
  }

  /** The settled calls that match, by their place in the slice. Empty if a column is missing. */
  Optional<BitSet> matches(CallQuery query) throws SQLException {
    var found = new BitSet();
    found.set(0, entries);
    // Every call has an outcome. The facets are in an order that has the large columns last.
    if (query.values().isEmpty()) {
      column(Facet.OUTCOME).orElseThrow().retainContaining("\t", found);
    }
    for (Map.Entry<Facet, String> wanted : new TreeMap<>(query.values()).entrySet()) {
      Facet facet = wanted.getKey();
      SliceColumn column = column(facet).orElse(null);
      if (column == null) {
        return Optional.empty();
      }
      (facet.match() == Facet.Match.NAME ? column.folded() : column)
          .retainContaining(FacetLines.needle(facet, wanted.getValue()), found);
      if (found.isEmpty()) {
        break;
      }
    }
    if (!slice.isSummarizedWithin(query.period())) {
      for (int entry = found.nextSetBit(0); entry >= 0; entry = found.nextSetBit(entry + 1)) {
        found.set(entry, query.covers(time(entry)));
      }
    }
    return Optional.of(found);
  }

  Optional<SliceColumn> column(Facet facet) throws SQLException {
    return read(Summaries.partOf(facet));
  }

  Instant time(int entry) throws SQLException {
    if (times == null) {
      times = read(Summaries.TIMES).orElseThrow();
      timeLines = times.lines();
    }
    return Instant.ofEpochMilli(Long.parseLong(timeLines[times.lineOf(entry)]));
  }

  PageMarker marker(int entry) throws SQLException {
    return new PageMarker(
        time(entry), new EntryPosition(slice.range().chain(), slice.range().first() + entry));
  }

  private Optional<SliceColumn> read(String part) throws SQLException {
    return Summaries.read(sql, slice.range(), part).map(text -> new SliceColumn(text, entries));
  }
}
