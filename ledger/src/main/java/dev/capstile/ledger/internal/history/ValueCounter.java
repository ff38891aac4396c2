package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.Facet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Counts calls by the values of one facet. */
final class ValueCounter implements MatchingCalls.Visitor {
  private static final int MAX_VALUES = 10_000;

  private final Facet facet;
  private final Map<String, Long> counts = new HashMap<>();

  ValueCounter(Facet facet) {
    this.facet = facet;
  }

  Map<String, Long> counts() {
    return counts;
  }

  @Override
  public boolean indexed(Slice.Summary summary, SliceIndex index, BitSet matches)
      throws SQLException {
    SliceColumn column = index.column(facet).orElse(null);
    if (column == null) {
      return false;
    }
    String[] lines = column.lines();
    long[] calls = new long[lines.length];
    matches.stream().forEach(entry -> calls[column.lineOf(entry)]++);
    for (int line = 0; line < lines.length; line++) {
      if (calls[line] > 0) {
        add(lines[line], calls[line]);
      }
    }
    return true;
  }

  @Override
  public void row(String chain, CallRow call) throws SQLException {
    add(FacetLines.of(facet, call), 1);
  }

  private void add(String line, long calls) {
    for (String value : FacetLines.values(line)) {
      if (counts.size() < MAX_VALUES || counts.containsKey(value)) {
        counts.merge(value, calls, Long::sum);
      }
    }
  }
}
